#!/bin/sh
# The DLL builds with MinGW-w64, and the libraries' sources use nothing that MSVC lacks.
# usage: windows.sh TARBALL
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
host=x86_64-w64-mingw32
need clang:clang $host-gcc:gcc-mingw-w64-x86-64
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
    quietly $host-gcc -o "$work/game.exe" -I"$work/prefix/include" doc/examples/locomotion.c \
        -L"$work/prefix/lib" -lstateling
    pass 'the DLL builds with MinGW-w64, exports the API, and links into a program'
)

# Clang as MSVC: _MSC_VER alone, a 32-bit long, and Windows' C library. MinGW's headers for that
# leave two macros undefined, and their intrin.h suits only GCC. The last folder is for expat.
as_msvc() {
    printf 'long _Interlocked%s(long volatile *, long);\n' Exchange ExchangeAdd >"$work/intrin.h"
    # shellcheck disable=SC2086 # a list of words
    clang --target=x86_64-pc-windows-msvc -fms-compatibility -fno-gnu-keywords -U__clang__ \
        -D__MINGW_ATTRIB_NORETURN= -D__MINGW_ATTRIB_DEPRECATED= \
        -nostdlibinc -isystem "$work" -isystem /usr/$host/include -idirafter /usr/include \
        -std=c99 -DSLING_BUILD_DLL -I"$srcdir/include" $WARNING_CFLAGS -Wgnu -Werror "$@"
}

sources_suit_msvc() {
    for source in "$srcdir"/lib/*/*.c; do
        case $source in "$srcdir"/lib/command/*) continue ;; esac
        quietly as_msvc -fsyntax-only -Xclang -ast-dump "$source"
        # An error under /sdl, which Visual Studio's new projects set. Clang has no such warning.
        ! grep -E "UnaryOperator.*'unsigned [a-z ]*' prefix '-'" "$work/log" >&2 ||
            fail "$source negates an unsigned value: subtract it from 0U"
    done
    # What Clang and MinGW's headers let through, though MSVC lacks it.
    ! grep -rnE --include='*.[ch]' --exclude-dir=command --exclude=portable.h \
        -e '__(attribute|builtin|typeof|int128|asm|extension|atomic|sync)|_Complex|\[static ' \
        -e '#include <(unistd|strings|pthread|dirent|sys/.*)\.h>' "$srcdir/lib" >&2 ||
        fail 'MSVC lacks these; lib/chart/portable.h is the place for what compilers spell apart'
    pass 'the libraries compile as MSVC would see them'
}

sources_suit_msvc
dll_builds_and_exports_the_api "$1"
