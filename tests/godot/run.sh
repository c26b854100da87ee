#!/bin/sh
# Runs the tests in Godot, exports the sample, and runs its tests again from the pack.
# usage: run.sh LIBRARY [NAME_tests.gd...]
# shellcheck source=tests/godot/common.sh
. "$srcdir/tests/godot/common.sh"

make_project "$1"
shift
if [ $# -gt 0 ]; then
    run_tests project --path "$project" -- "$@"
    exit
fi

godot export --path "$project" --export-pack Pack "$work/game.pck"
! grep -E '^(SCRIPT )?ERROR' "$log" >&2 || fail "the editor logs errors; see $log"
run_tests project --path "$project"

tests/godot/print_recording <"$project/quest.rec" >"$work/recorded"
for line in '500 ms Alice: transition Town -> Road on leave' '500 ms Alice: gold = 5' \
    '2500 ms Alice: enter Town' '2500 ms Bob: enter Town' '3000 ms Bob: detached'; do
    grep -qx "$line" "$work/recorded" || fail "no '$line' in $work/recorded"
done

# The plugin, in an editor with a game connected to its debugger.
mkdir "$project/addons/stateling/bin"
printf '#!/bin/sh\nexec "%s/stateling" "$@"\n' "$PWD" >"$project/addons/stateling/bin/stateling.$platform"
for script in runner suite in_editor; do
    sed -i "1i @tool" "$project/tests/$script.gd"
done
# An editor that runs a script leaks parts of itself, even in an empty project.
(
    leaks='Leaked instance: (Stateling|GDScript)'
    run_tests editor --path "$project" --editor -- in_editor.gd
)

# A pack holds no native libraries: an export puts them beside it.
mkdir -p "$work/game/addons/stateling"
cp "$project"/addons/stateling/*.so "$work/game/addons/stateling"
cd "$work/game"
run_tests pack --main-pack "$work/game.pck" -- sample_tests.gd
