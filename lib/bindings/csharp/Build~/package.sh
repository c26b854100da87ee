#!/bin/sh
# The steps of `make unity-package` and `make nuget`. They write to csharp/ in the build folder.
# lib/package.sh builds the native libraries. EXPAT_SOURCE is the folder of expat's source.
set -eu
srcdir=$(cd "${srcdir:?run this through make}" && pwd)
package=$srcdir/lib/bindings/csharp
out=$PWD/csharp
plugins=$out/plugins

fail() {
    echo "$*" >&2
    exit 1
}

# inline_headers FILE FOLDER...: prints the file, with the headers from those folders copied into it.
# Unity moves source plug-ins to other folders, so each must need no other file.
inline_headers() {
    awk 'function put(path,    line, name, i, found) {
             while ((getline line <path) > 0) {
                 name = line
                 found = ""
                 if (sub(/^[ \t]*#[ \t]*include[ \t]*["<]/, "", name) && sub(/[">].*/, "", name))
                     for (i = 2; i < ARGC && !found; i++)
                         if (system("test -f \"" ARGV[i] "/" name "\"") == 0)
                             found = ARGV[i] "/" name
                 if (found) put(found); else print line
             }
             close(path)
         }
         BEGIN { put(ARGV[1]) }' "$@"
}

# Prints the sources that later versions of expat have besides its first three files. Of its ways to
# get random numbers, expat_config.h chooses two.
more_of_expat() {
    for file in "$EXPAT_SOURCE"/lib/*.c; do
        case ${file##*/} in
        random_rand_s.c) condition='defined(_WIN32)' ;;
        random_dev_urandom.c) condition='defined(XML_DEV_URANDOM)' ;;
        random_* | xmlparse.c | xmlrole.c | xmltok*) continue ;;
        *) condition=1 ;;
        esac
        printf '#if %s\n#include "%s"\n#endif\n' "$condition" "${file##*/}"
    done
}

# IL2CPP compiles C sources for the player's platform, and cannot run expat's own build.
expat_sources() {
    [ -f "$EXPAT_SOURCE/lib/xmlparse.c" ] || fail "EXPAT_SOURCE: no $EXPAT_SOURCE/lib/xmlparse.c"
    mkdir -p "$out/c/scxml"
    for name in xmlparse xmlrole xmltok; do
        { [ $name != xmlrole ] || more_of_expat; echo "#include \"$name.c\""; } >"$out/c/parts"
        inline_headers "$out/c/parts" "$srcdir/lib/bindings" "$EXPAT_SOURCE/lib" >"$out/c/$name.c"
        $CC -c -include "$srcdir/lib/bindings/expat_config.h" -o "$out/c/$name.o" "$out/c/$name.c"
    done
    inline_headers amalgamation/stateling-scxml.c amalgamation "$EXPAT_SOURCE/lib" >"$out/c/scxml.c"

    # A player may have another expat linked in, so ours gets names of its own.
    nm -gP --defined-only "$out"/c/*.o | awk 'NF > 1 { print "#define " $1 " sling_" $1 }' >"$out/c/names.h"
    for name in xmlparse xmlrole xmltok scxml; do
        cat "$srcdir/lib/bindings/expat_config.h" "$out/c/names.h" "$out/c/$name.c" \
            >"$out/c/scxml/stateling-$name.c"
    done
}

sources() {
    rm -rf "$out/c"
    mkdir -p "$out/c"
    inline_headers amalgamation/stateling.c amalgamation >"$out/c/stateling.c"
    expat_sources
}

# take_plugins PLATFORM RUNTIME SUFFIX
take_plugins() {
    mkdir -p "$plugins/$2" "$plugins/expat"
    cp -f "packages/$1/plugins"/*."$3" "$plugins/$2"
    cat "$EXPAT_SOURCE/COPYING" >"$plugins/expat/COPYING"
}

linux() {
    case $($CC -dumpmachine) in
    x86_64*linux*) take_plugins linux linux-x64 so ;;
    *) fail 'these packages are made on x86-64 Linux; elsewhere, build with CMake and STATELING_UNITY=ON' ;;
    esac
}

windows() {
    take_plugins windows win-x64 dll
}

# msbuild VERB PROJECT ARGUMENT...
msbuild() {
    [ -n "$DOTNET" ] || fail 'this needs the .NET 8 SDK; install it and configure again, or set DOTNET'
    verb=$1 project=$package/Build~/$2.csproj
    shift 2
    "$DOTNET" "$verb" "$project" -c Release -v quiet -p:Version="$VERSION" \
        -p:ArtifactsPath="$out/artifacts" -p:Plugins="$plugins" "$@"
}

assemblies() {
    msbuild build Stateling.Scxml -clp:NoSummary
    mkdir -p "$out/dotnet"
    cp "$out"/artifacts/bin/Stateling.Scxml/release/*.dll "$out/dotnet"
}

nuget() {
    rm -rf "$out/nuget"
    msbuild pack Stateling.Runtime --no-build -o "$out/nuget"
    msbuild pack Stateling.Scxml --no-build -o "$out/nuget"
    report "$out"/nuget/*
}

report() {
    printf 'wrote %s\n' "$@"
}

# begin_package FOLDER KIND LIBRARY: what both of Unity's packages have.
begin_package() {
    stage=$out/stage/package
    rm -rf "$out/stage"
    mkdir -p "$stage"
    cp -R "$1"/Runtime* "$1"/package.json* "$1"/README.md* "$package/Build~/$2-metas"/* "$stage"
    chmod -R u+w "$stage"
    cp "$srcdir/LICENSE" "$stage/LICENSE.md"
    cp "$plugins/linux-x64/lib$3.so" "$plugins/win-x64/$3.dll" "$stage/Plugins"
}

# All pages, as they link to each other. Unity opens index.md.
add_manual() {
    mkdir "$1" "$1/examples"
    cp -R "$srcdir"/doc/*.md "$srcdir/doc/images" "$1"
    cp "$srcdir"/doc/examples/*.[ch] "$1/examples"
    cp "$srcdir/doc/csharp.md" "$1/index.md"
}

end_package() {
    tar -czf "$out/unity/$1-$VERSION.tgz" -C "$out/stage" --owner=0 --group=0 package
    rm -rf "$out/stage"
}

unity() {
    rm -rf "$out/unity"
    mkdir "$out/unity"
    begin_package "$package" core stateling
    cp "$out/c/stateling.c" "$stage/Plugins"
    cp -R "$package/Samples~" "$stage"
    add_manual "$stage/Documentation~"
    chmod -R u+w "$stage"
    # Only here: a copy of the folder has no C source, and so goes on importing a shared library.
    sed -i 's/^{$/&\n  "versionDefines": [{ "name": "org.stateling.stateling", "expression": "0.0.0", "define": "STATELING_C_SOURCE" }],/' \
        "$stage/Runtime/Stateling.Runtime.asmdef"
    end_package org.stateling.stateling

    begin_package "$package/Scxml~" scxml stateling-scxml
    cp "$out"/c/scxml/*.c "$stage/Plugins"
    { printf '# expat\n\nThe plug-ins of this package contain expat, under this licence.\n\n' &&
        cat "$plugins/expat/COPYING"; } >"$stage/Third Party Notices.md"
    end_package org.stateling.scxml
    report "$out"/unity/*
}

case $1 in
sources | assemblies | unity | nuget) "$1" ;;
csharp-linux | csharp-windows) "${1#csharp-}" ;;
*) fail "no step '$1'" ;;
esac
