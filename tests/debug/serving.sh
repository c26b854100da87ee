#!/bin/sh
# stateling edit and debug: their arguments, and who gets what from the server.
# shellcheck source=tests/debug/common.sh
. "$srcdir/tests/debug/common.sh"

echo '<state id="a"><transition event="go" target="b"/></state><state id="b"/>' | chart

test_bad_arguments_are_explained() {
    gives 2 debug
    has err 'debug needs an SCXML file or a recording'
    gives 2 debug one two
    has err 'debug takes one file'
    for port in '' web -1 65536; do
        gives 2 debug --port "$port" chart.scxml
        has err 'give a number up to 65535'
    done
    gives 2 debug chart.scxml --port
    has err '--port needs a value'
    gives 2 run --no-open chart.scxml
    has err '--no-open belongs to edit and debug'
    gives 2 check --port 80 chart.scxml
    has err '--port belongs to edit and debug'
    gives 2 debug --state a chart.scxml
    has err '--state belongs to draw'
}

test_a_file_that_can_never_be_read_is_explained() {
    for command in edit debug; do
        gives 1 "$command" --no-open absent/file
        has err 'absent/file: error: cannot read the file: No such file'
        gives 1 "$command" --no-open .
        has err 'Is a directory'
    done
}

# The address without its secret.
site() {
    echo "${address%/*/}"
}

test_a_busy_port_is_explained() {
    start --no-open chart.scxml
    port=$(site | sed 's,.*:,,')
    gives 1 debug --no-open --port "$port" chart.scxml
    has err "cannot listen on port $port: Address already in use; give another --port"
    start --no-open --port "$port" chart.scxml
    has printed "http://127.0.0.1:$port/"
}

test_a_file_gets_the_same_port_again_but_another_secret() {
    start --no-open chart.scxml
    old=$address
    start --no-open ./chart.scxml
    [ "$(site)" = "${old%/*/}" ] || fail "$old became $address"
    address=$old
    has_code 403 api/status
}

test_nothing_is_served_without_the_secret() {
    start --no-open chart.scxml
    whole=$address
    for address in "$(site)/" "${whole%?/}/" "${whole%?/}x/" "${whole%/}"; do
        has_code 403 ''
        has_code 403 api/status
        has_code 403 api/steps --data '{"steps": "go"}'
    done
    address=$whole
    answers status '.player.steps == []'
}

test_the_browser_gets_an_address_that_works_once() {
    # shellcheck disable=SC2016 # for the script to expand
    printf '#!/bin/sh\necho "$1" >opening && mv opening opened\n' >browser
    chmod +x browser
    export BROWSER="$PWD/browser"
    start chart.scxml
    eventually test -f opened
    secret=${address#"$(site)"}
    address=$(cat opened)
    has_code 303 '' --dump-header headers
    has headers "Location: $secret"
    has_code 403 ''

    BROWSER=$PWD/absent
    start chart.scxml
    has_code 200 api/status
    has err 'cannot start a browser; open the address yourself'
}

test_the_page_is_served_and_nothing_else_is() {
    start --no-open chart.scxml
    fetch '' --compressed --dump-header headers
    if grep -q 'has no page' err; then
        has out 'npm ci --prefix lib/command/debug'
    else
        is out <"$srcdir/lib/command/debug/page/index.html"
        has_code 200 LICENSES.txt --compressed
        has out elkjs
    fi
    has headers "Content-Security-Policy: default-src 'self'"
    for other in chart.scxml ../chart.scxml "$PWD/chart.scxml" api/ api/chart?id=99 api/steps; do
        has_code 404 "$other"
    done
    has_code 404 api/nothing --data '{"steps": "go"}'
    has_code 404 api/steps --data '{}'
    has_code 400 api/steps --data go
    has_code 405 '' --request DELETE
}

test_other_sites_are_refused() {
    start --no-open chart.scxml
    has_code 200 api/status --header "Origin: $(site)"
    has_code 200 api/status --header 'Host: localhost:9' --header 'Origin: http://localhost:9'
    for header in 'Host: game.example' 'Host: localhost.example' 'Host: a.example' 'Origin: null' \
        'Origin: http://game.example' 'Origin: http://127.0.0.1:9'; do
        has_code 403 '' --header "$header"
        has_code 403 api/steps --header "$header" --data '{"steps": "go"}'
    done
    has_code 403 '' --http1.0 --header 'Host:'
    answers status '.player.steps == []'
}

test_too_much_at_once_is_refused() {
    start --no-open chart.scxml
    dd if=/dev/zero of=large bs=1048576 count=0 seek=129 2>/dev/null
    has_code 400 api/draft --request POST --upload-file large
    has out 'at most 128 MiB'
    stop
}

run_tests debug/serving.sh
