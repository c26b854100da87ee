#!/bin/sh
# The addon's libraries need nothing that a player lacks and export one function, and the one for
# Linux passes the tests.
# usage: addon.sh FOLDER
# shellcheck source=tests/godot/common.sh
. "$srcdir/tests/godot/common.sh"
addon=$1
dll=$addon/stateling.windows.x86_64.dll

# expect WHAT WORDS: standard input must list those words.
expect() {
    got=$(LC_ALL=C sort | xargs)
    [ "$got" = "$2" ] || fail "$1: $got, and not $2"
}

for file in LICENSE LICENSE.expat stateling.gdextension; do
    [ -s "$addon/$file" ] || fail "the addon has no $file"
done
objdump -p "$addon"/*.so | awk '$1 == "NEEDED" && $2 !~ /^ld-linux/ { print $2 }' |
    expect 'the library for Linux needs' 'libc.so.6 libm.so.6'
nm -D --defined-only "$addon"/*.so | awk '{ print $3 }' | expect 'it exports' stateling_godot_init
x86_64-w64-mingw32-objdump -p "$dll" | awk '/DLL Name/ { print $3 }' |
    expect 'the library for Windows needs' 'KERNEL32.dll msvcrt.dll'
x86_64-w64-mingw32-objdump -p "$dll" | sed -n '/Ordinal\/Name Pointer/,/^$/s/^.*\[ *[0-9]*\].* //p' |
    expect 'it exports' stateling_godot_init

make_project "$addon"/*.so
run_tests addon --path "$project"
