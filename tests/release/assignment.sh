#!/bin/sh
# A machine can be copied by struct assignment, even where the compiler sees the whole program.
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
need gcc:gcc clang:clang

for compiler in gcc clang; do
    quietly "$compiler" -std=c99 -O3 -flto -c -o "$work/core.o" "$single/stateling.c"
    # No part of a machine is a double, so that type puts every plain read of the block at risk.
    for word in uint64_t double; do
        quietly "$compiler" -std=c99 -O3 -flto -DWORD="$word" -o "$work/assignment" -I"$single" \
            "$work/core.o" "$srcdir/tests/release/assignment.c" -lm
        "$work/assignment" || fail "$compiler -O3 -flto, with a block of $word"
        pass "struct assignment under $compiler -O3 -flto, with a block of $word"
    done
done
