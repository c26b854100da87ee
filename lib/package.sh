#!/bin/sh
# Builds what is shipped, through CMakeLists.txt, in packages/PLATFORM of the build folder.
# The platform is linux or windows. It runs through make, on Debian.
#   package.sh plugins PLATFORM    the libraries for Unity and .NET
#   package.sh command PLATFORM    the command, as one file
#   package.sh addon PLATFORM      its part of addons/stateling
#   package.sh bundles             archives all of that, in bundles/
set -eu
srcdir=$(cd "${srcdir:?run this through make}" && pwd)
top=$PWD
sources=$top/packages/sources
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
MINGW=x86_64-w64-mingw32
unset MAKEFLAGS MAKELEVEL MFLAGS

fail() {
    echo "$*" >&2
    exit 1
}

quietly() {
    "$@" >"$folder/log" 2>&1 || { cat "$folder/log" >&2 && fail "failed: $*"; }
}

choose_platform() {
    platform=$1
    folder=$top/packages/$platform
    case $platform in
    linux) compiler=$CC host=$($CC -dumpmachine) ;;
    windows) compiler=$MINGW-gcc host=$MINGW ;;
    esac
    command -v cmake >/dev/null || fail 'this needs CMake (Debian: cmake)'
    command -v "${compiler%% *}" >/dev/null || fail "this needs $compiler (Debian: gcc-mingw-w64-x86-64-win32)"
    mkdir -p "$folder"
    # With make -j, several steps may want this folder at once.
    exec 9>"$folder/lock"
    flock 9
}

# configure_with_cmake SOURCE_FOLDER BUILD_FOLDER OPTION...
configure_with_cmake() {
    from=$1 into=$2
    shift 2
    [ "$platform" = linux ] || set -- -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 "$@"
    quietly env CC="$compiler" LDFLAGS=-s cmake -S "$from" -B "$into" -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_FLAGS="$CFLAGS" "$@"
}

# build TARGET OPTION...
build() {
    target=$1
    shift
    echo "  CMAKE    $target for $platform"
    configure_with_cmake "$srcdir" "$folder" -DSTATELING_EXPAT_SOURCE="$(cd "$EXPAT_SOURCE" && pwd)" "$@"
    quietly cmake --build "$folder" --parallel "$jobs" --target "$target"
}

# Without TLS, libmicrohttpd needs no other library, and its licence allows a static link.
build_libmicrohttpd() (
    mkdir -p "$folder/libmicrohttpd"
    cd "$folder/libmicrohttpd"
    quietly "$sources/libmicrohttpd/configure" --host="$host" --prefix="$prefix" CC="$compiler" \
        CFLAGS="$CFLAGS -w" --disable-shared --with-pic --disable-https --disable-bauth --disable-dauth \
        --disable-postprocessor --disable-httpupgrade --disable-doc --disable-examples --disable-curl \
        --disable-dependency-tracking
    quietly make -j "$jobs" -C src/microhttpd install
    quietly make -C src/include install
)

build_jansson() {
    configure_with_cmake "$sources/jansson" "$folder/jansson" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_C_FLAGS="$CFLAGS -w" -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF \
        -DJANSSON_WITHOUT_TESTS=ON -DJANSSON_BUILD_SHARED_LIBS=OFF
    quietly cmake --build "$folder/jansson" --parallel "$jobs" --target install
}

# build_with_editor TARGET OPTION...
build_with_editor() {
    prefix=$folder/prefix
    [ -f "$prefix/include/microhttpd.h" ] || build_libmicrohttpd
    [ -f "$prefix/include/jansson.h" ] || build_jansson
    licenses="$sources/jansson/LICENSE;$sources/libmicrohttpd/COPYING"
    [ "$platform" = linux ] || licenses="$licenses;/usr/share/doc/mingw-w64-common/copyright"
    build "$@" -DSTATELING_EDITOR=ON -DSTATELING_LICENSES="$licenses" \
        -DJANSSON_LIBRARY="$prefix/lib/libjansson.a" -DJANSSON_INCLUDE_DIR="$prefix/include" \
        -DMICROHTTPD_LIBRARY="$prefix/lib/libmicrohttpd.a" -DMICROHTTPD_INCLUDE_DIR="$prefix/include"
}

# archive NAME.zip|NAME.tar.gz FOLDER ENTRY...
archive() (
    file=$top/bundles/$1
    cd "$2"
    shift 2
    case $file in
    *.zip) cmake -E tar cf "$file" --format=zip "$@" ;;
    *) tar -czf "$file" --owner=0 --group=0 "$@" ;;
    esac
)

# With the headers that generated code includes, under their usual paths.
single_files() {
    rm -rf packages/single
    mkdir -p packages/single/stateling
    cp "$srcdir/LICENSE" amalgamation/*.[ch] amalgamation/*.hpp packages/single
    cp "$srcdir"/include/stateling/generated*.h packages/single/stateling
    echo '#include "../stateling-scxml.h"' >packages/single/stateling/scxml.h
    archive "stateling-$VERSION-single-file.zip" packages/single LICENSE stateling stateling.c \
        stateling.h stateling.hpp stateling-scxml.c stateling-scxml.h
}

bundles() {
    rm -rf bundles
    mkdir bundles
    archive "stateling-$VERSION-linux-$(uname -m).tar.gz" packages/linux/bin stateling LICENSES.txt
    archive "stateling-$VERSION-windows-x86_64.zip" packages/windows/bin stateling.exe LICENSES.txt
    single_files
    archive "stateling-$VERSION-godot.zip" . addons/stateling
    cp csharp/unity/*.tgz csharp/nuget/*.nupkg bundles
    printf 'wrote %s\n' bundles/*
}

[ "$1" = bundles ] || choose_platform "$2"
case $1 in
plugins) build stateling-plugin-scxml -DSTATELING_UNITY=ON ;;
command) build_with_editor stateling-command ;;
addon)
    build_with_editor stateling-addon -DSTATELING_GODOT=ON -DSTATELING_GODOT_ADDON="$top/addons/stateling" \
        -DSTATELING_GODOT_INCLUDE="$top/godot-include"
    ;;
bundles) bundles ;;
*) fail "no step '$1'" ;;
esac
