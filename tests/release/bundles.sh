#!/bin/sh
# The downloads are whole, and each command works alone, in a folder whose name is not ASCII. The one
# for Windows runs under Wine.
# usage: bundles.sh VERSION
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"
need cmake:cmake curl:curl jq:jq wine:wine wineserver:wine64
bundles=$PWD/bundles
name=stateling-$1
folder='我的 游戏'

# Without Mono and Gecko, which Wine would offer to download.
export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
server=
trap '[ -z "$server" ] || kill "$server"; wineserver --kill || true; rm -rf "$work"' EXIT

# unpack ARCHIVE FOLDER: and goes there.
unpack() {
    mkdir -p "$work/$2"
    cd "$work/$2"
    quietly cmake -E tar xf "$bundles/$1"
}

# has FILE TEXT...
has() {
    file=$1
    shift
    for text; do
        grep -qF "$text" "$file" || fail "$file lacks: $text"
    done
}

has_the_commands_licenses() {
    has "$1" "$(sed -n '/^Copyright/p' "$srcdir/LICENSE")" 'Expat maintainers' 'Petri Lehtinen' \
        'If you use MHD' elkjs preact
}

# needs_only OBJDUMP PROGRAM PATTERN
needs_only() {
    ! "$1" -p "$2" | sed -n 's/^[[:space:]]*\(NEEDED\|DLL Name:\) *//p' | grep -viE "^($3)" >&2 ||
        fail "$2 needs these libraries"
}

ask() {
    question=$1
    shift
    curl --silent --fail --compressed --noproxy '*' --max-time 60 "$@" "$address$question" ||
        fail "no answer to $question"
}

# start_editor COMMAND...: sets $address.
start_editor() {
    "$@" edit --no-open "$folder/英雄.scxml" >printed 2>&1 &
    server=$!
    for _ in $(seq 600); do
        address=$(sed -n 's,.* \(http://[^ ]*\) .*,\1,p' printed)
        [ -z "$address" ] || return 0
        sleep 0.1
    done
    fail "the editor did not start: $(cat printed)"
}

editor_saves() {
    start_editor "$@"
    ask '' >page
    has page '<script'
    ask main.js >script
    [ "$(wc -c <script)" -gt 100000 ] || fail "the page's script is not whole"
    path=$(ask api/status | jq -r '.player.files[0].path')
    ask api/file --get --data-urlencode "path=$path" |
        jq --arg path "$path" '{$path, hash, text: (.text + "<!-- 保存 -->\n")}' >body
    cat "$folder/英雄.scxml" - >wanted <<END
<!-- 保存 -->
END
    ask api/save --data-binary @body >answer
    cmp wanted "$folder/英雄.scxml" || fail "the save gave $(cat answer)"
    kill "$server"
    wait "$server" || true
    server=
}

# command_works COMMAND...
command_works() {
    cat "$srcdir/doc/examples/hero.scxml" >"$folder/英雄.scxml"
    cp "$srcdir/doc/examples/hero.scenario" "$folder/测试.scenario"
    cp "$srcdir/tests/release/cmake/fetched/hero.scxml" "$folder"
    quietly "$@" check "$folder/英雄.scxml"
    quietly "$@" test "$folder/英雄.scxml" "$folder/测试.scenario"
    has "$work/log" '1 of 1 scenario passed'
    ! "$@" check "$folder/没有.scxml" >"$work/log" 2>&1 || fail 'a missing file passed'
    has "$work/log" '没有.scxml'
    # The second run replaces the files of the first.
    for _ in 1 2; do
        quietly "$@" generate --user Hero --include hero_game.h -o "$folder/生成" "$folder/hero.scxml"
    done
    has "$folder/生成/hero.h" hero_build
    editor_saves "$@"
}

linux_command() {
    unpack "$name-linux-$(uname -m).tar.gz" "linux/$folder"
    has_the_commands_licenses LICENSES.txt
    needs_only objdump stateling 'lib[cm]\.so|ld-linux'
    cd ..
    command_works "$folder/stateling"
    pass 'the command for Linux checks, tests, generates and edits'
}

windows_command() {
    unpack "$name-windows-x86_64.zip" "windows/$folder"
    has_the_commands_licenses LICENSES.txt
    needs_only x86_64-w64-mingw32-objdump stateling.exe '(kernel32|msvcrt|shell32|ws2_32|advapi32)\.dll'
    cd ..
    quietly wine wineboot --init
    command_works wine "$folder/stateling.exe"
    cp "$folder/测试.scenario" .
    cp 测试.scenario second.scenario
    quietly wine "$folder/stateling.exe" test "$folder/英雄.scxml" '*.scenario'
    has "$work/log" '2 of 2 scenarios passed'
    diff -r "$work/linux/$folder/生成" "$folder/生成" >&2 || fail 'Windows generated other bytes'
    pass 'under Wine, so does the command for Windows'
}

single_files() {
    unpack "$name-single-file.zip" single
    awk -f "$srcdir/tests/examples/extract.awk" "$srcdir/doc/tutorial.md" "$srcdir/doc/tutorial.md"
    quietly cc -c stateling.c stateling-scxml.c
    quietly c++ -std=c++17 -I. -o hero hero.cpp stateling.o
    quietly ./hero
    quietly ls LICENSE
    pass "the single files run the tutorial's C++"

    game=$srcdir/tests/release/cmake/fetched
    generated=$work/linux/$folder/生成
    quietly c++ -x c++ -I. -I"$game" -DHERO_RELOADS -c -o generated.o "$generated/hero.c"
    quietly c++ -std=c++17 -I. -I"$generated" -o hero "$game/main.cpp" generated.o stateling.o \
        stateling-scxml.o -lexpat
    [ "$(./hero)" = '1 jump of 4 frames' ] || fail "the generated hero printed: $(./hero)"
    pass 'and a generated chart'
}

# tests/godot/addon.sh and tests/csharp/packages.sh run what these hold.
bindings() {
    unpack "$name-godot.zip" godot
    cd addons/stateling
    has stateling.gdextension stateling.linux. stateling.windows.x86_64.dll
    quietly ls LICENSE LICENSE.expat plugin.cfg stateling.windows.x86_64.dll bin/stateling.windows.x86_64.exe
    has_the_commands_licenses bin/LICENSES.windows.x86_64.txt
    quietly bin/stateling.linux.* --version
    cd "$bundles"
    quietly ls "org.stateling.stateling-$1.tgz" "org.stateling.scxml-$1.tgz" "Stateling.$1.nupkg" \
        "Stateling.Scxml.$1.nupkg"
    pass 'the Godot addon, and the packages for Unity and NuGet'
}

linux_command
windows_command
single_files
bindings "$1"
