#!/bin/sh
# Times the binding and plain classes in one process, on each runtime.
# usage: run_bench.sh NATIVE_LIBRARY
# shellcheck source=tests/csharp/runtimes.sh
. "$srcdir/tests/csharp/runtimes.sh"

cp "$1" "$work"
binding=$srcdir/lib/bindings/csharp/Runtime
set -- "$here"/bench/*.cs "$binding"/*.cs "$binding"/Interop/*.cs

compile mono "$work/mono.exe" "$@"
[ -z "$DOTNET" ] || compile "$DOTNET" "$work/dotnet.exe" "$@"
for each in $runtimes; do
    printf '\n%s\n' "$(name_of "$each")"
    if [ "$each" = mono ]; then
        LD_LIBRARY_PATH=$work "$MONO" "$work/mono.exe"
    else
        run "$each" "$work/dotnet.exe"
    fi
done
