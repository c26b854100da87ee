#!/bin/sh
# Calls stay within the stack that the manual allows them, in an optimized build. In any build, a
# stack that is too small ends at its guard page.
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
need gcc:gcc clang:clang

# compile COMPILER ARGUMENT...: no frame may be able to step over a page.
compile() {
    quietly "$@" -std=c99 -fno-stack-clash-protection -Wframe-larger-than=3072 -Werror \
        -I"$srcdir/include"
}

# Symbols are bound at the start, as binding one later takes stack of its own.
link_program() {
    compile gcc -O2 -pthread -Wl,-z,now -o "$@" libraries.o -lexpat -lm
}

# check COMPILER LEVEL SOURCE...
check() (
    cd "$(mktemp -d "$work/objects.XXXXXX")"
    compile "$@" -r -nostdlib -o libraries.o
    link_program stack "$srcdir/tests/cross/charts.c" "$srcdir/tests/release/stack.c"
    quietly ./stack guard
    pass "$1 $2: calls stop at the guard page"
    [ "$1 $2" = 'gcc -O2' ] || return 0
    link_program small_stack "$srcdir/tests/release/small_stack.c"
    ./stack
    ./small_stack
)

copy_core "$work/core"
cp -R "$srcdir/lib/scxml" "$work/core/lib"
echo 'From separate sources:'
check gcc -O2 "$work"/core/lib/*/*.c

echo 'From the single files:'
for compiler in gcc clang; do
    check $compiler -O2 "$single"/*.c
    check $compiler -O0 "$single"/*.c
done
