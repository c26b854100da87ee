#!/bin/sh
# A jump is buffered, and then on_ground turns true with no change of state.
set -eu

work=$(mktemp -d ./buffer-guard.XXXXXX)
trap 'rm -rf "$work"' EXIT

# ends_in STATE EDIT: where the chart ends, once this sed script has edited it.
ends_in() {
    sed "$2" "${srcdir:?}/tests/examples/buffer-guard.scxml" >"$work/chart.scxml"
    ./stateling run --brief "$work/chart.scxml" press @50ms on_ground=true @600ms >"$work/said"
    if test "$(tail -n 1 "$work/said" | tr -d '\r')" != "config $1"; then
        echo "with the edit '$2', the chart did not end in $1:"
        cat "$work/said"
        exit 1
    fi
}

# A guard is asked again, as a condition is.
ends_in Jump ''
ends_in Jump 's|<state id="Fall">|<datamodel><data id="on_ground" expr="false"/></datamodel>&|'
ends_in Jump 's|version="1.0"|& sling:retry="true"|'
