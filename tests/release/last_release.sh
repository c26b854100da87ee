#!/bin/sh
# The programs in the last release's manual, and its examples, compile against today's headers and
# do what they did, after the steps of upgrade.sh. That release's files come from git.
# usage: last_release.sh COMMIT
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
need git:git pkg-config:pkg-config

old=$work/old
build=$PWD
mkdir "$old"
quietly git -C "$srcdir" archive -o "$work/old.tar" "$1" README.md doc tests/examples tests/debug
tar -xf "$work/old.tar" -C "$old"
(cd "$old" && sh "$srcdir/tests/release/upgrade.sh")

# link_program PROGRAM ARGUMENT...
link_program() {
    # shellcheck disable=SC2086 # a list of words
    quietly "$build/libtool" --tag=CC --mode=link $CC -std=c99 -Wall -Werror -I"$srcdir/include" \
        -no-install -o "$@" "$build/libstateling-scxml.la" "$build/libstateling.la" -pthread -lm
}

manual_runs() {
    for page in README.md doc/crowds.md doc/engines.md doc/recipes.md doc/recording.md \
        doc/saves.md doc/scxml.md doc/tutorial.md doc/variables.md; do
        quietly sh "$srcdir/tests/examples/page.sh" "$old/$page"
        pass "the programs of its $page"
    done
}

examples_print_the_same() (
    cd "$old"
    for example in doc/examples/*.c; do
        link_program "${example%.c}" "$example"
    done
    # Peers must agree on a checksum, but its value follows the format of saves.
    checksum=$(doc/examples/rollback | sed -n '$s/.* checksum //p')
    sed -i "s/checksum [0-9a-f]\{16\}/checksum $checksum/" tests/examples/rollback.transcript
    # This one holds the command's wording, which may change.
    rm tests/examples/hero.transcript
    quietly "$build/stateling" test doc/examples/hero.scxml doc/examples/hero.scenario
    for transcript in tests/examples/*.transcript; do
        srcdir=$old quietly sh tests/examples/transcript.sh "$transcript"
    done
    pass 'its examples print what they did'
)

charts_load() {
    find "$old" -name '*.scxml' >"$work/charts"
    [ -s "$work/charts" ] || fail 'it has no charts'
    while read -r chart; do
        quietly "$build/stateling" check "$chart"
    done <"$work/charts"
    pass 'its charts load'
}

platformer_builds() {
    # shellcheck disable=SC2046 # pkg-config gives a list of words
    link_program "$work/platformer" "$old"/doc/examples/platformer/*.c $(pkg-config --cflags --libs sdl2)
    pass 'its platformer builds'
}

manual_runs
examples_print_the_same
charts_load
platformer_builds
