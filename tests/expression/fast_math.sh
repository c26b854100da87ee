#!/bin/sh
# Games often compile everything with -ffast-math, which must change no result.
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
need gcc:gcc clang:clang

for compiler in gcc clang; do
    quietly "$compiler" -std=c99 -O2 -ffast-math -c -o "$work/core.o" "$single/stateling.c"
    quietly "$compiler" -std=c99 -o "$work/test" -I"$single" \
        "$srcdir/tests/expression/fast_math.c" "$work/core.o" -lm
    "$work/test" || fail "$compiler -ffast-math changes results"
    pass "$compiler -ffast-math"
done
