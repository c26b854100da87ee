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

run_tests command/check.sh
