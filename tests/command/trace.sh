#!/bin/sh
# stateling run: the readable trace explains each outcome.
# shellcheck source=tests/command/common.sh
. "$srcdir/tests/command/common.sh"

# explains STEP...: the trace from the first step on is what standard input holds.
explains() {
    gives 0 run chart.scxml "$@" </dev/null
    sed -n '/^>/,$p' out >steps
    is steps
}

test_exits_actions_and_entries_come_in_order() {
    chart <<'END'
<state id="a"><onexit><log label="bye" expr="1 + 1"/></onexit>
  <transition event="go" target="x y"><script>act()</script><raise event="e"/></transition></state>
<parallel id="p"><state id="x"/><state id="y"/>
  <transition event="e"><log label="seen"/><log expr="2"/></transition></parallel>
END
    gives 0 run chart.scxml go.fast
    is out <<'END'
start
  enter a
  now in a (0 ms)
> go.fast
  go.fast counts as go
  take a -> x y (line 3)
  exit a
  log bye: 2
  call act()
  enter p
  enter x
  enter y
  event e
  x passes e on
  y passes e on
  take p without a target (line 5)
  log seen
  log 2
  now in x y (0 ms)
END
}

test_an_ignored_event_shows_the_states_it_passed_and_the_guard_that_failed() {
    chart <<'END'
<state id="outer"><transition event="go" cond="armed &amp;&amp; !tired" target="b"/>
  <state id="inner"/></state>
<state id="b"/>
END
    explains go armed=true go <<'END'
> go
  inner passes go on
  cannot take outer -> b (line 2): armed && !tired is false
  outer passes go on
  go is ignored: no active state takes it
  now in inner (0 ms)
> armed=true
  now in inner (0 ms)
> go
  inner passes go on
  armed && !tired is true
  take outer -> b (line 2)
  exit inner
  exit outer
  enter b
  now in b (0 ms)
END
}

test_a_guard_without_an_event_is_told_once_a_step() {
    chart <<'END'
<state id="a"><transition cond="calm" target="b"/>
  <transition event="go"><raise event="e"/></transition><transition event="e"/></state>
<state id="b"/>
END
    explains go calm=false <<'END'
> go
  take a without a target (line 3)
  event e
  take a without a target (line 3)
  cannot take a -> b (line 2): calm is false
  now in a (0 ms)
> calm=false
  cannot take a -> b (line 2): calm is false
  now in a (0 ms)
END
}

test_timers_and_delayed_events_show_their_own_times() {
    chart <<'END'
<state id="a"><onentry><send event="late" delay="250ms"/></onentry>
  <transition s:after="100ms" target="b" s:skip-exit="true"/></state>
<state id="b"><transition event="late" target="end"/></state><final id="end"/>
END
    explains @50ms @1s go <<'END'
> @50ms
  now in a (50 ms)
> @1s
  at 100 ms
  take a -> b (line 3) after 100 ms
  leave a, skipping its exit
  enter b
  at 250 ms
  event late
  take b -> end (line 4)
  exit b
  enter end
  exit end
  finished in end
> go
  nothing happens: the chart has finished in end
END
}

test_a_window_says_whether_it_is_early_or_late() {
    echo '<state id="a"><transition event="go" s:after="10ms" s:until="20ms"/></state>' | chart
    gives 0 run chart.scxml go @20ms go
    has out 'its window opens at 10 ms, and a has been active for 0 ms'
    has out 'its window closed at 20 ms, and a has been active for 20 ms'
}

test_a_hold_names_the_state_and_what_ends_it() {
    chart <<'END'
<state id="a" s:hold="100ms" s:hold-until-ready="true">
  <transition event="one" target="b"/><transition event="two" target="c"/></state>
<state id="b"/><state id="c"/>
END
    explains @30ms one @1s two b=ready a=ready <<'END'
> @30ms
  now in a (30 ms)
> one
  blocked a -> b (line 3): a holds its exit for another 70 ms at least
  now in a (30 ms)
> @1s
  now in a (1030 ms)
> two
  blocked a -> c (line 3): a holds its exit until a=ready
  drop a -> b (line 3), which was waiting
  now in a (1030 ms)
> b=ready
  b was not waiting to be ready
  now in a (1030 ms)
> a=ready
  take a -> c (line 3)
  exit a
  enter c
  now in c (1030 ms)
END
}

test_a_transition_without_an_event_is_held_too() {
    echo '<state id="a" s:hold="1s"><transition target="b"/></state><state id="b"/>' | chart
    gives 1 run chart.scxml A=ready @1s
    has out 'blocked a -> b (line 2): a holds its exit for another 1000 ms'
    has out 'now in b (1000 ms)'
    has err 'no state "A"; did you mean "a"?'
}

test_a_transition_of_the_root_is_from_any_state() {
    echo '<transition event="go" target="b"/><state id="a"/><state id="b"/>' | chart
    gives 0 run chart.scxml go
    has out 'take any state -> b (line 2)'
}

test_an_event_taken_in_its_window_is_not_called_a_timer() {
    echo '<state id="a"><transition event="go" s:after="1s" target="a"/></state>' | chart
    gives 0 run chart.scxml @1s go
    grep -qx '  take a -> a (line 2)' out || fail 'wrong line'
}

test_the_loser_of_a_conflict_is_named() {
    chart <<'END'
<parallel id="p">
  <state id="x"><transition event="go" target="a"/></state>
  <state id="y"><transition event="go" target="b"/></state>
</parallel><state id="a"/><state id="b"/>
END
    gives 0 run chart.scxml go
    has out "cannot take y -> b (line 4): another region's transition exits the same state"
}

test_kept_events_are_followed_to_their_end() {
    chart <<'END'
<state id="a"><transition event="go" target="b"/><transition event="*" s:defer="true"/></state>
<state id="b"><onentry><send event="jump" s:buffer="50ms"/></onentry></state>
END
    explains odd go @1s <<'END'
> odd
  the chart never names odd
  odd is kept for later
  now in a (0 ms)
> go
  take a -> b (line 2)
  exit a
  enter b
  event (unnamed), again
  b passes (unnamed) on
  (unnamed) is ignored: no active state takes it
  event jump
  b passes jump on
  jump is kept for later
  now in b (0 ms)
> @1s
  at 50 ms
  jump expires: nothing took it in time
  now in b (1000 ms)
END
}

data_chart() {
    chart <<'END'
<datamodel><data id="COST" expr="18" s:constant="true"/><data id="idle"/></datamodel>
<state id="a"><transition event="dash" cond="stamina >= COST and near(2)" target="b">
    <script>stamina -= COST; play('dash', 0.5)</script></transition>
  <transition event="hit" cond="_event.data.kind == 'fire'"><log expr="_event.data.power"/>
    <send event="hurt" target="#_parent" namelist="stamina"/></transition></state>
<state id="b" s:hold="COST"><onentry><g:shake xmlns:g="g" size="2"/></onentry>
  <transition event="dash" s:after="COST" target="a"/><transition event="hit" target="a"/>
  <transition s:after="stamina * 10" target="a"/></state>
END
}

test_conditions_assignments_and_calls_are_explained() {
    data_chart
    gives 0 run chart.scxml stamina=12 dash stamina=20.5 near=true dash dash @1s
    has out 'cannot take a -> b (line 3): stamina >= COST and near(2) is false: stamina is 12, COST is 18'
    has out '  stamina = 2.5'
    has out "  call play('dash', 0.5)"
    has out '  call shake(2)'
    has out 'b has been active for 0 ms, which is outside its window'
    has out 'take b -> a (line 9) after 25 ms'
    ! grep -q 'call near' out || fail 'a call in a cond has a line'
    gives 0 run chart.scxml stamina=20 near=1 dash hit
    has out 'b holds its exit for COST ms'
}

test_a_step_gives_an_event_its_fields() {
    data_chart
    gives 0 run chart.scxml hit:power=30,kind=fire "hit~5ms:kind='fire'"
    has out '  log 30'
    has out '  log undefined'
    has out '  send hurt to the parent: stamina=0'
    is err </dev/null
    gives 0 run chart.scxml hit:pwer=1,zzz=1,kind=ready
    has err 'the chart reads no field "pwer"; did you mean "power"?'
    has err 'the chart does not read _event.data.zzz'
    has err "the chart never names the text 'ready'"
}

test_a_setting_that_cannot_work_says_why() {
    data_chart
    gives 1 run chart.scxml COST=1 idle=1 stamna=1
    has err '"COST" is a constant'
    has err '"idle" is used by no expression'
    has err 'no variable or guard "stamna"; did you mean "stamina"?'
    for step in stamina=3,5 stamina=2s stamina==2 "stamina='a" hit:power=1,kind hit:power=; do
        gives 2 run chart.scxml "$step"
    done
}

test_a_guard_that_is_set_to_a_text_is_bad_usage_and_ends_the_run() {
    echo '<state id="a"><transition event="go" cond="g"/></state>' | chart
    gives 2 run --brief chart.scxml g=yes go
    has err '"g" is a guard; set it to true or false'
    printf 'config %s\n' a a | is out
    echo g=yes go | gives 2 run --brief chart.scxml
    printf 'config %s\n' a a | is out
}

test_a_function_may_give_the_text_ready() {
    chart <<'END'
<state id="a"><transition cond="gun(1) == 'ready'" target="b"/></state><state id="b"/>
END
    gives 0 run --brief chart.scxml gun=ready
    printf 'config %s\n' a b | is out
}

test_an_event_may_have_more_fields_than_fit_the_longest_queue() {
    echo '<state><transition event="e"><send event="f" namelist="a b c d e f g h i j"/></transition>
        <transition event="f"><log expr="_event.data.j"/></transition></state>' | chart
    gives 0 run chart.scxml j=7 e
    has out '  log 7'
}

run_tests command/trace.sh
