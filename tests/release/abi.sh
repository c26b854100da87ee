#!/bin/sh
# What compiled programs rely on matches the lists in tests/release/abi: exported symbols,
# prototypes, types, constants, and struct layouts on 64 and 32 bits.
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
need clang:clang gcc:gcc nm:binutils
export LC_ALL=C

recorded() {
    same_as_recorded "tests/release/abi/$1" "$work/$1" \
        'Record additions with: make update-abi. Any other difference breaks compiled programs.'
}

exports_match() {
    for library in libstateling libstateling-scxml; do
        [ -f ".libs/$library.so" ] || fail "there is no $library.so; build shared, with expat"
        nm -D --defined-only ".libs/$library.so" | awk '{ print $3 }' | sort >"$work/$library.txt"
        recorded $library.txt
    done
    pass 'exported symbols'
}

prototypes_match() {
    gcc -fsyntax-only -aux-info "$work/declared" "$work/all.c"
    sed -n 's/.*extern \(.*\(sling_[a-z0-9_]*\) (.*\)/\2 \1/p' "$work/declared" | sort >"$work/named"
    cut -d ' ' -f 2- "$work/named" >"$work/prototypes.txt"
    recorded prototypes.txt
    sort "$work"/libstateling*.txt >"$work/exported"
    cut -d ' ' -f 1 "$work/named" | diff - "$work/exported" >&2 ||
        fail 'the headers (<) and the libraries (>) have different functions'
    pass 'prototypes'
}

# Of ids, callbacks and members: a change of type need not change a size.
types_match() {
    clang -fsyntax-only -fno-color-diagnostics -Xclang -ast-dump -Xclang -ast-dump-filter=sling_ \
        "$work/all.c" >"$work/tree"
    sed -nE -e "s/^TypedefDecl .* ([a-z0-9_]+) '([^']*)'.*/\1: \2/p" \
        -e 's/^RecordDecl .* (struct [a-z0-9_]+) definition/\1/p' \
        -e "s/^..FieldDecl .* ([a-z0-9_]+) '([^']*)'.*/    \1: \2/p" "$work/tree" |
        grep -v '^sling_[a-z0-9_]*: struct ' >"$work/types.txt"
    recorded types.txt
    pass 'types'
}

# Has the compiler work the values out for a target, so that nothing needs to run there.
measure() {
    clang --target="$1" -ffreestanding -S -emit-llvm -o "$work/layout.ll" "$work/layout.c"
    sed -n 's/^@\([a-z]*\)__\([A-Za-z0-9_]*\) .* i64 \([-0-9]*\).*/\1 \2 \3/p' "$work/layout.ll" |
        sed 's/__/./' >"$work/measured"
}

# Members that a later release adds must not land in what an older program left as padding.
growable_structs_end_without_padding() {
    awk -v growable="^($growable)\$" '
        $1 == "padding" && $2 ~ growable && $3 != 0 { print $2 " ends in padding"; padded = 1 }
        END { exit padded }' "$work/measured" >&2 || fail "on $1"
}

# layouts_match BITS TARGET...
layouts_match() {
    list=layouts-$1.txt
    shift
    update=${UPDATE:-}
    for target; do
        measure "$target"
        growable_structs_end_without_padding "$target"
        grep -E '^(sizeof|offsetof) ' "$work/measured" >"$work/$list"
        sed -n 's/^value //p' "$work/measured" | sort >"$work/constants.txt"
        recorded "$list"
        recorded constants.txt
        UPDATE=no
        pass "layouts and constants on $target"
    done
    UPDATE=$update
}

printf '#include "%s"\n' "$srcdir"/include/stateling/*.h >"$work/all.c"
exports_match
prototypes_match
types_match
awk -f "$srcdir/tests/release/layout.awk" "$srcdir"/include/stateling/*.h >"$work/layout.c"
layouts_match 64 x86_64-linux-gnu aarch64-linux-gnu s390x-linux-gnu x86_64-pc-windows-msvc
layouts_match 32 i686-linux-gnu armv7-linux-gnueabihf wasm32-wasi i686-pc-windows-msvc
