#!/bin/sh
# stateling run: steps, and the lines of --brief.
# shellcheck source=tests/command/common.sh
. "$srcdir/tests/command/common.sh"

configs_are() {
    printf 'config %s\n' "$@" | is out
}

door() {
    chart <<'END'
<state id="shut">
  <transition event="push" cond="unlocked" target="open"/>
  <transition cond="smashed" target="gone"/>
</state>
<state id="open"><transition s:after="1500ms" target="shut"/></state>
<final id="gone"/>
END
}

test_brief_prints_labelled_logs_and_sorted_leaves() {
    chart <<'END'
<parallel id="all">
  <onentry><log label="two words" expr="1"/><log expr="2"/><log label="a&#10;b"/></onentry>
  <state id="b"/><state id="é"/><state id="a9"/><state id="Z"/><state id="a10"/>
</parallel>
END
    gives 0 run --brief chart.scxml
    printf '%s\n' 'log two words' 'log a\nb' 'config Z a10 a9 b é' | is out
}

test_guards_are_false_until_set() {
    door
    gives 0 run --brief chart.scxml push unlocked=true unlocked=false push unlocked=true push
    configs_are shut shut shut shut shut shut open
}

test_a_buffered_event_is_tried_until_its_time_is_up() {
    door
    gives 0 run --brief chart.scxml unlocked=true push @1400ms push~101ms @100ms
    configs_are shut shut open open open open
    gives 0 run --brief chart.scxml unlocked=true push @1400ms push~0.1s @100ms
    configs_are shut shut open open open shut
    gives 0 run chart.scxml psuh~1s
    has err 'no event "psuh"; did you mean "push"?'
    for step in push~150 '~1s' push~50d; do
        gives 2 run chart.scxml "$step"
        has err buffered
    done
}

test_fractions_of_time_add_up_exactly() {
    door
    gives 0 run --brief chart.scxml unlocked=true push @1.4s @99.3ms @.0006s @0.1ms push @1.5s
    configs_are shut shut open open open open shut open shut
}

test_time_may_pass_beyond_32_bits() {
    door
    gives 0 run chart.scxml @1000000000s
    has out 'now in shut (1000000000000 ms)'
}

test_a_finished_chart_stays_in_its_final_state() {
    door
    gives 0 run --brief chart.scxml smashed=true push @1s smashed=false
    configs_are shut gone gone gone gone
    is err </dev/null
}

test_an_unknown_guard_fails_the_run_but_does_not_end_it() {
    door
    gives 1 run --brief chart.scxml unlokced=true other=true smashed=true
    configs_are shut shut shut gone
    has err 'no guard "unlokced"; did you mean "unlocked"?'
    has err 'no guard "other", so the step changes nothing'
}

test_an_unnamed_event_matches_its_prefix_or_a_star() {
    chart <<'END'
<state id="a"><transition event="hit" target="b"/></state>
<state id="b"><transition event="*" target="a"/></state>
END
    gives 0 run --brief chart.scxml hitter hit.acid.strong hti
    configs_are a a b a
    is err </dev/null
}

test_a_misspelt_event_is_ignored_with_a_hint() {
    door
    gives 0 run --brief chart.scxml psuh unlocked 250ms whistle
    configs_are shut shut shut shut shut
    is err <<'END'
stateling: warning: the chart has no event "psuh"; did you mean "push"?
stateling: warning: the chart has no event "unlocked"; to set the guard, write unlocked=true
stateling: warning: the chart has no event "250ms"; to pass time, write @250ms
END
}

test_input_is_read_however_it_was_saved() {
    door
    for input in 'unlocked=true push @2s' '\n unlocked=true\t push \n\n@2s\n' \
        '\0357\0273\0277unlocked=True\r\npush\r\n@2S\r\n\032' \
        '# a note\runlocked=true\0302\0240push # another\n@2s\r'; do
        printf '%b' "$input" | gives 0 run --brief chart.scxml
        configs_are shut shut open shut
    done
}

test_a_line_may_be_of_any_length() {
    door
    awk 'BEGIN { while (n++ < 20000) printf "push "; while (n--) printf "xxxxxxxx" }' |
        gives 0 run --brief chart.scxml
    [ "$(grep -c '^config shut$' out)" -eq 20002 ] || fail 'wrong number of lines'
}

test_bad_input_ends_the_run_and_names_its_line() {
    door
    printf 'push\n\n@5\npush\n' | gives 2 run --brief chart.scxml
    configs_are shut shut
    has err '<stdin>:3: error: bad step "@5"'
    printf '\377\376p\0u\0' | gives 2 run --brief chart.scxml
    has err 'not UTF-16'
    gives 1 run chart.scxml <.
    has err 'cannot read the steps'
}

# This needs the `script` of util-linux, and a pseudo-terminal, which a chroot may lack.
has_terminal() {
    script -qec true /dev/null </dev/null >/dev/null 2>&1
}

test_a_terminal_gets_a_prompt_and_a_second_try() {
    has_terminal || return 0
    door
    export stateling
    # shellcheck disable=SC2016 # for the shell that script starts
    printf '@5\ntypo=true\nsmashed=true\n' |
        exits_with 0 script -qec '"$stateling" run chart.scxml' /dev/null
    has out 'Events: push'
    has out 'Guards: smashed unlocked'
    has out 'stateling> '
    has out 'bad step "@5"'
    has out 'finished in gone'
}

test_a_terminal_is_not_flooded_with_names() {
    has_terminal || return 0
    awk 'BEGIN {
        print "<state id=\"a\">"
        while (n++ < 50) printf "<transition event=\"e%d\" cond=\"g%d\"/>\n", n, n
        print "</state>"
    }' | chart
    export stateling
    # shellcheck disable=SC2016 # for the shell that script starts
    echo e1 | exits_with 0 script -qec '"$stateling" run chart.scxml' /dev/null
    has out ' e39 e40 ...'
    has out ' g44 g45 ...'
}

test_an_endless_loop_fails_and_is_pointed_at() {
    chart <<'END'
<state id="a"><transition event="spin" target="b"/><transition event="grow" target="c"/></state>
<state id="b"><transition target="b"/></state>
<state id="c"><onentry><raise event="e"/><raise event="e"/></onentry>
  <transition event="e" target="c"/></state>
END
    gives 1 run chart.scxml spin grow
    has err 'chart.scxml:3:15: error: endless loop'
    has out '... and so on, without end'
    gives 1 run --brief chart.scxml grow spin
    has err 'chart.scxml:5:3: error: endless loop: c -> c (line 5); the chart sends itself e'
    configs_are a
}

test_too_many_waiting_events_fail_the_run() {
    awk 'BEGIN {
        print "<state id=\"a\"><transition event=\"e\">"
        while (n++ < 8192) print "<send event=\"later\" delay=\"1s\"/>"
        print "</transition></state>"
    }' | chart
    gives 1 run --brief chart.scxml e e e
    configs_are a a a
    has err 'chart.scxml:2:15: error: too many buffered, delayed or deferred events wait at once'
}

test_only_a_near_name_is_suggested() {
    long=$(awk 'BEGIN { while (n++ < 70) printf "w" }')
    echo "<state id=\"a\"><transition event=\"$long\"/></state>" | chart
    gives 1 run --brief chart.scxml "${long}www" www g=true
    echo 'stateling: error: the chart has no guard "g", so the step changes nothing' | is err
}

test_the_nearest_of_several_names_is_suggested() {
    echo '<state id="a"><transition event="attacked attack attacks"/></state>' | chart
    gives 0 run --brief chart.scxml attakc
    has err 'did you mean "attack"?'
}

test_update_callbacks_are_accepted_and_silent() {
    echo '<state id="a" s:update="steer"><transition event="e" cond="g"/></state>' | chart
    gives 0 run chart.scxml g=true
    printf '%s\n' start '  enter a' '  now in a (0 ms)' '> g=true' '  now in a (0 ms)' | is out
}

test_a_step_cannot_drive_the_terminal() {
    door
    gives 0 run chart.scxml "$(printf 'a\033b\177')"
    has out '> a\x1bb\x7f'
}

# chain_of STEPS: that many rows without an event, and then 2,000 with one.
chain_of() {
    awk -v steps="$1" 'BEGIN {
        print "<state id=\"start\"><onentry>"
        for (i = 0; i < 1000; i++) print "<raise event=\"e\"/><send event=\"e\" delay=\"1s\"/>"
        print "</onentry><transition target=\"s0\"/></state>"
        for (i = 0; i < steps + 2000; i++)
            printf "<state id=\"s%d\"><transition %s target=\"s%d\"/></state>\n", i,
                i < steps ? "" : "event=\"e\"", i + 1
        print "<state id=\"s" steps + 2000 "\"/>"
    }' | chart
}

test_a_chain_can_be_as_long_as_in_a_game() {
    chain_of 8000
    gives 0 run --brief chart.scxml @1s
    configs_are s9000 s10000
    chain_of 12000
    gives 1 run --brief chart.scxml @1s
    has err 'more steps at one instant than a game allows'
}

test_time_is_a_frame_that_checks_conditions() {
    chart <<'END'
<state id="Wait"><transition cond="timeIn('Wait') * 2 > 1000" target="Done"/></state>
<state id="Done"/>
END
    gives 0 run --brief chart.scxml @1s
    has out 'config Done'
}

test_values_can_be_set_before_the_start() {
    chart <<'END'
<datamodel><data id="hp" expr="10"/></datamodel>
<state id="Pick"><transition cond="hp > 50 and armed" target="Boss"/><transition target="Grunt"/></state>
<state id="Boss"/><state id="Grunt"/>
END
    gives 0 run --brief chart.scxml hp=99 armed=true @start
    echo 'config Boss' | is out
    printf 'hp=99 # @start\narmed=true @start\nexpect In("Boss")\n' >boss.scenario
    printf 'hp=99 armed=true # @start\nexpect In("Grunt")\n' >grunt.scenario
    gives 0 test chart.scxml boss.scenario grunt.scenario
    gives 1 run chart.scxml @1s @start
    has err '"@1s" comes before @start'
    gives 1 run chart.scxml @start @start
    has err '"@start" comes too late'
    printf 'expect true\n@start\n' >early.scenario
    gives 1 test chart.scxml early.scenario
    has err 'early.scenario:1: error: expect comes before @start'
}

test_the_store_is_the_one_that_a_game_gets() {
    chart <<'END'
<state id="Fall"><transition event="land" target="Idle"/></state>
<state id="Idle"><transition event="jump" target="Jump"/></state>
<state id="Jump"/>
END
    gives 0 run --brief chart.scxml jump~150ms @50ms land
    has out 'config Jump'
    yes jump~150ms | head -n 100 >steps
    gives 1 run chart.scxml <steps
    has err 'set sling:store on <scxml>'
    sed 's/<scxml /<scxml s:store="100" /' chart.scxml >larger.scxml
    gives 0 run larger.scxml <steps
}

test_an_error_in_an_expression_has_its_cause_and_its_line() {
    chart <<'END'
<datamodel><data id="hp" expr="10"/></datamodel>
<state id="Idle">
<transition event="hit"><script>hp -= _event.data.damage</script></transition>
<transition event="push" cond="-_event.data.force > 1" target="Idle"/>
</state>
END
    gives 1 run chart.scxml hit
    has err 'chart.scxml:4:1: error: the event has no _event.data.damage'
    gives 1 run chart.scxml push
    has err 'chart.scxml:5:1: error: the event has no _event.data.force'
}

run_tests command/run.sh
