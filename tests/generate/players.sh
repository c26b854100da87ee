#!/bin/sh
# Usage: players.sh [FOLDER]
# Generated code plays as the engine does: for random charts and the examples, or for each chart
# under FOLDER that loads. STATELING_SEED and STATELING_CHARTS choose other random charts.
set -eu
build=$PWD
here=$(cd "${srcdir:?}/tests/generate" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
seed=${STATELING_SEED:-1}
count=0

# add FILE
add() {
    count=$((count + 1))
    name=chart$count
    mkdir "$work/$name"
    "$build/stateling" generate --user Hero --include game.h -o "$work/$name" "$1" 2>"$work/err" ||
        ! cat "$work/err" || exit 1
    stem=$(basename "$work/$name"/*.h .h)
    prefix=$(sed -n 's/^sling_chart \*\(.*\)_build(.*/\1/p' "$work/$name/$stem.h")
    awk -f "$here/game.awk" "$work/$name/$stem.h" "$work/$name/$stem.c" >"$work/game"
    mv "$work/game" "$work/$name/game.h"
    ln -s "$(cd "$(dirname "$1")" && pwd)" "$work/$name/folder"
    {
        sed -n 's/^#ifdef \(.*_RELOADS\)$/#define \1/p' "$work/$name/$stem.c"
        # Two files may have one name.
        for verb in build load step send; do
            echo "#define ${prefix}_$verb ${name}_$verb"
        done
        echo "#include \"$name/$stem.c\""
        echo "const player $name = {\"$name/folder/${1##*/}\", ${name}_build, ${name}_load,"
        echo "    ${name}_step, ${name}_send};"
    } >"$work/$name.c"
    echo "extern const player $name;" >>"$work/list.c"
    list="$list&$name, "
}

list=
echo '#include "players.h"' >"$work/list.c"
if [ $# -eq 0 ]; then
    while [ "$count" -lt "${STATELING_CHARTS:-24}" ]; do
        number=$((seed + count))
        "$build/tests/generate/print_chart" "$number" $((3 + number % 12)) >"$work/random$number.scxml"
        add "$work/random$number.scxml"
    done
fi
find -L "${1:-$srcdir/doc/examples}" -type f -name '*.scxml' | LC_ALL=C sort >"$work/files"
while IFS= read -r file; do
    if [ $# -eq 0 ] || "$build/stateling" check -- "$file" >/dev/null 2>&1; then
        add "$file"
    fi
done <"$work/files"
echo "const player *const players[] = {${list}NULL};" >>"$work/list.c"

cd "$work"
# shellcheck disable=SC2086 # CC and the flags are lists of words
{
    $CC $CFLAGS -O0 -g0 -Wall -Wextra -Wshadow -Wconversion -Werror -I"$here" \
        -I"$here/../../include" -c ./*.c
    "$build/libtool" --quiet --tag=CC --mode=link $CC $CFLAGS $LDFLAGS -no-install -o play ./*.o \
        "$build/tests/generate/libplay.la" "$build/libstateling-scxml.la" "$build/libstateling.la" -lm
}
./play "$seed"
