#!/bin/sh
# Every way of getting the library gives a program, built outside the tree, that runs as ours does.
# usage: install.sh TARBALL
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
need autoreconf:autoconf cmake:cmake git:git nm:binutils pkg-config:pkg-config

tarball=$PWD/$1
doc/examples/locomotion --trace >"$work/timeline"
[ -s "$work/timeline" ] || fail 'the locomotion example printed nothing'
mkdir "$work/game"
cp "$srcdir/doc/examples/locomotion.c" "$srcdir/tests/release/load_door.c" "$work/game"

plays_locomotion() {
    "$@" --trace >"$work/played"
    diff "$work/timeline" "$work/played" >&2 || fail "$* played differently"
}

was_without_warnings() {
    if grep -i 'warning:' "$work/log" >&2; then
        fail "$1 gave warnings"
    fi
}

# link_against PREFIX MODULE SOURCE: makes $work/shared and $work/static.
# shellcheck disable=SC2046 # pkg-config gives lists of words
link_against() (
    export PKG_CONFIG_PATH="$1/lib/pkgconfig"
    cd "$work/game"
    quietly cc -o ../shared "$3" $(pkg-config --cflags --libs "$2") -Wl,-rpath,"$1/lib"
    quietly cc -o ../static "$3" $(pkg-config --cflags --libs --static "$2") -static
    ldd ../shared | grep -qF "$1/lib/lib$2.so" || fail "the program does not use $1"
)

# through_cmake PROJECT OPTION...: builds tests/release/cmake/PROJECT in $work/game/build.
through_cmake() {
    cp "$srcdir/tests/release/cmake/$1/CMakeLists.txt" "$work/game"
    shift
    rm -rf "$work/game/build"
    quietly cmake -S "$work/game" -B "$work/game/build" "$@"
    quietly cmake --build "$work/game/build" --parallel "$jobs"
    plays_locomotion "$work/game/build/game"
    quietly "$work/game/build/door"
}

locomotion_builds_against() {
    link_against "$1" stateling locomotion.c
    plays_locomotion "$work/shared"
    plays_locomotion "$work/static"
}

# So it has no output, clock, threads or abort, and shares a program with any other code.
core_keeps_to_itself() {
    allowed='^(__)?(malloc|free|qsort|bsearch|floor|fmod|sqrt|mem[a-z]+|str[a-z]+|v?snprintf|stack_chk_fail)(_chk)?$'
    nm -D --undefined-only "$1/lib/libstateling.so" | sed -n 's/^ *U \([^@]*\).*/\1/p' >"$work/used"
    grep -qx malloc "$work/used" || fail 'could not list what the library calls'
    ! grep -Ev "$allowed" "$work/used" >&2 || fail 'the library calls these'
    ! nm -g --defined-only "$1"/lib/*.a | awk 'NF == 3 { print $3 }' | grep -Ev '^(sling|sli)_' >&2 ||
        fail 'these names could clash with those of a program'
    ! objdump -t "$1"/lib/*.a | grep -E ' \.t?(data|bss)' | grep -Ev ' d  |\.data\.rel\.ro' >&2 ||
        fail 'these are global variables'
}

from_the_tarball_with_only_a_c_compiler() (
    mkdir -p "$work/tarball/build"
    tar -xzf "$tarball" -C "$work/tarball"
    cd "$work/tarball/build"
    quietly ../stateling-*/configure --prefix="$work/bare" CXX=no-such-compiler PKG_CONFIG=false \
        --without-expat --without-check --without-sdl2 --without-pthread CFLAGS=-O0
    build install
    locomotion_builds_against "$work/bare"
    pass 'from the tarball, with only a C compiler: shared and static'

    ! cmake -S "$srcdir/tests/release/cmake/package" -B "$work/tarball/cmake" \
        -DCMAKE_PREFIX_PATH="$work/bare" >"$work/log" 2>&1 || fail 'CMake found a loader here'
    grep -q 'no stateling::scxml' "$work/log" || fail 'CMake did not say that the loader is missing'
    pass 'the CMake package says that this install has no loader'

    ! make check >"$work/log" 2>&1 || fail 'make check passed without Check'
    grep -q 'need Check' "$work/log" || fail 'make check did not say that Check is missing'
    pass 'make check says that it needs Check'
)

git_ignores_what_is_built() {
    # shellcheck disable=SC2016 # for make to expand
    programs=$(echo 'list: ; @echo $(PROGRAMS) $(check_PROGRAMS) $(EXTRA_PROGRAMS)' |
        make -s -f Makefile -f - list)
    # shellcheck disable=SC2086 # a list of words
    touch $programs
    ! git status --porcelain | grep . >&2 || fail 'add these to .gitignore'
    [ "$(echo */)" = 'amalgamation/ doc/ include/ lib/ tests/' ] ||
        fail "the top-level folders are $(echo */)"
}

from_a_clone() (
    git clone -q "$srcdir" "$work/clone" 2>"$work/log" || fail "$srcdir is not a git checkout"
    cd "$work/clone"
    # With no third-party macros but Libtool's, which libtoolize copies in.
    mkdir "$work/macros"
    cp "$(aclocal --print-ac-dir)"/libtool.m4 "$(aclocal --print-ac-dir)"/lt*.m4 "$work/macros"
    quietly env ACLOCAL="aclocal --system-acdir=$work/macros" autoreconf -i
    was_without_warnings autoreconf
    quietly ./configure --prefix="$work/full" --with-expat
    was_without_warnings configure
    build
    was_without_warnings make
    build install
    git_ignores_what_is_built
    pass 'a clone builds in place, without warnings or litter'

    locomotion_builds_against "$work/full"
    link_against "$work/full" stateling-scxml load_door.c
    quietly "$work/shared"
    quietly "$work/static"
    quietly "$work/full/bin/stateling" --version
    pass 'from a clone: both libraries, shared and static, and the command'
    core_keeps_to_itself "$work/full"
    pass 'the core calls only memory and string functions, and the libraries have no globals'
)

as_a_cmake_package() {
    mv "$work/full" "$work/moved"
    through_cmake package -DCMAKE_PREFIX_PATH="$work/moved"
    ldd "$work/game/build/game" | grep -qF "$work/moved/lib/libstateling.so" ||
        fail 'the program does not use the shared library'
    through_cmake package -DCMAKE_PREFIX_PATH="$work/moved" -Dstateling_USE_STATIC_LIBS=ON
    ! ldd "$work/game/build/door" | grep libstateling >&2 || fail 'the program is not static'
    pass 'as a CMake package that has been moved: shared and static'
}

as_single_files() (
    cp "$single"/*.[ch] "$work/game"
    cd "$work/game"
    quietly cc -o ../single locomotion.c -I. stateling.c -lm
    plays_locomotion ../single
    sed 's,<stateling/scxml.h>,<stateling-scxml.h>,' load_door.c >../door.c
    quietly cc -o ../single ../door.c -I. stateling.c stateling-scxml.c -lexpat -lm
    quietly ../single
    rm stateling*.[ch]
    pass 'as single files'
)

as_single_files
from_the_tarball_with_only_a_c_compiler
from_a_clone
as_a_cmake_package
