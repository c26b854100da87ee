# shellcheck shell=sh
# Compiling and running C# programs, for the scripts here. A runtime is "mono", or a dotnet program.
# They read MCS, MONO, DOTNET (with an SDK) and DOTNET_RUNTIMES (further dotnet programs).
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"

here=$srcdir/tests/csharp
build=$PWD
# shellcheck disable=SC2034 # for the scripts that read this one
runtimes="mono${DOTNET:+ $DOTNET $DOTNET_RUNTIMES}"

name_of() {
    if [ "$1" = mono ]; then
        "$MONO" --version | sed -n '1s/.* version \([0-9]*\.[0-9]*\).*/Mono \1/p'
    else
        "$1" --list-runtimes | sed -n 's/^Microsoft.NETCore.App \([0-9]*\).*/.NET \1/p' | tail -n 1
    fi
}

sdk_folder() {
    "$DOTNET" --list-sdks | sed -n '$s/\(.*\) \[\(.*\)\]/\2\/\1/p'
}

# compile RUNTIME OUTPUT ARGUMENT...: an .exe is a program, and a .dll a library. For .NET it runs
# the SDK's compiler itself, which is seconds faster than a project.
compile() {
    runtime=$1 output=$2
    shift 2
    case $output in *.dll) set -- -target:library "$@" ;; esac
    set -- -out:"$output" -unsafe -optimize -warnaserror "$@"
    if [ "$runtime" = mono ]; then
        quietly "$MCS" -langversion:7.2 -warn:4 "$@"
        return
    fi
    sdk=$(sdk_folder)
    for library in "$sdk"/../../packs/Microsoft.NETCore.App.Ref/*/ref/net*/*.dll; do
        set -- -reference:"$library" "$@"
    done
    quietly "$DOTNET" "$sdk/Roslyn/bincore/csc.dll" -langversion:9 "$@"
}

# run RUNTIME PROGRAM ARGUMENT...
run() {
    runtime=$1
    shift
    if [ "$runtime" = mono ]; then
        "$MONO" --debug "$@"
    else
        "$runtime" exec --runtimeconfig "$here/newest.runtimeconfig.json" "$@"
    fi
}

# code_of PAGE: the page's blocks of C#, as one file.
code_of() {
    awk '/^```/ { code = $0 == "```csharp"; next } code' "$1"
}

# Where make has put today's assemblies for a runtime.
assemblies_for() {
    if [ "$1" = mono ]; then echo "$build"; else echo "$build/csharp/dotnet"; fi
}
