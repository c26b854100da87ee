# shellcheck shell=sh
# Shared by the scripts here and in tests/cross. They run in the build folder, with $srcdir set.
set -eu

srcdir=$(cd "${srcdir:?run this through make}" && pwd)
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

# The trees that these scripts configure are not part of the make that runs them.
unset MAKEFLAGS MAKELEVEL MFLAGS
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)}

# The libraries as single files, which compile sooner than the sources that they are made of.
# shellcheck disable=SC2034 # for the scripts that read this one
single=$PWD/amalgamation

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

pass() {
    echo "ok: $*"
}

# need PROGRAM:PACKAGE...
need() {
    for pair; do
        command -v "${pair%%:*}" >/dev/null || fail "this needs ${pair%%:*} (Debian: ${pair#*:})"
    done
}

# Shows a command's output only if it fails; either way it is left in $work/log.
quietly() {
    "$@" >"$work/log" 2>&1 && return
    cat "$work/log" >&2
    fail "$*"
}

build() {
    quietly make -j "$jobs" "$@"
}

# Copies to a folder what an engine takes of the project: the core as plain source files.
copy_core() {
    mkdir -p "$1/lib"
    cp -R "$srcdir/include" "$1"
    for part in base chart expression engine build crowd machine snapshot inspect recording; do
        mkdir "$1/lib/$part"
        find "$srcdir/lib/$part" -name '*.[ch]' -exec cp {} "$1/lib/$part" \;
    done
    chmod -R u+w "$1"
}

# with_single_files COMPILER ARGUMENT...: compiles a program together with the core.
with_single_files() {
    quietly "$@" -std=c99 -I"$single" "$single/stateling.c" -lm
}

# same_as_recorded FILE ACTUAL ADVICE: compares with a checked-in file, or with UPDATE=yes
# rewrites it.
same_as_recorded() {
    [ -s "$2" ] || fail "found nothing to compare with $1"
    [ "${UPDATE:-}" != yes ] || cp "$2" "$srcdir/$1"
    diff -u "$srcdir/$1" "$2" >&2 || fail "$1 does not match. $3"
}
