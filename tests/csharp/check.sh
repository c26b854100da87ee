#!/bin/sh
# Runs the C# tests on each runtime. An argument picks the tests whose names have it.
# shellcheck source=tests/csharp/runtimes.sh
. "$srcdir/tests/csharp/runtimes.sh"
package=$srcdir/lib/bindings/csharp
export LD_LIBRARY_PATH="$build/.libs" LC_ALL=C.UTF-8
[ -f .libs/libstateling-scxml.so ] || fail 'C# needs the shared libraries: build them, with expat'

cd "$work"
"$build/tests/csharp/timeline" >csharp-timeline.txt
code_of "$srcdir/README.md" >Readme.cs
code_of "$srcdir/doc/csharp.md" >Manual.cs
code_of "$srcdir/doc/unity.md" >Guide.cs

# Makes a folder with the programs for one compiler.
build_for() {
    mkdir "$2"
    cp "$(assemblies_for "$1")"/Stateling.*.dll "$2"
    set -- "$1" "$2" -reference:"$2/Stateling.Runtime.dll"
    compile "$1" "$2/Tests.exe" "$3" -reference:"$2/Stateling.Scxml.dll" -debug \
        "$here"/*.cs Readme.cs Manual.cs Guide.cs "$package"/Samples~/*/*.cs
    for program in Saves CrowdSaves; do
        compile "$1" "$2/$program.exe" "$3" "$here/programs/$program.cs"
    done
    (compile "$1" Async.dll "$3" "$here/programs/Async.cs") 2>&1 |
        sed -n 's/.*Async.cs(\([0-9]*\),.*error CS0619.*RunTask.*/\1/p' | sort -nu >refused
    grep -n '// refused' "$here/programs/Async.cs" | cut -d: -f1 | diff - refused >&2 ||
        fail 'the compiler does not refuse just the async callbacks'
}

folder_for() {
    if [ "$1" = mono ]; then echo mono; else echo dotnet; fi
}

# expect_save RUNTIME PROGRAM FILE: programs/Saves.cs reads back what it wrote.
expect_save() {
    quietly run "$1" "$2" read "$3"
    [ "$(cat "$work/log")" = '(7, 9) (1, (2, 3, 4)) 5 6 Calm' ] ||
        fail "$(name_of "$1") reads $3 as $(cat "$work/log")"
}

saves_go_from_each_runtime_to_every_other() {
    for writer in $runtimes; do
        quietly run "$writer" "$(folder_for "$writer")/Saves.exe" write next.save
        [ -f first.save ] || cp next.save first.save
        cmp first.save next.save >&2 || fail "$(name_of "$writer") writes another save"
        expect_save "$writer" "$(folder_for "$writer")/Saves.exe" first.save
    done
    pass 'each runtime writes the same save, and reads it'
}

a_struct_whose_fields_traded_places_is_not_misread() {
    compile mono mono/Edited.exe -reference:mono/Stateling.Runtime.dll -define:EDITED "$here/programs/Saves.cs"
    if run mono mono/Edited.exe read first.save >log 2>&1 || ! grep -q 'not a Blow.*declare it' log; then
        fail "the edited program says: $(cat log)"
    fi
    pass 'a struct whose fields have traded places is not misread'
}

# Release 1.0.0 saved a tuple as its runtime laid it out, so that release has a save for each.
saves_of_releases_load() {
    for reader in $runtimes; do
        folder=$(folder_for "$reader")
        expect_save "$reader" "$folder/Saves.exe" "$here/saves/1.0.0-$folder.save"
        expect_save "$reader" "$folder/Saves.exe" "$here/saves/1.1.0.save"
        quietly run "$reader" "$folder/CrowdSaves.exe" read "$here/saves/1.1.0-crowd.save"
        [ "$(cat log)" = '0 Angry 93 2.5 True sword; 2 Calm 60 0 False axe;' ] ||
            fail "$(name_of "$reader") reads the crowd as $(cat log)"
    done
    pass 'each runtime reads what releases 1.0.0 and 1.1.0 saved'
}

a_missing_library_is_explained() {
    for each in $runtimes; do
        if (unset LD_LIBRARY_PATH && run "$each" "$(folder_for "$each")/Saves.exe" write none) >log 2>&1 ||
            ! grep -q 'cannot load its native library.*build it' log; then
            fail "without the library, $(name_of "$each") says: $(cat log)"
        fi
    done
    pass 'a missing native library is explained'
}

# imports_from LIBRARY SYMBOLS
imports_from() {
    compile mono Player.dll -define:"$2" "$package"/Runtime/Interop/Native.cs \
        "$package"/Runtime/Interop/Structs.cs "$package"/Scxml~/Runtime/NativeScxml.cs
    names=$(tr '\0' '\n' <Player.dll | grep -ax '__Internal\|stateling\|stateling-scxml' | sort | xargs)
    [ "$names" = "$1" ] || fail "with $2, the imports are from: $names"
}

players_import_from_the_right_place() {
    for symbols in UNITY_IOS UNITY_WEBGL UNITY_SWITCH 'ENABLE_IL2CPP;STATELING_C_SOURCE'; do
        imports_from __Internal "$symbols"
    done
    for symbols in 'UNITY_EDITOR;UNITY_IOS' STATELING_C_SOURCE ENABLE_IL2CPP; do
        imports_from 'stateling stateling-scxml' "$symbols"
    done
    pass "each of Unity's players imports from the right place"
}

# As in a project that adds the sources to its own.
sources_have_no_nullable_warnings() {
    compile "$DOTNET" Nullable.dll -nullable:enable -warn:9999 "$package"/Runtime/*.cs \
        "$package"/Runtime/Interop/*.cs "$package"/Scxml~/Runtime/*.cs
    pass 'the sources compile for .NET with nullable references, without a warning'
}

# The binding's own project has the same rules. The benchmark is here so that it keeps compiling.
tests_pass_the_analyzers() {
    analyzers=$(sdk_folder)/Sdks/Microsoft.NET.Sdk/analyzers
    set -- -reference:dotnet/Stateling.Runtime.dll -reference:dotnet/Stateling.Scxml.dll \
        -analyzer:"$analyzers/Microsoft.CodeAnalysis.NetAnalyzers.dll" \
        -analyzer:"$analyzers/Microsoft.CodeAnalysis.CSharp.NetAnalyzers.dll" \
        -analyzerconfig:"$analyzers/build/config/analysislevel_8_recommended.globalconfig" \
        -analyzerconfig:"$here/tests.globalconfig"
    compile "$DOTNET" Analyzed.dll "$@" "$here"/*.cs Readme.cs Manual.cs Guide.cs \
        "$package"/Samples~/*/*.cs "$here"/bench/*.cs
    for program in Door Saves CrowdSaves; do
        compile "$DOTNET" Analyzed.dll "$@" "$here/programs/$program.cs"
    done
    pass "the tests, the sample and the manual's code pass the analyzers"
}

build_for mono mono
[ -z "$DOTNET" ] || build_for "$DOTNET" dotnet
for each in $runtimes; do
    printf '%s: ' "$(name_of "$each")"
    run "$each" "$(folder_for "$each")/Tests.exe" "$@"
done
saves_go_from_each_runtime_to_every_other
a_struct_whose_fields_traded_places_is_not_misread
saves_of_releases_load
a_missing_library_is_explained
players_import_from_the_right_place

if [ -n "$DOTNET" ]; then
    sources_have_no_nullable_warnings
    tests_pass_the_analyzers
else
    echo 'skipped: .NET, as configure found no dotnet'
fi
