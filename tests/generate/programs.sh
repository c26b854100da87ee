#!/bin/sh
# Random conditions and scripts, printed as C, give the evaluator's results with each compiler.
set -eu
build=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
seed=${STATELING_SEED:-1}

# agrees COMPILER FLAG...
# shellcheck disable=SC2086 # CC and the flags are lists of words
agrees() {
    command -v "$1" >/dev/null || return 0
    echo "seed $seed: $*"
    "$build/tests/generate/print_programs" "$seed" >"$work/printed.c"
    "$@" -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror -fPIC -I"${srcdir:?}/include" \
        -I"$srcdir/tests/generate" -c -o "$work/printed.o" "$work/printed.c"
    $CC $CFLAGS $LDFLAGS -o "$work/compare" "$work/printed.o" \
        "$build/tests/generate/.libs/libcompare.a" -lm
    "$work/compare" "$seed"
    seed=$((seed + 1))
}

fused=
! grep -qw fma /proc/cpuinfo 2>/dev/null || fused=-mfma

agrees gcc -std=c99 -O0
agrees gcc -std=gnu11 -O2 -ffp-contract=fast $fused
agrees clang -std=c99 -O2 -ffp-contract=fast $fused
agrees g++ -x c++ -std=c++11 -O0
agrees clang++ -x c++ -std=c++17 -O1 $fused
