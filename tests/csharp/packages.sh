#!/bin/sh
# The packages for Unity and NuGet are whole, and a program outside the tree runs on each.
# Unity itself is not run.
# usage: packages.sh VERSION
# shellcheck source=tests/csharp/runtimes.sh
. "$srcdir/tests/csharp/runtimes.sh"
need jq:jq x86_64-w64-mingw32-objdump:gcc-mingw-w64-x86-64
export LC_ALL=C
unset LD_LIBRARY_PATH
version=$1
door=$here/programs/Door.cs
cd "$work"

for name in stateling scxml; do
    tarball=$build/csharp/unity/org.stateling.$name-$version.tgz
    [ -f "$tarball" ] || fail "no $tarball; set EXPAT_SOURCE"
    tar -xzf "$tarball"
    mv package "$name"
done

# expect_door COMMAND...
expect_door() {
    quietly "$@"
    [ "$(cat log)" = 'creak Open' ] || fail "$* printed $(cat log)"
}

assets_have_metas() {
    find stateling scxml -mindepth 1 -name '*~' -prune -o ! -name '*.meta' -print | sed 's/$/.meta/' |
        sort >wanted
    find stateling scxml -name '*~' -prune -o -name '*.meta' -print | sort | diff wanted - >&2 ||
        fail 'these lack a .meta (<), or their asset (>); see lib/bindings/csharp/Build~/add_metas.sh'
    find stateling scxml -name '*.meta' -exec grep -h '^guid: [0-9a-f]\{32\}$' {} + | sort -u >guids
    [ "$(wc -l <guids)" = "$(find stateling scxml -name '*.meta' | wc -l)" ] || fail 'a GUID is not unique'
    quietly jq -e . ./*/package.json scxml/Runtime/*.asmdef
    quietly jq -e '.versionDefines[0].define == "STATELING_C_SOURCE"' stateling/Runtime/*.asmdef
    quietly ls "stateling/$(jq -r '.samples[0].path' stateling/package.json)" ./*/LICENSE.md
    quietly grep 'Expat maintainers' 'scxml/Third Party Notices.md'
    quietly ls stateling/Documentation~/index.md stateling/Documentation~/unity.md
    pass "Unity's packages have a .meta for each asset, their licences, the manual and the sample"
}

plugins_need_only_the_system() {
    needed=$({
        objdump -p ./*/Plugins/*.so | sed -n 's/ *NEEDED *//p'
        x86_64-w64-mingw32-objdump -p ./*/Plugins/*.dll | sed -n 's/.*DLL Name: //p'
    } | sort -u | xargs)
    [ "$needed" = 'KERNEL32.dll libc.so.6 libm.so.6 libstateling.so msvcrt.dll stateling.dll' ] ||
        fail "the plug-ins need $needed"
    for name in stateling scxml; do
        x86_64-w64-mingw32-objdump -p "$name"/Plugins/*.dll >exports
        for import in $(imports_of "$name"); do
            grep -q " $import\$" exports || fail "the DLL lacks $import"
        done
    done
    pass 'the plug-ins need nothing but the system, and the DLLs export what C# imports'
}

imports_of() {
    cat "$1"/Runtime/Native*.cs "$1"/Runtime/*/Native.cs 2>/dev/null |
        sed -n 's/.* extern .* \(sling_[a-z_]*\)(.*/\1/p'
}

# compile_player ARGUMENT...
compile_player() {
    compile mono player.exe "$@" "$door" stateling/Runtime/*.cs stateling/Runtime/Interop/*.cs \
        scxml/Runtime/*.cs
}

mono_runs_the_plugins() {
    compile_player
    expect_door env LD_LIBRARY_PATH=stateling/Plugins:scxml/Plugins "$MONO" player.exe
    pass 'Mono runs the sources of the packages on their plug-ins'
}

# IL2CPP links every import, used or not. Mono looks for __Internal in its own process.
# shellcheck disable=SC2086,SC2046 # lists of words
c_sources_link_as_for_il2cpp() {
    quietly $CC -c -fPIC ./*/Plugins/*.c
    quietly $CC -shared -Wl,--no-undefined -o core.so stateling.o \
        $(imports_of stateling | sed 's/^/-Wl,--require-defined=/') -lm
    quietly $CC -shared -Wl,--no-undefined -o player.so ./*.o -lm
    ! nm -gP --defined-only ./*.o | grep -v '^sli\|:$' >&2 || fail 'those names could clash in a player'
    compile_player -define:'ENABLE_IL2CPP;STATELING_C_SOURCE'
    expect_door env LD_PRELOAD="$work/player.so" "$MONO" player.exe
    pass 'the C sources link without expat and with it, and serve __Internal'
}

# CMake has built these as the manual says to for another platform.
self_built_libraries_load_beside_a_program() {
    mkdir beside
    cp "$build"/csharp/plugins/linux-x64/*.so "$(assemblies_for "$DOTNET")"/Stateling.*.dll beside
    compile "$DOTNET" beside/Door.exe -reference:beside/Stateling.Runtime.dll \
        -reference:beside/Stateling.Scxml.dll "$door"
    expect_door run "$DOTNET" beside/Door.exe
    pass 'the libraries load from the folder of a .NET program'
}

a_project_installs_from_a_folder() {
    mkdir project
    cp "$door" project
    cat >project/project.csproj <<END
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net\$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <Nullable>enable</Nullable>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
  <ItemGroup>
    <PackageReference Include="Stateling.Scxml" Version="$version" />
  </ItemGroup>
</Project>
END
    quietly env NUGET_PACKAGES="$work/packages" "$DOTNET" build project -o project/out \
        --source "$build/csharp/nuget"
    expect_door "$DOTNET" project/out/project.dll
    quietly ls project/out/runtimes/win-x64/native/stateling.dll \
        project/out/runtimes/win-x64/native/stateling-scxml.dll packages/stateling.scxml/*/licenses/expat/*
    pass 'a project outside the tree installs the NuGet packages from a folder, and runs'
}

assets_have_metas
plugins_need_only_the_system
mono_runs_the_plugins
c_sources_link_as_for_il2cpp
self_built_libraries_load_beside_a_program
a_project_installs_from_a_folder
