#!/bin/sh
# The libraries export what the headers declare and tests/release/abi lists, and the core stays small.
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
need nm:binutils
export LC_ALL=C

MOST_FUNCTIONS=200

for library in libstateling libstateling-scxml; do
    [ -f ".libs/$library.so" ] || fail "there is no $library.so; build shared, with expat"
    nm -D --defined-only ".libs/$library.so" | awk '{ print $3 }' | sort >"$work/$library.txt"
    same_as_recorded "tests/release/abi/$library.txt" "$work/$library.txt" \
        'Give each removal an upgrade step in NEWS, then run: make update-abi'
done
pass 'exported symbols'

sed -n 's/^SLING_API [^(]*\(sling_[a-z0-9_]*\)(.*/\1/p' "$srcdir"/include/stateling/*.h |
    sort >"$work/declared"
sort "$work"/libstateling*.txt | diff "$work/declared" - >&2 ||
    fail 'the headers (<) and the libraries (>) have different functions'
pass 'the headers declare them all'

count=$(wc -l <"$work/libstateling.txt")
[ "$count" -le $MOST_FUNCTIONS ] || fail "the core has $count functions; the most is $MOST_FUNCTIONS"
pass "the core has $count functions"
