#!/bin/sh
# Arguments, exit statuses, and output that cannot be written.
# shellcheck source=tests/command/common.sh
. "$srcdir/tests/command/common.sh"

chart <<'END'
<state id="a"><transition event="-x" target="b"/></state><state id="b"/>
END

test_help_and_version_go_to_standard_output() {
    gives 0 run --help
    has out 'Usage: stateling check'
    is err </dev/null
    gives 0 -h
    has out 'Usage: stateling check'
    gives 0 help
    has out 'Usage: stateling check'
    gives 0 --version
    sed -n 's/^#define SLING_VERSION "\(.*\)".*/stateling \1/p' "$srcdir/include/stateling/types.h" |
        is out
}

test_the_man_page_names_every_option() {
    gives 0 --help
    sed 's/\\-/-/g' "$srcdir/doc/stateling.1" >page
    grep -oE -e '--[a-z]+' out >options
    while read -r option; do
        has page "$option"
    done <options
}

refuses() {
    message=$1
    shift
    gives 2 "$@"
    has err "$message"
    is out </dev/null
}

test_bad_usage_gives_status_2() {
    refuses 'no command'
    refuses 'did you mean "check"?' chekc chart.scxml
    refuses 'give check, run, test, draw, edit, debug or generate' frobnicate
    refuses 'check needs an SCXML file' check
    refuses 'run needs an SCXML file' run --brief
    refuses 'unknown option "-x"' run chart.scxml -x
    refuses 'unknown option "-hit"' run chart.scxml -hit
    refuses 'did you mean "--brief"?' run --breif chart.scxml
    refuses 'did you mean "--brief"?' run --brief=yes chart.scxml
    refuses '--brief belongs to run' draw chart.scxml --brief
    refuses '--format belongs to draw' check --format dot chart.scxml
    refuses '--format needs a value' draw chart.scxml --format
    refuses 'unknown format "png"' draw --format=png chart.scxml
    refuses 'draw takes one file' draw chart.scxml chart.scxml
}

test_a_malformed_step_is_refused_before_any_runs() {
    for step in @ @5 @ms @.s @-1s @1,5s @1e3ms @1.2.3s @2min @1000000001s \
        @99999999999999999999999ms g=1,5 g= =true '' 'a b'; do
        refuses "bad step \"$step\": " run chart.scxml go "$step"
    done
}

test_options_stand_anywhere_until_two_dashes() {
    gives 0 run chart.scxml go --brief -- -x
    printf 'config %s\n' a a b | is out
    exits_with 0 env POSIXLY_CORRECT=1 "$stateling" run chart.scxml go --brief
    printf 'config %s\n' a a | is out
    cp chart.scxml ./--help
    cp chart.scxml ./-
    gives 0 check -
    gives 0 --brief run -- --help
    echo 'config a' | is out
}

test_a_bad_or_missing_chart_gives_status_1() {
    echo '<scxml><state id="a"><transition target="nowhere"/></state></scxml>' >bad.scxml
    for command in check run draw; do
        gives 1 "$command" bad.scxml
        has err 'bad.scxml:1:'
        is out </dev/null
        gives 1 "$command" missing.scxml
        has err 'missing.scxml: error: '
    done
}

to_full_disk() {
    "$stateling" "$@" >/dev/full
}

test_a_full_disk_is_reported() {
    [ -c /dev/full ] || return 0
    for command in run draw --help; do
        yes go | exits_with 1 to_full_disk "$command" chart.scxml
        has err 'cannot write the output: No space left'
    done
}

run_tests command/usage.sh
