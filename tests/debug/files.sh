#!/bin/sh
# What stateling edit reads and writes.
# shellcheck disable=SC2016 # variables of jq
# shellcheck source=tests/debug/common.sh
. "$srcdir/tests/debug/common.sh"

subcommand=edit
ONE='<scxml><state id="One"/></scxml>'
TWO='<scxml><state id="Two"/></scxml>'

# look INDEX: sets $file and $hash, for the chart or for a part.
look() {
    has_code 200 api/status
    file=$(jq --raw-output ".player.files[$1].path" out)
    hash=$(jq --raw-output ".player.files[$1].hash" out)
}

draft() {
    post draft --arg path "$file" --arg text "$1" '{files: {($path): $text}}'
}

save() {
    post save --arg path "$file" --arg hash "$hash" --arg text "$1" '{$path, $hash, $text}'
}

test_a_new_an_empty_and_a_broken_file_open() {
    : >empty
    echo '<scxml><state' >broken.scxml
    for name in new empty broken.scxml; do
        start --no-open "$name"
        answers status '.player | .findings != [] and (.isRunning | not)'
        take go
        has_problem 'cannot start until its errors are mended'
        look 0
        save "$ONE"
        answers status '.player.isRunning'
        printf %s "$ONE" | is "$name"
    done
}

test_a_draft_runs_and_is_checked_but_is_not_written() {
    echo "$ONE" >chart.scxml
    start --no-open chart.scxml
    look 0
    draft '<scxml><state id="Two"/><state id="Lost"/></scxml>'
    has_problem 'chart.scxml:1:25: warning: '
    is_in Two
    echo "$ONE" | is chart.scxml
    post draft '{files: {}}'
    answers status '.player.findings == []'
    is_in One
}

test_a_file_is_given_as_text_if_it_is_utf_8_and_else_as_bytes() {
    printf '\357\273\277<scxml>\r\n\t<state id="\303\251"/></scxml>' >chart.scxml
    start --no-open chart.scxml
    look 0
    has_code 200 api/file --get --data-urlencode "path=$file"
    jq --join-output .text out | is chart.scxml
    printf '<?xml version="1.0" encoding="ISO-8859-1"?><scxml><state id="\351"/></scxml>' >chart.scxml
    answers status .player.isCurrent
    has_code 200 api/file --get --data-urlencode "path=$file"
    jq --exit-status '(has("text") | not) and (.bytes | test("^3c3f.*22e922"))' out >/dev/null ||
        fail 'it is not given as bytes'
}

test_a_change_from_outside_is_not_overwritten() {
    echo "$ONE" >chart.scxml
    start --no-open chart.scxml
    look 0
    echo "$TWO" >chart.scxml
    save "$ONE"
    has out 'has changed on disk'
    echo "$TWO" | is chart.scxml
}

test_saving_replaces_the_file_in_one_step_and_keeps_its_link_and_mode() {
    mkdir real
    echo "$ONE" >real/chart.scxml
    chmod 640 real/chart.scxml
    ln real/chart.scxml reader
    ln -s real/chart.scxml link.scxml
    start --no-open link.scxml
    look 0
    save "$TWO"
    printf %s "$TWO" | is real/chart.scxml
    echo "$ONE" | is reader
    find real -type f -perm 640 >found
    echo real/chart.scxml | is found

    chmod 440 real/chart.scxml
    look 0
    save "$ONE"
    has out 'cannot write'
    find real -type f >found
    echo real/chart.scxml | is found
}

test_parts_are_watched_and_only_those_named_as_charts_are_written() {
    echo "$ONE" >gun.scxml
    echo "$TWO" >notes.txt
    chart <<END
<parallel id="p"><state id="a"><s:part src="gun.scxml" prefix="L."/></state>
<state id="b"><s:part src="notes.txt"/></state></parallel>
END
    start --no-open chart.scxml
    is_in 'L.One, Two'
    answers status '.player.files | length == 2'
    echo '<scxml><state id="Edited"/><state id="Lost"/></scxml>' >gun.scxml
    has_problem 'gun.scxml:1:28: warning: '
    is_in 'L.Edited, Two'
    look 1
    save "$TWO"
    printf %s "$TWO" | is gun.scxml

    hash=$(jq --raw-output .hash out)
    jq --null-input --arg path "${file%gun.scxml}notes.txt" --arg hash "$hash" \
        '{$path, $hash, text: ""}' >body
    has_code 404 api/save --data-binary @body
}

test_no_other_file_is_read_or_written() {
    echo "$ONE" >chart.scxml
    echo "$ONE" >other.scxml
    start --no-open chart.scxml
    look 0
    file=${file%chart.scxml}other.scxml
    draft "$TWO"
    has_code 404 api/file --get --data-urlencode "path=$file"
    jq --null-input --arg path "$file" --arg hash "$hash" '{$path, $hash, text: ""}' >body
    has_code 404 api/save --data-binary @body
    echo "$ONE" | is other.scxml
    stop
}

run_tests debug/files.sh
