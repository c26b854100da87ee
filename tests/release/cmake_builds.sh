#!/bin/sh
# Without Autotools, a project outside the tree gets the committed sources by FetchContent and runs
# its generated hero. Another uses what CMake installs.
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
need cmake:cmake git:git c++:g++

doc/examples/locomotion --trace >"$work/timeline"
game="$work/my game"
cp -R "$srcdir/tests/release/cmake/fetched" "$game"
chmod -R u+w "$game"
cp "$srcdir/doc/examples/locomotion.c" "$srcdir/tests/release/load_door.c" "$game"

mkdir "$work/bin"
for program in ar as basename c++ cc cmake git git-upload-pack ld make ranlib sed sh uname; do
    ln -s "$(command -v $program)" "$work/bin"
done

cmake_alone() {
    quietly env PATH="$work/bin" cmake "$@"
}

# programs_run BUILD_FOLDER
programs_run() {
    "$1/game" --trace | diff "$work/timeline" - >&2 || fail 'the game played differently'
    quietly "$1/door"
}

# hero_prints TEXT
hero_prints() {
    cmake_alone --build "$game/build" --parallel "$jobs" --target hero
    [ "$("$game/build/hero")" = "$1" ] || fail "the hero printed: $("$game/build/hero")"
}

as_a_subproject() {
    cmake_alone -S "$game" -B "$game/build" -DSTATELING_URL="$(git -C "$srcdir" rev-parse --show-toplevel)" \
        -DSTATELING_TAG="$(git -C "$srcdir" rev-parse HEAD)"
    diff "$game/build/settings-before" "$game/build/settings-after" >&2 ||
        fail 'it changed these settings of its parent'
    cmake_alone --build "$game/build" --parallel "$jobs"
    programs_run "$game/build"
    [ ! -e "$game/build/_deps/stateling-build/bin/stateling" ] || fail 'it built the command unasked'
    pass "by FetchContent, it builds only the libraries, and leaves its parent's settings alone"

    hero_prints '1 jump of 4 frames'
    sed -i 's/vy = 5/vy = 10/' "$game/hero.scxml"
    hero_prints '1 jump of 8 frames'
    pass 'stateling_generate builds the hero, and follows an edit of its file'

    cmake_alone --build "$game/build" --target hero_in_c
    nm "$game/build/libhero_in_c.a" | grep -q 'U _\{0,1\}whoosh$' || fail 'a C game got a chart in C++'
    pass 'it compiles the chart in the language of the game'
}

installed_by_cmake() {
    cmake_alone -S "$srcdir" -B "$work/library" -DCMAKE_INSTALL_PREFIX="$work/prefix" \
        -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
    cmake_alone --build "$work/library" --parallel "$jobs" --target install
    cp -f "$srcdir/tests/release/cmake/package/CMakeLists.txt" "$game"
    cmake_alone -S "$game" -B "$work/user" -DCMAKE_PREFIX_PATH="$work/prefix"
    cmake_alone --build "$work/user" --parallel "$jobs"
    programs_run "$work/user"
    pass 'installed by CMake, as shared libraries from a unity build'
}

as_a_subproject
installed_by_cmake
