# shellcheck shell=sh
# Shared by the tests of the debugger's server, which need no browser.
game=$PWD/doc/examples/stuck
oddities=$PWD/tests/debug/oddities
# shellcheck source=tests/command/common.sh
. "$srcdir/tests/command/common.sh"
need curl
need jq

server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT
: >out
: >err

# eventually COMMAND...: tries it for up to a minute.
eventually() {
    tries=0
    until "$@"; do
        tries=$((tries + 1))
        [ "$tries" -lt 1200 ] || fail "never came true: $*"
        sleep 0.05
    done
}

stop() {
    [ -n "$server" ] || return 0
    stopped=$server
    server=
    kill "$stopped"
    wait "$stopped" || fail "the server ended with status $?"
}

has_started() {
    grep -q 'http://' printed && return
    kill -0 "$server" || fail 'the server did not start'
    false
}

# start ARGUMENT...: runs the debugger in place of the last one, and sets $address.
start() {
    stop
    : >printed
    "$stateling" "${subcommand:-debug}" "$@" >printed 2>err &
    server=$!
    eventually has_started
    address=$(sed 's,.* \(http://[^ ]*\) .*,\1,' printed)
}

# fetch PATH [CURL_OPTION...]: leaves the body in out, and the HTTP status in $code.
fetch() {
    path=$1
    shift
    code=$(curl --silent --noproxy '*' --path-as-is --max-time 60 --output out \
        --write-out '%{http_code}' "$@" "$address$path") || fail "cannot fetch $path"
}

# has_code CODE PATH [CURL_OPTION...]
has_code() {
    wanted=$1
    shift
    fetch "$@"
    [ "$code" = "$wanted" ] || fail "HTTP status $code, not $wanted, for: $*"
}

# holds QUESTION FILTER: whether jq's filter is true of the answer.
holds() {
    has_code 200 "api/$1"
    jq --exit-status "$2" out >/dev/null
}

answers() {
    holds "$@" || fail "not true of $1: $2"
}

# says QUESTION FILTER: the filter's lines must be those on standard input.
says() {
    has_code 200 "api/$1"
    jq --raw-output "$2" out >lines
    is lines
}

# post COMMAND [JQ_ARGUMENT...] FILTER: sends the JSON that jq makes.
post() {
    command=$1
    shift
    jq --null-input "$@" >body
    has_code 200 "api/$command" --data-binary @body
}

# take STEPS [COMMAND]
take() {
    # shellcheck disable=SC2016 # a variable of jq
    post "${2:-steps}" --arg steps "$1" '{$steps}'
}

has_problem() {
    has_code 200 api/status
    jq --raw-output '.problems[], .player.findings[]' out >problems
    has problems "$1"
}

is_in() {
    answers 'moment?time=1e9' ".characters[0].leaves == \"$1\""
}

# show_recording FILE: starts the debugger, and waits until it has read the file.
show_recording() {
    start --no-open "$1"
    eventually holds status '.recording.percentRead == 100'
}

record_game() {
    "$game" "$srcdir/doc/examples/stuck.scxml" "$@" >played
}

record_oddities() {
    "$oddities" "$@"
}
