#!/bin/sh
# Driving the machine of a chart file.
# shellcheck source=tests/debug/common.sh
. "$srcdir/tests/debug/common.sh"

door() {
    chart <<END
<state id="Shut"><transition event="push" cond="unlocked" target="Open"/></state>
<state id="Open"><transition s:after="1s" target="${1:-Shut}"/>${2:-}</state>
END
}

test_steps_run_on_the_engine_and_are_logged_in_the_words_of_run() {
    door
    start --no-open chart.scxml
    answers status '.player | .events == [{name: "push", outcome: "ignored"}] and .deadline == 0'
    take 'push  unlocked=true'
    answers status '.player | .events[0].outcome == "taken" and .guards == ["unlocked"]'
    take '@100ms push @250ms'
    answers status '.player.deadline == 750 and .endTime == 350'
    answers 'moment?time=350' '.active == [[2, 250]] and .lastRow == 0'
    take @1s
    says log '.lines[] | "\(.time) \(.text)"' <<END
0 enter Shut
0 event push
0 cannot take Shut -> Open (line 2): unlocked is false
0 push is ignored: no active state takes it
100 event push
100 unlocked is true
100 take Shut -> Open (line 2)
100 exit Shut
100 enter Open
1100 take Open -> Shut (line 3) after 1000 ms
1100 exit Open
1100 enter Shut
END
}

test_logs_and_calls_are_shown_with_the_line_that_they_follow() {
    bell() {
        chart <<END
<datamodel><data id="n" expr="0"/></datamodel>
<state id="a"><onentry><log label="hi"/><script>wave()</script></onentry>
  <transition event="go" target="b"><assign location="n" expr="n + 1"/><log expr="n"/></transition>
</state>
<state id="b"><onentry><script>ring($1)</script></onentry><transition event="go" target="b"/></state>
END
    }
    bell 1
    start --no-open chart.scxml
    take go
    bell 2
    take go
    says log '.lines[].text | select(contains("; "))' <<END
enter a; log hi; call wave()
n = 1; log 1
enter b; call ring(2)
enter b; call ring(2)
END
    answers 'log?search=ring(2)' '.lines | length == 2'
    take '' replay
    answers log '.lines[-1].text == "enter a; log hi; call wave()"'
}

test_one_step_shows_a_limited_number_of_logs() {
    echo '<state id="a"><transition s:after="1ms" target="a"><log label="x"/></transition></state>' | chart
    start --no-open chart.scxml
    take '@2s @1ms'
    answers 'log?search=left+out' '[.lines[].time] == [1001]'
    answers 'log?search=%3B' '[.lines[-3:][].time] == [1000, 1001, 2001]'
}

test_a_bad_step_is_explained_and_ends_the_line() {
    door
    start --no-open chart.scxml
    take 'push @soon push'
    has out '"rest":"@soon push"'
    has_problem 'bad step "@soon"'
    take 'unlockd=true'
    has_problem 'did you mean "unlocked"?'
    take psuh
    has_problem 'no event "psuh"; did you mean "push"?'
    take demolish
    has_problem 'check its spelling'
    take @1ms
    answers status '.problems == [] and [.player.steps[].text] == ["push", "@1ms"]'
}

test_a_replay_replaces_the_steps_with_their_guards_and_time() {
    door
    start --no-open chart.scxml
    take 'unlocked=true push @1s'
    is_in Shut
    take 'unlocked=true push' replay
    is_in Open
    answers status '.endTime == 0'
    take push replay
    is_in Shut
}

test_values_can_be_set_before_the_start() {
    echo '<state id="a"><transition cond="!ground" target="b"/></state><state id="b"/>' | chart
    start --no-open chart.scxml
    is_in b
    take 'ground=true @start' replay
    is_in a
}

test_after_an_edit_the_steps_are_taken_on_the_new_chart() {
    door
    start --no-open chart.scxml
    take 'unlocked=true push @1400ms'
    door Open
    answers status '.player.deadline == 600'
    is_in Open
}

test_the_steps_follow_a_rename() {
    chart <<END
<datamodel><data id="coins" expr="0"/></datamodel>
<state id="Poor"><transition event="buy" cond="coins > 5 and mood(1) == 'glad'" target="Rich"/></state>
<state id="Rich"/>
END
    start --no-open chart.scxml
    take 'coins=7 mood=glad buy'
    sed 's/coins/gold/g; s/buy/pay/; s/mood/temper/' chart.scxml >renamed
    mv renamed chart.scxml
    answers status '[.player.steps[].text] == ["gold=7", "temper=glad", "pay"] and .problems == []'
    is_in Rich
}

test_a_bad_edit_shows_its_line_and_the_old_chart_goes_on() {
    door
    start --no-open chart.scxml
    door Shot
    has_problem 'chart.scxml:3:'
    take 'unlocked=true push'
    is_in Open
    post scenario {}
    has out 'the chart has errors'
    door
    answers status '.player | .findings == [] and .isCurrent'
}

test_a_step_that_an_edit_breaks_is_reported_and_is_not_saved() {
    door
    start --no-open chart.scxml
    take 'unlocked=true push'
    echo '<state id="Gone"/>' | chart
    has_problem 'the chart has no event "push"'
    post scenario {}
    has out 'it would fail'
    door
    answers status '.problems == []'
    is_in Open
}

test_frames_in_which_nothing_happens_are_one_step() {
    door Shut '<transition cond="forced" target="Shut"/>'
    start --no-open chart.scxml
    take 'unlocked=true push'
    for _ in 1 2 3 4 5 6; do
        take @300ms frame
    done
    answers status '[.player.steps[2:][].text] == ["@1200ms", "@600ms"] and .endTime == 1800'
    answers 'log?search=forced' '.lines | length == 1'
}

test_a_row_without_an_event_says_why() {
    chart <<END
<state id="Idle"><transition cond="speed > 2" target="Run"/></state><state id="Run"/>
END
    start --no-open chart.scxml
    take 'speed=1 @1s @1s'
    answers 'moment?time=1e9' '.verdicts == [[0, "speed > 2 is false: speed is 1", false]]'
    take speed=3
    answers 'moment?time=1e9' '.verdicts == [[0, "speed > 2 is true: speed is 3", true]]'
    answers 'log?search=cannot' '.lines | length == 2'
    says 'lanes?plot=speed' '.plot[] | join(" ")' <<END
0 1
2000 3
2000 3
END
}

test_fields_holds_and_expired_presses_are_shown() {
    chart <<END
<state id="a" s:hold-until-ready="true">
  <transition event="hit" cond="_event.data.power != 1" target="b"/></state>
<state id="b"><transition event="jump" s:after="1s" target="a"/></state>
END
    start --no-open chart.scxml
    answers status '.player | .events[0].outcome == "waits" and .holds == ["a"] and .fields == ["power"]'
    take 'hit:power=2.5 a=ready jump~100ms @200ms'
    answers 'log?search=event' '.lines[0].text == "event hit with power = 2.5"'
    answers lanes '.ignored == [[100, "jump expires: nothing took it in time"]]'
    answers 'find?ignored=jump' '.line.time == 100'
}

test_an_endless_loop_is_explained() {
    chart <<END
<state id="a"><transition event="go" target="b"/></state>
<state id="b"><transition target="c"/></state>
<state id="c"><transition target="b"/></state>
END
    start --no-open chart.scxml
    take go
    has_problem 'endless loop'
    take '' replay
    is_in a
}

test_the_steps_are_saved_as_a_scenario() {
    cp "$srcdir/tests/debug/hero.scxml" .
    start --no-open hero.scxml
    take 'jump @50ms aim'
    echo mine >hero.scenario
    post scenario {}
    echo mine | is hero.scenario
    is hero-2.scenario <<END
# Saved by stateling edit. Run it with: stateling test CHART SCENARIO
jump
@50ms
aim
expect In('Jump') && In('Aim') && In('DashReady')
END
    gives 0 test hero.scxml hero-2.scenario
}

test_a_chart_that_has_finished_takes_no_more_steps() {
    chart <<END
<state id="a"><transition event="*" target="it's_over"/></state><final id="it's_over"/>
END
    start --no-open chart.scxml
    take 'anything @1s'
    has_problem 'the chart has finished'
    answers log '.lines | any(.text == "event (unnamed)")'
    post scenario {}
    gives 0 test chart.scxml chart.scenario
}

test_each_region_has_a_lane_and_each_parent_a_start() {
    chart <<END
<parallel id="p">
  <state id="left"><history id="past"/><state id="a"/><state id="b"/></state>
  <state id="right" initial="d"><state id="c"/><state id="d">
    <transition event="go" target="b c"/></state></state>
</parallel>
<final id="end"/>
END
    start --no-open chart.scxml
    answers 'chart?id=0' '.lanes == ["left", "right"] and (.rows[0].to | length) == 2'
    # shellcheck disable=SC2016 # a variable of jq
    says 'chart?id=0' '.states as $all | $all[] | select(.initial[0]) | $all[.initial[0]].name' <<END
p
a
d
END
    take '@1s go @1s'
    says lanes '.spans | sort[] | join(" ")' <<END
0 0 1000 a
0 1000 2000 b
1 0 1000 d
1 1000 2000 c
END
    stop
}

run_tests debug/chart.sh
