#!/bin/sh
# Writes the folder that a Godot project needs. Each library holds the engine, the SCXML loader and
# expat, so a player's machine needs nothing else. It runs in the build folder, through make.
# usage: addon.sh FOLDER
set -eu
: "${srcdir:?run this through make}"
addon=$1
expat=${EXPAT_SOURCE:-godot-expat/expat}
source=$(cd "$srcdir" && pwd)
binding=$source/lib/bindings/godot
objects=godot-objects
mingw=x86_64-w64-mingw32-gcc

find_expat() {
    [ -n "${EXPAT_SOURCE:-}" ] || "$binding/fetch.sh" expat godot-expat || :
    [ -f "$expat/lib/xmlparse.c" ] || {
        echo 'This needs the source of expat: make godot-addon EXPAT_SOURCE=FOLDER' >&2
        exit 1
    }
    expat=$(cd "$expat" && pwd)
}

# compile FLAG...: compiles the sources that standard input lists.
compile() {
    # shellcheck disable=SC2086 # lists of words
    (cd "$objects" && xargs -P "${JOBS:-2}" -I FILE $compiler $CFLAGS $pic -c FILE -I"$expat/lib" -DXML_STATIC "$@")
}

# build_library COMPILER NAME LINKER_FLAG...
build_library() {
    compiler=$1 name=$2
    shift 2
    echo "  LIBRARY  $addon/$name"
    case $name in *.so) pic=-fPIC ;; *) pic= ;; esac
    rm -rf "$objects" && mkdir "$objects"
    printf '%s\n' "$expat/lib/xmlparse.c" "$expat/lib/xmlrole.c" "$expat/lib/xmltok.c" |
        compile -w -I"$source/lib/bindings"
    # shellcheck disable=SC2086 # a list of words
    find "$PWD/amalgamation" "$binding" -name '*.c' |
        compile -std=c99 $WARNING_CFLAGS -I"$source/include" -isystem "$PWD/godot-include"
    # Only the function that Godot enters by is exported, so other copies of these cannot clash.
    echo '{ global: stateling_godot_init; local: *; };' >"$objects/exports.map"
    printf 'EXPORTS\nstateling_godot_init\n' >"$objects/exports.def"
    # shellcheck disable=SC2086 # lists of words
    $compiler $CFLAGS -shared -s -o "$addon/$name" "$objects"/*.o "$@"
    rm -rf "$objects"
    platform=${name#stateling.}
    echo "${platform%.*} = \"$name\"" >>"$addon/stateling.gdextension"
}

find_expat
mkdir -p "$addon"
cp -Rf "$binding/addon/." "$source/LICENSE" "$addon"
chmod -R u+w "$addon"
cp -f "$expat/COPYING" "$addon/LICENSE.expat"
build_library "$CC" "stateling.linux.$(uname -m | sed s/aarch64/arm64/).so" \
    -Wl,--version-script=$objects/exports.map -Wl,--no-undefined
if command -v $mingw >/dev/null; then
    build_library $mingw stateling.windows.x86_64.dll -static $objects/exports.def
else
    echo "No library for Windows: install $mingw (Debian: gcc-mingw-w64-x86-64) to get one." >&2
fi
