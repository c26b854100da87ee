#!/bin/sh
# The latest release's manual and sample compile against today's binding, and pass that release's
# tests of them. Its sources come from git.
# shellcheck source=tests/csharp/runtimes.sh
. "$srcdir/tests/csharp/runtimes.sh"
need git:git
export LD_LIBRARY_PATH="$build/.libs" LC_ALL=C.UTF-8
release=2c8d9d4

cd "$work"
quietly git -C "$srcdir" archive -o "$work/release.tar" $release README.md doc tests/csharp \
    'lib/bindings/csharp/Samples~'
tar -xf release.tar
code_of README.md >Readme.cs
code_of doc/csharp.md >Manual.cs
code_of doc/unity.md >Guide.cs
cd tests/csharp

for each in $runtimes; do
    cp "$(assemblies_for "$each")"/Stateling.*.dll .
    compile "$each" Tests.exe -reference:Stateling.Runtime.dll -reference:Stateling.Scxml.dll \
        Runner.cs Expect.cs Fixture.cs UnityEngine.cs ManualTests.cs GuideTests.cs "$work"/*.cs \
        -nowarn:649 "$work"/lib/bindings/csharp/Samples~/*/*.cs
    (srcdir=$work && quietly run "$each" Tests.exe)
    pass "$(name_of "$each"): the manual and the sample of release $release work"
done
