#!/bin/sh
# stateling check
# shellcheck source=tests/command/common.sh
. "$srcdir/tests/command/common.sh"

test_warnings_come_in_the_order_of_the_file_and_leave_the_status_0() {
    chart <<'END'
<state id="a">
  <transition event="hit" target="b"/>
  <transition event="heal hit.fire" target="a"/>
</state>
<state id="b"/>
  <state id="lost"/>
END
    gives 0 check chart.scxml
    is out </dev/null
    is err <<'END'
chart.scxml:4:3: warning: transition a -> a (hit.fire) is shadowed by the earlier a -> b (hit); put it first, or guard the other (line 3)
chart.scxml:7:3: warning: state "lost" is unreachable; add a transition to it, or remove it
END
}

test_warnings_on_one_line_keep_their_order() {
    echo '<state id="a"><transition event="*"/><transition event="x y"/></state><state id="b"/>' | chart
    gives 0 check chart.scxml
    cut -d ' ' -f 1,5 err >places
    printf 'chart.scxml:2:%s\n' '38: (x)' '38: (y)' '71: is' | is places
}

test_a_sound_chart_prints_nothing() {
    chart <<'END'
<state id="a">
  <transition event="go" cond="ready" target="b"/>
  <transition event="go hit hit.fire" target="c"/>
  <transition event="*"><script>shrug()</script></transition>
</state>
<state id="b"/><final id="c"/>
END
    gives 0 check chart.scxml
    is out </dev/null
    is err </dev/null
}

test_every_file_is_checked_after_a_bad_one() {
    echo '<scxml' >cut.scxml
    echo '<state id="a"/><state id="b"/>' | chart
    gives 1 check cut.scxml missing.scxml chart.scxml
    has err 'cut.scxml:1:1: error: '
    has err 'missing.scxml: error: '
    has err 'chart.scxml:2:16: warning: state "b"'
}

# ring N CONTENT: writes a chart of N states, each of which does CONTENT on entry.
ring() {
    awk -v n="$1" -v content="$2" 'BEGIN {
        for (i = 0; i < n; i++)
            printf "<state id=\"s%d\"><onentry>%s</onentry><transition event=\"go\" " \
                "target=\"s%d\"/></state>\n", i, content, (i + 1) % n
    }' | chart
}

# follow ATTRIBUTE: with it, the chart must have the sizes that the advice gave.
follow() {
    gives 0 check --sizes chart.scxml
    promised=$(sed -n "s/^    with $1 on <scxml>: //p" out)
    has out 'need xmlns:sling="urn:stateling:1" on <scxml>'
    [ "$(head -n 1 out)" != "chart.scxml: $promised (bytes)" ] || fail "$1 lowers nothing"
    sed "1s/>/ xmlns:sling=\"urn:stateling:1\" $1>/" chart.scxml >lower.scxml
    gives 0 check --sizes lower.scxml
    has out "lower.scxml: $promised (bytes)"
    is err </dev/null
}

test_sizes_say_that_one_delayed_send_costs_under_512_bytes() {
    ring 1 '<send event="t" delay="1s"/>'
    gives 0 check --sizes chart.scxml
    machine=$(sed -n '1s/.*machine \([0-9]*\).*/\1/p' out)
    [ "$machine" -lt 512 ] || fail "a machine takes $machine bytes"
    ! grep -q store out || fail 'it advises a store that is no smaller'
}

test_the_advice_on_sizes_works_for_large_charts() {
    ring 500 '<send event="t" delay="1s"/>'
    follow 'sling:store="4"'
    ring 500 '<raise event="t"/>'
    follow 'sling:queue="64"'
    ! grep -q store out || fail 'it advises on a store that the chart lacks'
}

test_sizes_belong_to_check() {
    gives 2 run --sizes chart.scxml
    has err '--sizes belongs to check, not to run'
}

test_a_variable_that_nothing_reads_is_reported_where_it_is_declared() {
    chart <<'END'
<datamodel><data id="unused" expr="[]"/>
<data id="written"/><data id="read"/><data id="hp" s:field="float"/></datamodel>
<state><transition event="e" cond="read > hosts"><script>written++; hp = 0; hosts2--</script></transition></state>
END
    gives 0 check chart.scxml
    is err <<'END'
chart.scxml:2:12: warning: no expression reads the variable "unused"; remove it, unless the program reads it
chart.scxml:3:1: warning: no expression reads the variable "written"; remove it, unless the program reads it
END
}

run_tests command/check.sh
