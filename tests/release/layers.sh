#!/bin/sh
# Each folder of lib/ includes and calls only the layers before it. Run it in the build folder,
# after `make`, with $srcdir set: it reads the calls from the objects that are there.
set -eu
: "${srcdir:?run this through make}"

# Folders that a comma joins are one layer, and do not use each other.
LAYERS='base chart expression engine build crowd machine snapshot,inspect recording'
# These use only base and the public API. A build may leave them out. The command's generator is
# not checked, as it prints the core's own tables.
CLIENTS='scxml command bindings'

lib=$(cd "$srcdir/lib" && pwd -P)

# Prints the folder, the file, and the folder of each header that it includes from elsewhere.
list_includes() {
    sed -nE 's,^ *# *include *["<](.*)/.*,\1,p' "$srcdir/$2" | while read -r path; do
        # As the compiler does, look beside the file first: a binding has folders of its own.
        used=$(cd "$srcdir/${2%/*}/$path" 2>/dev/null && pwd -P) || used=${path#lib/}
        used=${used#"$lib/"}
        used=${used%%/*}
        test -z "$used" || test ! -d "$lib/$used" || echo "$1 $2 includes $used"
    done
}

# Automake may put a target's name before an object's, and Libtool may put it in .libs.
list_symbols() {
    name=$(basename "$2" .c)
    object=$(find "$(dirname "$2")" -name "$name.o" -o -name "*stateling*-$name.o" 2>/dev/null |
        head -n 1)
    if test -z "$object" || ! symbols=$(${NM:-nm} -P -g "$object"); then
        echo "$1 $2 unread"
        return
    fi
    echo "$symbols" | awk -v place="$1 $2" 'NF { print place, $2 == "U" ? "calls" : "defines", $1 }'
}

list_uses() {
    (cd "$srcdir" && find lib -name '*.[ch]' ! -path 'lib/command/generate/*') | sort | while read -r file; do
        folder=$(echo "$file" | cut -d / -f 2)
        echo "$folder $file exists"
        list_includes "$folder" "$file"
        case $file in *.c) list_symbols "$folder" "$file" ;; esac
    done
}

list_uses | awk -v layers="$LAYERS" -v clients="$CLIENTS" '
    function fail(message) {
        print "FAIL: " message
        failed = 1
    }

    function may_use(folder, used) {
        if (used == folder || used == "base")
            return 1
        return folder in depth && used in depth && depth[used] < depth[folder]
    }

    BEGIN {
        for (i = split(layers, layer, " "); i > 0; i--)
            for (j = split(layer[i], folders, ","); j > 0; j--)
                depth[folders[j]] = i
        for (i = split(clients, folders, " "); i > 0; i--)
            client[folders[i]] = 1
    }

    $3 == "exists" && !($1 in depth) && !($1 in client) {
        fail($2 " is in no layer; move it, or add its folder to tests/release/layers.sh")
    }
    $3 == "unread" && !($1 in client) { fail("cannot read the object of " $2 "; run make first") }
    $3 == "includes" && !may_use($1, $4) { fail($2 " includes a header of " $4) }
    $3 == "defines" { home[$4] = $1 }
    $3 == "calls" { calls[++count] = $0 }

    END {
        for (i = 1; i <= count; i++) {
            split(calls[i], call, " ")
            folder = call[1]
            symbol = call[4]
            if (!(symbol in home) || (folder in client && symbol ~ /^_?sling_/))
                continue
            if (!may_use(folder, home[symbol]))
                fail(call[2] " uses " symbol ", of " home[symbol])
        }
        if (!count)
            fail("found no calls to check")
        if (failed)
            print "A folder may use only those before it: " layers ".\n" \
                "These may use only base and the public API: " clients "."
        exit failed
    }'
