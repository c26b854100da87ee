#!/bin/sh
# stateling test: scenarios, their failures, coverage and TAP.
# shellcheck source=tests/command/common.sh
. "$srcdir/tests/command/common.sh"

door() {
    chart <<'END'
<state id="shut">
  <transition event="push" cond="unlocked" target="open"/>
  <transition event="hit.fire" target="gone"/>
  <transition event="hit"/>
</state>
<state id="open"><transition s:after="1500ms" target="shut"/></state>
<final id="gone"/>
END
}

# passes LINE...
passes() {
    printf '%s\n' "$@" >a.scenario
    gives 0 test chart.scxml a.scenario
    has out 'PASS a.scenario'
    is err </dev/null
}

# fails_with MESSAGE LINE...
fails_with() {
    message=$1
    shift
    printf '%s\n' "$@" >a.scenario
    gives 1 test chart.scxml a.scenario
    has out 'FAIL a.scenario'
    has err "$message"
}

test_the_example_of_the_manual_prints_what_it_shows() {
    cp "$srcdir"/doc/examples/locomotion.sc* .
    gives 0 test locomotion.scxml locomotion.scenario
    {
        echo '$ cat locomotion.scenario'
        cat locomotion.scenario
        echo '$ stateling test locomotion.scxml locomotion.scenario'
        cat out
    } >shown
    sed -n '/^\$ cat locomotion.scenario$/,/^```$/p' "$srcdir/doc/command.md" | sed '$d' | is shown
}

test_a_false_expectation_shows_its_line_its_values_and_the_trace() {
    door
    fails_with expected 'push unlocked=true push' '' "@2s expect In('open') || timeIn('shut') < 9" \
        'never read'
    is err <<'END'
a.scenario:3: error: expected In('open') || timeIn('shut') < 9
  but In('open') is false, timeIn('shut') is 500
  active at 2000 ms: shut
  the trace ends with:
      take shut -> open (line 3)
      exit shut
      enter open
      now in open (0 ms)
    > @2s
      at 1500 ms
      take open -> shut (line 7) after 1500 ms
      exit open
      enter shut
      now in shut (2000 ms)
END
    is out <<'END'
FAIL a.scenario
0 of 1 scenario passed, reaching 2 of 3 states and 2 of 4 transitions
END
}

test_each_scenario_starts_anew_and_all_count_towards_coverage() {
    door
    echo "unlocked=true push @1ms expect In('open')" >a.scenario
    printf '%s\n' "push expect In('shut') && timeIn('shut') == 0" "hit expect In('shut')" >b.scenario
    gives 0 test chart.scxml a.scenario b.scenario
    is out <<'END'
PASS a.scenario (1 expectation)
PASS b.scenario (2 expectations)
never reached: gone (line 8)
never taken: shut -> gone (line 4) on hit.fire
never taken: open -> shut (line 7)
2 of 2 scenarios passed, reaching 2 of 3 states and 2 of 4 transitions
END
}

test_a_misspelt_name_fails_with_a_suggestion() {
    door
    end="expect In('shut')"
    fails_with 'a.scenario:2: error: the chart has no event "psuh"; did you mean "push"?' '' psuh "$end"
    fails_with 'did you mean "push"?' psuh~1s "$end"
    fails_with 'did you mean "hit.fire"?' hit.fier "$end"
    fails_with 'no event "knock"; check its spelling' knock "$end"
    fails_with 'did you mean "push"?' hit.fire psuh 'expect true'
    fails_with 'write unlocked=true' unlocked "$end"
    fails_with 'write @5ms' 5ms "$end"
    fails_with 'did you mean "expect"?' "Expect In('shut')" "$end"
    fails_with 'a.scenario:1: error: the chart has no guard' unlockd=true "$end"
    has err 'did you mean "unlocked"?'
    fails_with 'did you mean "open"?' opne=ready "$end"
    fails_with 'did you mean "open"?' "expect !In('opne')"
    fails_with 'has finished, so "unlockd" cannot be set' hit.fire unlockd=true 'expect true'
}

test_variables_and_fields_are_set_expected_and_spelt_right() {
    chart <<'END'
<datamodel><data id="jumps" expr="0"/><data id="hp" expr="100"/>
  <data id="speed" expr="0"/><data id="spare" expr="0"/></datamodel>
<state id="Idle">
  <transition event="jump" target="Jump"><assign location="jumps" expr="jumps + 1"/></transition>
  <transition event="hit"><assign location="hp" expr="hp - _event.data.power"/></transition>
</state>
<state id="Jump"><transition cond="speed > 3" target="Idle"/></state>
END
    passes "jump expect In('Jump') && jumps == 1" 'hit~1s:power=30 expect hp == 100' \
        "speed=3.5 expect In('Idle') && hp == 70"
    gives 0 test chart.scxml a.scenario a.scenario
    fails_with "  but In('Jump') is true, jumps is 1" "jump expect In('Jump') && jumps == 2"
    fails_with 'did you mean "jumps"?' 'expect jumsp == 0'
    fails_with 'did you mean "speed"?' 'sped=1 expect true'
    fails_with 'did you mean "power"?' 'hit:powr=1 expect true'
    fails_with 'did you mean "hit"?' 'hitt:power=1 expect true'
    fails_with 'did you mean "hit"?' 'hitt:power=ready expect true'
    fails_with 'no expression of the chart uses "spare"' 'expect spare == 0'
    fails_with 'neither true nor false' 'expect hp'
    fails_with 'a.scenario:1: error: in "jumps = 1": column' 'expect jumps = 1'
}

test_an_unnamed_event_may_be_meant_for_a_family_or_a_star() {
    door
    passes "hit.water hit.x expect In('shut')"
    chart <<'END'
<state id="a"><transition event="push expect" target="b"/><transition event="*" target="c"/></state>
<state id="b"/><state id="c"/>
END
    passes "knock expect In('c')"
    passes "expect~0ms expect In('b')"
    has out 'never taken: a -> c (line 2) on *'
    fails_with 'did you mean "push"?' "psuh expect In('c')"
}

test_a_finished_chart_is_in_the_state_that_it_ended_in() {
    door
    passes "expect !In('gone')" hit.fire "expect In('gone') && In( \"gone\" ) && !In('shut')" \
        "push @1s expect timeIn('gone') == 0"
    fails_with 'finished at 0 ms: gone' "hit.fire expect !In('gone')"
}

test_a_scenario_that_checks_nothing_fails() {
    door
    fails_with 'a.scenario: error: the scenario expects nothing' push "# expect In('shut')"
    fails_with 'expect needs a condition' 'expect # later'
    fails_with "'open' is neither true nor false" "expect 'open'"
    fails_with "write expect In('open')" 'expect open'
    fails_with 'a.scenario:1: error: bad step "@5"' @5 'expect true'
    : >a.scenario
    gives 1 test chart.scxml a.scenario
    has err 'expects nothing'
    gives 1 test chart.scxml missing.scenario .
    has err 'missing.scenario: error: cannot read the scenario'
    has err '.: error: cannot read the scenario'
    gives 2 test chart.scxml
    has err 'at least one scenario'
    gives 2 run --tap chart.scxml
}

test_a_comment_may_follow_but_not_within_quotes() {
    door
    passes "push # it's locked" "expect(In('shut'))# isn't open" "expect!In(\"open\")" \
        "expect '#\\'' != \"#\" # '"
    has out '(3 expectations)'
}

test_files_are_read_as_editors_save_them() {
    door
    for end in '\n' '\r\n' '\r'; do
        printf '\357\273\277%b' "# caf\\0351$end\\tunlocked=true\\0302\\0240push$end$end" >a.scenario
        printf "expect\\tIn('open')\\342\\200\\213 \\032" >>a.scenario
        gives 0 test chart.scxml a.scenario
        printf '%bexpect false' "$end" >>a.scenario
        gives 1 test chart.scxml a.scenario
        has err 'a.scenario:5: error: expected false'
    done
    fails_with 'is a curly quote' "$(printf 'expect In(\342\200\230shut\342\200\231)')"
    fails_with 'save the file as UTF-8' "$(printf 'caf\351')"
    fails_with 'save the file as UTF-8' "$(printf 'expect In(\221shut\222)')"
    printf '\377\376p\0u\0s\0h\0' >a.scenario
    gives 1 test chart.scxml a.scenario
    has err 'save it as UTF-8, not UTF-16'
}

test_a_long_scenario_is_read_to_its_end() {
    door
    yes "push expect In('shut')" | head -n 1000 >a.scenario
    gives 0 test chart.scxml a.scenario
    has out '(1000 expectations)'
}

test_an_endless_loop_fails_its_scenario() {
    chart <<'END'
<state id="a"><transition event="go" target="a"><raise event="go"/></transition></state>
END
    fails_with 'a.scenario:1: error: the step "go" stopped the chart' go 'expect true'
    has err 'error: endless loop'
    chart <<'END'
<state id="a"><onentry><raise event="go"/></onentry><transition event="go" target="a"/></state>
END
    fails_with 'a.scenario: error: the chart cannot start' 'expect true'
}

test_a_name_in_a_part_needs_its_prefix() {
    chart <<'END'
<datamodel><data id="ammo" expr="1"/></datamodel>
<state id="Ready"><transition event="fire" cond="ammo > 0"/></state>
END
    mv chart.scxml gun.scxml
    echo '<state id="Left"><s:part src="gun.scxml" prefix="Left."/></state>' | chart
    fails_with 'no state "Ready"; for one in a part, write its whole name, such as Left.Ready' \
        "expect In('Ready')"
    fails_with 'whole name, such as Left.ammo' 'expect ammo == 1'
    passes "expect In('Left.Ready') && Left.ammo == 1"
}

test_tap_has_one_test_for_each_scenario() {
    door
    echo psuh >'a # TODO'
    echo "expect In('shut')" >b.scenario
    gives 1 test --tap chart.scxml 'a # TODO' b.scenario
    is out <<'END'
1..2
not ok 1 - a \# TODO
# a # TODO:1: error: the chart has no event "psuh"; did you mean "push"?
ok 2 - b.scenario
# 1 of 2 scenarios passed, reaching 1 of 3 states and 0 of 4 transitions
END
    is err </dev/null
    gives 1 test --tap missing.scxml b.scenario
    echo 'Bail out! missing.scxml cannot be loaded' | is out
}

run_tests command/test.sh
