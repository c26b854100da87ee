#!/bin/sh
# The DLL builds with MinGW-w64 and plays the scenario under Wine, and the libraries' sources use
# nothing that MSVC lacks.
# usage: windows.sh TARBALL
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
host=x86_64-w64-mingw32
need clang:clang $host-gcc:gcc-mingw-w64-x86-64 wine:wine wineserver:wine64
export LC_ALL=C

dll_builds_and_exports_the_api() (
    tar -xzf "$1" -C "$work"
    cd "$work"/stateling-*
    quietly ./configure --host=$host --prefix="$work/prefix" --disable-static --without-expat \
        --without-check --without-sdl2
    build CFLAGS='-O2 -Werror' install
    $host-objdump -p "$work"/prefix/bin/libstateling-*.dll |
        sed -n '/Ordinal\/Name Pointer/,/^$/s/^[[:space:]]*\[ *[0-9]*\].* //p' | sort >"$work/exports"
    diff "$srcdir/tests/release/abi/libstateling.txt" "$work/exports" >&2 ||
        fail 'the DLL (>) does not export what is recorded (<)'
    pass 'the DLL builds with MinGW-w64, and exports the API'
)

dll_plays_the_scenario() (
    cd "$work/prefix/bin"
    quietly $host-gcc -O2 -o scenario.exe -I../include "$srcdir"/tests/cross/*.c -L../lib -lstateling
    $host-objdump -p scenario.exe | grep -q 'DLL Name: libstateling' || fail 'the DLL is not used'

    # Without Mono and Gecko, which Wine would offer to download.
    export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    trap 'wineserver --kill || true' EXIT
    quietly wine wineboot --init
    wine scenario.exe play >hashes 2>errors || fail "scenario play: $(cat errors)"
    diff "$srcdir/tests/cross/hashes.txt" hashes >&2 || fail 'the DLL played differently'
    wine scenario.exe save >saves 2>errors || fail "scenario save: $(cat errors)"
    wine scenario.exe resume <saves >resumed 2>errors || fail "scenario resume: $(cat errors)"
    grep 'half 2' hashes | diff - resumed >&2 || fail 'the DLL resumed differently'
    pass 'under Wine, the DLL gives the recorded hashes, and goes on from its saves'
)

single_files_build_with_windows_headers() {
    # shellcheck disable=SC2086 # a list of words
    quietly $host-gcc -std=c99 -fsyntax-only $WARNING_CFLAGS -Werror -idirafter /usr/include \
        -DWIN32_LEAN_AND_MEAN -include windows.h "$single"/*.c
    pass 'the single files compile after windows.h'
}

# MinGW's headers stand in for Windows' C library, with fixes where they suit only GCC.
fix_system_headers() {
    printf 'long _Interlocked%s(long volatile *, long);\n' Exchange ExchangeAdd >"$work/intrin.h"
    echo 'unsigned char _BitScanForward(unsigned long *, unsigned long);' >>"$work/intrin.h"
    for header in float.h stdarg.h; do
        cp "$(clang -print-resource-dir)/include/$header" "$work"
    done
    cat >"$work/_mingw.h" <<END
#include_next <_mingw.h>
#undef __attribute__
#define __MINGW_ATTRIB_NORETURN
#define __MINGW_ATTRIB_DEPRECATED
END
}

# Clang as MSVC: _MSC_VER alone, a 32-bit long, and no GNU extensions. The last folder is for expat.
as_msvc() {
    # shellcheck disable=SC2086 # a list of words
    clang --target=x86_64-pc-windows-msvc -fms-compatibility -fno-gnu-keywords -U__clang__ \
        -nostdlibinc -isystem "$work" -isystem /usr/$host/include -idirafter /usr/include \
        -std=c99 -DSLING_BUILD_DLL $WARNING_CFLAGS -Wgnu -Werror \
        -Wno-unused-function -Wno-language-extension-token -Wno-sign-conversion "$@"
}

# Our own lines of a source, as the preprocessor leaves them for MSVC.
lines_for_msvc() {
    as_msvc -E "$1" | awk -v ours="\"$single/" '/^# [0-9]+ "/ { is_ours = index($0, ours) } is_ours' |
        sed -E 's/__builtin_(va_|offsetof|ia32_)//g' # from macros that MSVC has too
}

source_suits_msvc() {
    as_msvc -fsyntax-only -Xclang -ast-dump "$1" >"$work/tree" || fail "$1"
    # An error under /sdl, which Visual Studio's new projects set. Clang has no such warning.
    ! grep -E "UnaryOperator.*'unsigned [a-z ]*' prefix '-'" "$work/tree" >&2 ||
        fail "$1 negates an unsigned value: subtract it from 0U"
    ! lines_for_msvc "$1" |
        grep -E '__(attribute|builtin|typeof|int128|asm|extension|atomic|sync)|_Complex|\[static ' >&2 ||
        fail "MSVC lacks these, in $1; lib/base/portable.h has what compilers spell apart"
}

sources_suit_msvc() {
    fix_system_headers
    for source in "$single"/*.c; do
        source_suits_msvc "$source"
    done
    ! grep -nE '#include <(alloca|unistd|strings|pthread|dirent|sys/.*)\.h>' "$single"/*.[ch] >&2 ||
        fail 'MSVC lacks these headers'
    pass 'the libraries compile as MSVC would see them'
}

# CMake builds the command for stateling_generate, with whatever compiler the user has.
command_needs_no_posix_headers() {
    find "$srcdir/lib/command" -name debug -prune -o -name '*.c' -print >"$work/sources"
    while read -r source; do
        $host-gcc -E -dI -I"$srcdir/include" "$source"
    done <"$work/sources" | awk '/^# [0-9]+ "/ { is_ours = /lib\/command/ } is_ours && /^#include </' >"$work/includes"
    grep -q windows.h "$work/includes" || fail 'could not list the includes of the command'
    ! grep -E '<(dirent|getopt|spawn|strings|unistd)\.h>' "$work/includes" >&2 || fail 'MSVC lacks these headers'
    pass 'on Windows, the command includes no header that MSVC lacks'
}

sources_suit_msvc
command_needs_no_posix_headers
single_files_build_with_windows_headers
dll_builds_and_exports_the_api "$1"
dll_plays_the_scenario
