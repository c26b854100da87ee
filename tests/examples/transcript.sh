#!/bin/sh
# Usage: transcript.sh FILE, in the build folder. To test a transcript, add it to TESTS.
#
# A line that starts with "$ " is a command, run with the examples on the PATH. What it prints, on
# both streams, must be the lines that follow; "[exit N]" stands for a status other than 0.
set -eu

PATH=$(pwd)/doc/examples:$PATH

replay() {
    sed -n 's/^\$ //p' "$1" | while IFS= read -r command; do
        printf '$ %s\n' "$command"
        sh -c "$command" </dev/null 2>&1 || echo "[exit $?]"
    done
}

if ! grep -q '^\$ ' "$1"; then
    echo "$1 has no command to run" >&2
    exit 1
fi
replay "$1" | tr -d '\r' | diff -u "$1" -
