#!/bin/sh
# A program compiled today runs on a later library, in which every struct that may grow has grown.
# AddressSanitizer sees to it that the library stays within the program's shorter structs.
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
need gcc:gcc

cp "$single/stateling.c" "$work"
sed -E "s/^[}] ($growable);/    uint64_t added_later[3];\\
&/" "$single/stateling.h" >"$work/stateling.h"
grep -q added_later "$work/stateling.h" || fail 'no struct has grown'

quietly gcc -fsanitize=address -shared -fPIC -o "$work/liblater.so" "$work/stateling.c" -lm
quietly gcc -O1 -fsanitize=address -o "$work/scenario" \
    -I"$srcdir/include" "$srcdir"/tests/cross/*.c "$work/liblater.so"
"$work/scenario" play >"$work/hashes"
diff "$srcdir/tests/cross/hashes.txt" "$work/hashes" >&2 || fail 'the scenario played differently'

"$work/scenario" save >"$work/saves"
"$work/scenario" resume <"$work/saves" >"$work/resumed"
grep 'half 2' "$work/hashes" | diff - "$work/resumed" >&2 || fail 'the scenario resumed differently'
pass "today's program plays the same on a library whose structs have grown"
