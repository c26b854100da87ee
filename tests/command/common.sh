# shellcheck shell=sh
# Shared by the tests of the command. They start in the build folder, with $srcdir set, and each
# test is a function that runs in a scratch folder.
set -eu

srcdir=$(cd "${srcdir:?run this through make}" && pwd)
stateling=$PWD/stateling
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
cd "$work"
exec </dev/null

fail() {
    printf 'FAIL: %s: %s\n' "$current_test" "$1" >&2
    tail -n 20 out err >&2
    exit 1
}

# Skips the whole script if a program is missing.
need() {
    command -v "$1" >/dev/null && return
    echo "SKIP: this needs $1"
    exit 77
}

# Writes chart.scxml around the states on standard input, which start on its line 2.
chart() {
    {
        echo '<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:s="urn:stateling:1">'
        cat
        echo '</scxml>'
    } >chart.scxml
}

# exits_with STATUS PROGRAM ARGUMENT...: leaves what it printed in the files out and err.
exits_with() {
    expected_status=$1
    shift
    status=0
    "$@" >out 2>err || status=$?
    [ "$status" -eq "$expected_status" ] || fail "status $status, not $expected_status, from: $*"
}

# gives STATUS ARGUMENT...
gives() {
    wanted=$1
    shift
    exits_with "$wanted" "$stateling" "$@"
}

# is FILE: it must hold exactly what is on standard input.
is() {
    diff -u - "$1" >&2 || fail "$1 differs"
}

# has FILE TEXT
has() {
    grep -qF -e "$2" "$1" || fail "$1 lacks: $2"
}

# Runs each function of the script whose name starts with test_.
run_tests() {
    names=$(sed -n 's/^\(test_[a-z0-9_]*\)() {$/\1/p' "$srcdir/tests/$1")
    [ -n "$names" ]
    for current_test in $names; do
        "$current_test"
        echo "ok: $current_test"
    done
}
