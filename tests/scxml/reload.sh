#!/bin/sh
# Edits a chart under the running reload example, and reads what the character does.
set -eu

work=$(mktemp -d)
chart=$work/hero.scxml
original=${srcdir:-.}/doc/examples/locomotion.scxml
pid=
trap '[ -z "$pid" ] || kill "$pid" 2>/dev/null; rm -rf "$work"' EXIT

fail() {
    cat "$work/log"
    echo "FAIL: $1"
    exit 1
}

# Waits for a line after the last one that was waited for. The limit only ends a hang.
read_lines=0
await() {
    tries=0
    until found=$(tail -n "+$((read_lines + 1))" "$work/log" | grep -n -m 1 -e "$1"); do
        tries=$((tries + 1))
        [ $tries -lt 600 ] || fail "never saw: $1"
        sleep 0.1
    done
    read_lines=$((read_lines + ${found%%:*}))
}

# Saves as a careful editor does, so that no half of a file is ever seen.
save() {
    sed "$1" "$original" >"$work/new"
    mv "$work/new" "$chart"
}

! doc/examples/reload "$chart" >"$work/log" 2>&1 || fail 'it ran without a file'
await 'hero.scxml: error: cannot read the file'

save ''
read_lines=0
: >"$work/log"
doc/examples/reload "$chart" >>"$work/log" 2>&1 &
pid=$!
await 'enter Run'

save 's/target="Run"/target="Rnu"/'
await 'hero.scxml:[0-9]*:[0-9]*: error: no state "Rnu"; did you mean "Run"?'
await 'keeping the old chart'
await 'enter Jump'

# The file's size stays the same. The character's clock goes on, so it has not started again.
save 's/"Run"/"Zip"/'
await '[0-9]\{4\} ms  \* reloaded'
await 'enter Zip'

# A part is watched too, even while it is missing.
save 's|<state id="Grounded"|<sling:part src="more.scxml"/>&|'
await 'error: cannot read the part'
echo '<scxml><state id="More"><transition event="never" target="Gone"/></state></scxml>' >"$work/new"
mv "$work/new" "$work/more.scxml"
await 'more.scxml:1:25: error: no state "Gone"'
echo '<scxml><state id="More"/></scxml>' >"$work/new"
mv "$work/new" "$work/more.scxml"
await 'reloaded'

save 's|<state id="Grounded"|<transition target="End"/><final id="End"/>&|'
await 'enter End'
wait "$pid" || fail 'it did not end well with the chart'
pid=
[ "$(grep -c 'reloaded' "$work/log")" -eq 3 ] || fail 'it reloaded a file that had not changed'
