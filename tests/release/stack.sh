#!/bin/sh
# Calls stay within the stack that the manual allows them, in an optimized build.
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
need gcc:gcc

copy_core "$work/core"
# Symbols are bound at the start, as binding one later takes stack of its own.
quietly gcc -std=c99 -O2 -pthread -Wl,-z,now -o "$work/stack" -I"$work/core/include" \
    "$work"/core/lib/*/*.c "$srcdir/tests/cross/charts.c" "$srcdir/tests/release/stack.c"
"$work/stack"
