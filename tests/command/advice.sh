#!/bin/sh
# Mistakes that people make in charts: each is named once, and following the advice works.
# shellcheck source=tests/command/common.sh
. "$srcdir/tests/command/common.sh"

# says TEXT: the only message, after its place.
says() {
    sed 's/^[^ ]* //' err >said
    printf '%s\n' "$1" | is said
}

edit() {
    sed "$1" chart.scxml >edited
    mv edited chart.scxml
}

is_sound() {
    gives 0 check chart.scxml
    is err </dev/null
}

test_a_custom_action_is_named_wherever_content_can_stand() {
    for element in '<g:fire xmlns:g="urn:game" power="3"><g:at/></g:fire>' '<fire xmlns=""/>'; do
        for content in "<onentry>$element</onentry>" "<transition event='e'>$element</transition>" \
            "<onexit><if cond='c'>$element</if></onexit>"; do
            echo "<state id='a'>$content</state>" | chart
            gives 0 check chart.scxml
            says 'warning: the custom action "fire" is skipped, unless the program binds that name to a function'
        done
    done
}

test_an_editors_notes_are_not_actions() {
    chart <<'END'
<state id="a" xmlns:qt="http://www.qt.io/2015/02/scxml-ext"><layout xmlns="urn:editor"/>
<transition event="e"><qt:editorinfo/></transition></state>
END
    is_sound
}

test_an_include_is_said_not_to_be_read() {
    echo '<state id="a"><include xmlns="http://www.w3.org/2001/XInclude" href="b"/></state>' | chart
    gives 0 check chart.scxml
    says 'warning: includes are not read, so what this one names is missing; use <sling:part src="..."/>'
}

test_a_reserved_word_loads_as_a_name_with_a_warning() {
    chart <<'END'
<state id="a"><transition event="e" cond="return or Return or returned or player.new"/>
<transition event="f"><script>this.jump()</script></transition></state>
END
    gives 0 check chart.scxml
    is err <<'END'
chart.scxml:2:15: warning: "return" is a reserved word in ECMAScript, but here it is only the name of a guard; choose another name
chart.scxml:3:23: warning: "this" is a reserved word in ECMAScript, but here "this.jump" is only the name of an action; choose another name
END
}

test_a_shadowed_transition_that_would_loop_is_not_to_be_put_first() {
    for case in '<transition/>|it does nothing, so remove it' \
        '<transition target="a"/>|(always); remove it' \
        '<transition><log/></transition>|move its action to the other, and remove it'; do
        printf '%s\n' '<state id="a"><transition target="b"/>' "${case%|*}" '</state><state id="b"/>' | chart
        gives 0 check chart.scxml
        has err "${case#*|} (the other is on line 2)"
        edit 3d
        is_sound
    done
}

test_check_names_the_states_of_an_endless_loop() {
    echo '<state id="a"><transition target="b"/></state><state id="b"><transition target="a"/></state>' | chart
    gives 0 check chart.scxml
    says 'warning: endless loop: a -> b -> a; give one of its transitions an event, or remove that transition'
    edit 's/target="a"/event="e" &/'
    is_sound
}

test_a_long_loop_is_named_in_part() {
    awk 'BEGIN { for (i = 0; i < 99; i++) printf "<state id=\"s%d\"><transition target=\"s%d\"/></state>", i, (i + 1) % 99 }' | chart
    gives 0 check chart.scxml
    has err 's11 -> s12 -> ...; give'
    gives 1 run chart.scxml
    has err 's7 -> s8 (line 2), ...; give one of these transitions an event'
    [ "$(grep -c take out)" -eq 99 ] || fail 'it did not show one round'
}

test_run_shows_a_loop_once_with_advice_that_ends_it() {
    echo '<state id="Climb"><transition cond="tired" target="Slip"/><state id="Hang"/><state id="Slip"/></state>' | chart
    gives 1 run chart.scxml tired=true
    sed '1,/^>/d' out >round
    printf '  %s\n' 'tired is true' 'take Climb -> Slip (line 2)' 'exit Hang' 'exit Climb' \
        'enter Climb' 'enter Slip' '... and so on, without end' | is round
    has err "endless loop: Climb -> Slip (line 2); its cond is still true in Slip, so give it an event, or write cond=\"not In('Slip') and (...)\""
    edit "s/tired/not In('Slip') and (&)/"
    gives 0 run --brief chart.scxml tired=true
    printf 'config %s\n' Hang Slip | is out
}

test_a_loop_of_events_names_its_event() {
    chart <<'END'
<state id="idle"><transition s:after="1s" target="a"/></state>
<state id="a"><onentry><send event="ping"/></onentry><transition event="ping" target="a"/></state>
END
    gives 1 run chart.scxml @1m
    says 'error: endless loop: a -> a (line 3); the chart sends itself ping in every round, so send that with a delay, or remove a transition of the loop'
    has out '  at 1000 ms'
    [ "$(grep -c take out)" -eq 2 ] || fail 'it did not show the way in and one round'
    edit 's/send event/send delay="1s" event/'
    gives 0 run --brief chart.scxml @1m
}

# regions ROWS_OF_MOVE ROWS_OF_IDLE
regions() {
    chart <<END
<parallel id="P"><state id="Move">$1<state id="Idle">$2</state><state id="Hurt"/>
<transition event="ouch" type="internal" target="Hurt"/></state>
<state id="Cd"><state id="Ready"><transition event="dash" target="Cooling"/></state><state id="Cooling"/></state></parallel>
END
}

test_a_transition_that_restarts_the_other_regions_gets_one_warning() {
    regions '<transition event="hit kick" target="Hurt"/>' ''
    gives 0 check chart.scxml
    says 'warning: transition Move -> Hurt exits the region Move, so the other regions of P start again too; to leave them alone, set type="internal"'
    edit 's/event="hit kick"/& type="internal"/'
    is_sound
    gives 0 run --brief chart.scxml dash hit
    has out 'config Cooling Hurt'

    regions '<transition event="hit" target="Move"/>' ''
    gives 0 check chart.scxml
    has err 'alone, remove the target, or set type="internal" and target a state inside the region'
    regions '' '<transition event="hit" target="Move"/>'
    gives 0 check chart.scxml
    has err 'alone, target a state inside the region'
    regions '<transition event="reset" target="P"/>' '<transition event="hit" target="Hurt"/>'
    is_sound
}

test_a_misplaced_state_is_not_also_said_to_be_missing() {
    for misplaced in '<history id="b"/>' '<onentry><state><state id="b"/></state></onentry>'; do
        echo "$misplaced<state id='a'><transition cond='In(b)' target='b'/></state>" | chart
        gives 1 check chart.scxml
        has err 'cannot be in <scxml>'
        [ "$(wc -l <err)" -eq 1 ] || fail 'more than one error'
    done
}

test_a_late_declaration_is_told_to_come_first() {
    printf '%s\n' '<!-- a licence -->' '<?xml version="1.0"?>' '<scxml><state/></scxml>' >chart.scxml
    gives 1 check chart.scxml
    has err '<?xml ...?> must come first, so remove all that is before it'
    edit 2d
    is_sound
}

test_a_file_of_another_kind_is_said_not_to_be_scxml() {
    for start in '@startuml' '{"id":' '\0211PNG\r\n\0303\0251' '~~~xml\n<scxml><state/></scxml>'; do
        printf '%b\n' "$start" >chart.scxml
        gives 1 check chart.scxml
        has err 'error: this is not SCXML: it starts with'
    done
}

test_control_characters_of_a_file_are_escaped() {
    echo '<state id="a&#x9b;m"><onentry><log label="x&#x85;y&#10;z&#9;é"/></onentry></state>' | chart
    gives 0 run --brief chart.scxml
    printf '%s\t%s\n%s\n' 'log x\xc2\x85y\nz' 'é' 'config a\xc2\x9bm' | is out
}

# water ATTRIBUTES CONTENT: a region whose row leads to one of its own states.
water() {
    chart <<END
<datamodel><data id="wet" expr="false"/></datamodel>
<parallel id="P"><state id="Body"><transition $1 target="Swim" type="internal"/>
<state id="Ground"/><state id="Swim"><onentry>$2</onentry></state></state>
<state id="Arms"><transition event="e" cond="wet"/></state></parallel>
END
}

test_a_guarded_row_that_enters_its_target_for_ever() {
    for name in wet in_water; do
        water "cond=\"$name\"" '<script>splash()</script>'
        gives 0 check chart.scxml
        has err "make its condition: not In('Swim') and (the old condition)"
        gives 1 run chart.scxml "$name=true"
        has err 'endless loop'
        water "cond=\"not In('Swim') and ($name)\"" '<script>splash()</script>'
        gives 0 check chart.scxml
        is err </dev/null
        gives 0 run --brief chart.scxml "$name=true"
        has out 'config Arms Swim'
    done
    water 'cond="wet"' '<script>wet = false</script>'
    gives 0 check chart.scxml
    is err </dev/null
}

test_a_row_with_a_condition_that_it_does_not_change() {
    chart <<'END'
<datamodel><data id="n" expr="0"/><data id="m" expr="0"/></datamodel>
<state id="A">
<transition cond="n > 0"/>
<transition cond="n > 1"><script>m++</script></transition>
<transition cond="m > 1"><script>m--</script></transition>
<transition cond="n > 2"><script>reload()</script></transition>
</state>
END
    gives 0 check chart.scxml
    has err 'give it an event, a target, or a script that makes the condition false'
    cut -d: -f2 err >lines
    printf '4\n5\n' | is lines
}

run_tests command/advice.sh
