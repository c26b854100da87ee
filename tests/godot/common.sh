# shellcheck shell=sh
# For the scripts that run Godot. They run in the build folder, with $GODOT and $srcdir set.
set -eu
srcdir=${srcdir:?run this through make}

work=$PWD/godot-work
project=$work/project
platform=linux.$(uname -m | sed s/aarch64/arm64/)
leaks='leaked|still in use|Orphan|unclaimed'
# Godot keeps its settings and user:// in these.
export XDG_CONFIG_HOME="$work/home" XDG_DATA_HOME="$work/home" XDG_CACHE_HOME="$work/home"

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

[ -n "${GODOT:-}" ] || fail 'this needs Godot 4: configure with GODOT=PATH'

# make_project LIBRARY: the sample, with the tests, the manual's examples and that extension.
make_project() {
    rm -rf "$work"
    mkdir -p "$project/addons/stateling" "$project/tests" "$project/manual" "$work/home"
    cp "$srcdir"/doc/examples/godot/*.* "$srcdir/tests/godot/export_presets.cfg" "$project"
    cp "$srcdir"/tests/godot/*.gd "$project/tests"
    cp -R "$srcdir/lib/bindings/godot/addon/." "$project/addons/stateling"
    chmod -R u+w "$project"
    cp "$1" "$project/addons/stateling/stateling.$platform.so"
    echo "$platform = \"stateling.$platform.so\"" >>"$project/addons/stateling/stateling.gdextension"
    top=$(cd "$srcdir" && pwd)
    for page in "$top/README.md" "$top/doc/godot.md"; do
        (cd "$project/manual" && awk -f "$top/tests/examples/extract.awk" "$page" "$page")
    done
    # The editor would write this. But Godot 4.6 crashes as it exits, if it has found an extension
    # in a run without a window.
    mkdir -p "$project/.godot"
    echo res://addons/stateling/stateling.gdextension >"$project/.godot/extension_list.cfg"
}

# godot NAME ARGUMENT...: the tests log errors on purpose, so the log is shown only on a failure.
godot() {
    log=$work/$1.log
    shift
    timeout 600 "$GODOT" --headless "$@" >"$log" 2>&1 || {
        grep '^FAIL' "$log" >&2 || tail -n 40 "$log" >&2
        fail "see $log"
    }
    ! grep -E "$leaks" "$log" >&2 || fail "a leak; see $log"
}

run_tests() {
    name=$1
    shift
    godot "$name" --verbose --fixed-fps 60 --script res://tests/runner.gd "$@"
    echo "$name: $(grep 'passed, 0 failed' "$log")"
    grep -q 'passed, 0 failed' "$log" || fail "the tests did not finish; see $log"
}
