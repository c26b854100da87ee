#!/bin/sh
# What the platformer says when it cannot or should not play. It runs in the build folder.
set -eu

# expect STATUS TEXT [ARGUMENT...]
expect() {
    wanted=$1 text=$2 status=0
    shift 2
    said=$(SDL_VIDEODRIVER=no-such-driver doc/examples/platformer/platformer "$@" 2>&1) || status=$?
    case $status,$said in
    "$wanted",*"$text"*) ;;
    *)
        printf 'platformer %s: wanted status %s and "%s", but got %s and:\n%s\n' \
            "$*" "$wanted" "$text" "$status" "$said" >&2
        exit 1
        ;;
    esac
}

expect 1 'there is no display to play on; ./bootstrap demo'
expect 0 'hold R' --help
expect 2 'usage: platformer' --fly
expect 2 'usage: platformer' --record
expect 2 'usage: platformer' --record hero.rec --reload
