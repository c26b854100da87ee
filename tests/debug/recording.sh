#!/bin/sh
# stateling debug on a recording.
# shellcheck source=tests/debug/common.sh
. "$srcdir/tests/debug/common.sh"

record_game guards.rec 30
record_oddities >odd.rec

# jq_of FILTER: on the last answer.
jq_of() {
    jq --raw-output "$1" out
}

test_the_stuck_guards_are_counted_and_sorted_to_the_top() {
    show_recording guards.rec
    has played '3 of 50 guards'
    answers 'moment?time=1e9' '.time > 29999 and .total == 50 and .counts.Body == 50'
    answers 'moment?time=1e9&state=Fall&order=stay' '.matches == .counts.Fall and
        (.characters | map(.stay) | . == (sort | reverse) and .[2] > 1000 and .[3] < 1000)'
    answers 'moment?time=1e9&name=GUARD+4' '.matches == 11 and .characters[1].name == "guard 40"'
    answers 'moment?time=-5&character=999&order=stay' '.counts.Idle == 50 and .character == 0'
}

test_the_log_shows_land_ignored_during_hurt() {
    show_recording guards.rec
    answers 'log?search=IGNORED+hurt+land' '.lines | length == 3 and
        all(.text == "land is ignored: no active state takes it" and (.during | startswith("Hurt, ")))'
    first=$(jq_of '.lines[0].at') second=$(jq_of '.lines[1].at') guard=$(jq_of '.lines[0].character')
    answers 'find?ignored=land' ".line.at == $first"
    answers "find?ignored=land&at=$first" ".line.at == $second"
    answers "find?ignored=land&at=$second&direction=earlier" ".line.at == $first"
    answers "find?ignored=land&at=$first&direction=earlier" '. == {}'
    answers 'find?ignored=' ".line.at <= $first and .line.style == \"ignored\""
    answers "find?character=$guard&at=$first&direction=earlier" '.line.text == "take Air -> Hurt"'
    answers "moment?at=$first&character=$guard" '.variables[0].value == "0"'
    answers "lanes?character=$guard&width=5000" '(.ignored | any(.[1] | startswith("land "))) and
        (.spans | map(select(.[0] == 0))[-2:] | map(.[3]) == ["Hurt", "Fall"])'
    answers 'log?search=no+such+line' '.lines == [] and (.hasEarlier | not)'
}

test_a_name_in_a_search_finds_only_that_character() {
    show_recording guards.rec
    for whose in '' '&character=7'; do
        answers "log?search=Guard+1+run$whose" '.lines | length > 3 and all(.who == "guard 1")'
    done
}

test_going_back_finds_the_nearest_change() {
    show_recording guards.rec
    answers 'find?ignored=land' .line
    at=$(jq_of .line.at) time=$(jq_of .line.time)
    answers "find?at=$at&time=$((time + 1))&direction=earlier" ".line.at == $at"
    answers "find?at=$at&time=$time&direction=earlier" ".line.at < $at"
}

test_a_field_is_plotted_and_says_when_it_was_seen() {
    show_recording guards.rec
    answers 'lanes?character=0&plot=height&width=20' \
        '.plot | length < 70 and (map(.[1]) | min == 0 and max > 0)'
    answers 'lanes?character=0&plot=nothing' '.plot | all(.[1] == null)'
    answers 'moment?time=1e9&character=0' '.variables[0].isField and .seenAt < .time'
}

test_the_manuals_fix_frees_the_guards() {
    sed 's,<state id="Hurt">,&<transition event="land" target="Grounded"/>,' \
        "$srcdir/doc/examples/stuck.scxml" >fixed.scxml
    echo "jump hit land @300ms expect In('Idle')" >hurt.scenario
    gives 1 test "$srcdir/doc/examples/stuck.scxml" hurt.scenario
    gives 0 test fixed.scxml hurt.scenario
    exits_with 0 "$game" fixed.scxml fixed.rec 30
    has out '0 of 50 guards'
}

test_a_moment_inside_a_transition_shows_it_complete() {
    show_recording guards.rec
    answers 'find?enters=Air' '.line.text == "enter Air"'
    at=$(jq_of .line.at) guard=$(jq_of .line.character)
    for position in $((at - 2)) "$at"; do
        answers "moment?at=$position&character=$guard" \
            ".at == $position and (.characters[$guard].leaves | startswith(\"Jump, \"))"
    done
}

test_answers_stay_small_however_much_happened() {
    show_recording guards.rec
    answers 'log?at=5000' '(.lines | length == 120 and .[59].at == 5000) and .hasEarlier and .hasLater'
    answers 'lanes?character=0&width=10' '.spans | length <= 24 and any(.[3] == null)'
    answers 'lanes?character=0&from=10000&to=11000&width=0' \
        '.spans | (map(.[1]) | min == 10000) and (map(.[2]) | max < 11001)'
    answers 'lanes?from=1e30&to=nonsense' '.spans == []'
}

test_any_chart_is_put_into_words() {
    show_recording odd.rec
    says 'chart?id=0' '.rows[] | "\(.label)/\(.action)"' <<'END'
#1 [guard]/action
* [guard] (force)/
END
    says 'chart?id=1' '.rows[].label, .rows[:2][].action, .states[1:][].hold' <<'END'
go
wait
go after 100 ms until 1000 ms (skip exit)
after limit * 1000 [speed > limit]
mood = 'glad'
defer
holds for 500 ms and until ready
holds until ready
END
    says 'log?at=0&character=1' '.lines[] | "\(.who): \(.text)" | select(test("opens|mood|blocked"))' <<'END'
<i>\xfe: blocked <b>"one"\n\xff -> Two: <b>"one"\n\xff holds its exit for another 500 ms at least
<i>\xfe: mood = 'glad'
<i>\xfe: cannot take Two -> <b>"one"\n\xff: its window opens at 100 ms, and Two has been active for 0 ms
END
    answers 'log?at=0&character=0' '.lines | any(.text == "transition #1 -> #2")'
}

test_a_recording_says_why_a_row_was_taken_and_what_an_event_had() {
    show_recording "$srcdir/tests/recording/format-1/hero.rec"
    says 'log?at=0&character=0' '.lines[].text | select(test(" as | with "))' <<END
take Jump -> Fall, as vy < 0 is true: vy is -2.5
event hit with damage = 3
END
    exits_with 0 "${game%/*}/locomotion" --record demo.rec
    show_recording demo.rec
    answers 'log?search=take+as+true' '.lines != []'
    show_recording odd.rec
    answers 'log?at=0&character=0' '.lines | any(.text == "event #1 with the bytes 01 ab")'
}

test_variables_are_those_of_the_moment() {
    show_recording odd.rec
    says 'moment?time=500&character=1' '.variables[] | "\(.name) \(.value) \(.isConstant)"' <<END
mood 'calm' false
speed 0.1 false
limit 3 true
END
    answers 'moment?time=1500&character=1' '(.variables[0].value | test("glad")) and .active == [[2, 500]]'
}

test_the_last_record_is_shown_at_its_own_time() {
    show_recording odd.rec
    answers status '.endTime == 3000'
    answers "moment?at=$(jq_of .end)&character=1" '.time == 2000 and .active[0][1] == 0'
}

test_a_character_that_has_left_keeps_its_chart_and_its_past() {
    show_recording odd.rec
    answers 'moment?time=2500&character=0' '.total == 1 and .chart == 0 and .active == []'
    answers 'lanes?character=0' '.spans == [[0, 0, 1000, "#2"]]'
}

test_lost_records_are_reported() {
    show_recording odd.rec
    answers status '.problems[0] | test("The recorder lost [0-9]+ records")'
    answers 'log?search=lost&character=1' '.lines[0].who == "everyone"'
    answers 'lanes?character=1' '.spans[-1] | .[1] == 2000 and (.[3] | test("one"))'
}

test_a_recording_is_followed_as_it_grows_and_when_it_begins_anew() {
    show_recording live.rec
    answers status '.recording.exists == false and .run == 0'
    answers moment '.total == 0 and .chart == -1'
    answers lanes '.spans == []'
    head -c 50001 guards.rec >>live.rec
    eventually holds status '.endTime > 5000 and .endTime < 20000 and .problems == []'
    tail -c +50002 guards.rec >>live.rec
    eventually holds status '.endTime > 29999'
    rm live.rec
    answers 'moment?time=100' '.total == 50'
    cp odd.rec live.rec
    eventually holds 'moment?time=0' '.total == 2'
    answers status '.run == 1'
}

test_the_end_of_a_game_that_quit_shows_who_was_there_last() {
    record_oddities quit >quit.rec
    show_recording quit.rec
    answers log '.lines[-1].text == "detached"'
    answers 'moment?time=1e9' '.total == 1 and .character == 1 and .active != []'
}

test_the_private_names_of_the_godot_extension_are_hidden() {
    record_oddities godot >godot.rec
    show_recording godot.rec
    answers log '.lines | map(.text) | any(test("Sprite = 2")) and all(test("old|[$]handle|bytes") | not)'
    answers 'moment?time=1e9&character=0' '.variables | length == 1 and (.[0].name | test("Sprite"))'
}

test_a_recording_that_a_crash_cut_short_is_shown_up_to_the_cut() {
    head -c 50001 guards.rec >cut.rec
    touch -t 202001010000 cut.rec
    show_recording cut.rec
    answers status '.endTime > 5000 and (.recording.isGrowing | not) and
        (.problems[0] | test("not a whole record"))'
}

test_a_damaged_recording_is_shown_up_to_the_damage() {
    head -c 5000 /dev/zero >zeros
    head -c 50000 guards.rec | cat - zeros >damaged.rec
    show_recording damaged.rec
    answers status '.endTime > 5000 and (.problems[0] | test("What comes before that is shown"))'
    head -c 40 guards.rec | cat - zeros >damaged.rec
    gives 1 debug --no-open damaged.rec
    has err 'damaged.rec: error: '
}

test_of_too_many_records_the_newest_are_shown() {
    record_oddities 1501000 >large.rec
    show_recording large.rec
    answers status '.end - .first == 2000000 and .firstTime > 0 and
        (.problems[0] | test("Only the newest 2000000"))'
    answers 'moment?at=0&character=1' '.at > 1000000 and (.characters[0].leaves | test("one"))'
    answers 'lanes?character=1&width=1000' '(.spans | length == 1) and (.ignored | length <= 251)'
    stop
}

run_tests debug/recording.sh
