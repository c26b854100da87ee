# Copies the fenced blocks of a Markdown page into files in the current folder. Give the page twice:
# the first pass learns the names of its files. The line before a block says where it goes:
#
#     <!-- test: hello.c -->          appended to hello.c; several names may be given
#     <!-- test: *.c !other.c -->     appended to every .c file that the page names, but other.c
#     <!-- test: none -->             left out
#
# A block of C or C++ without such a line is an error, so that none goes untested by accident.

function fail(message) {
    printf "%s:%d: %s\n", FILENAME, FNR, message >"/dev/stderr"
    failed = 1
}

function choose_files(    i, name) {
    split("", chosen)
    for (i = 3; i < NF; i++) {
        if ($i ~ /^!/)
            delete chosen[substr($i, 2)]
        else if ($i ~ /^\*\./) {
            for (name in named)
                if (name ~ ("\\" substr($i, 2) "$"))
                    chosen[name] = 1
        } else if ($i in named)
            chosen[$i] = 1
        else if ($i != "none")
            fail("\"" $i "\" is not a file name with an extension, such as hello.c")
    }
}

function append(text, file) {
    print text >>file
    close(file)
}

NR == FNR {
    if (/^<!-- test: .* -->$/)
        for (i = 3; i < NF; i++)
            if ($i ~ /^[A-Za-z0-9_-]+\.[a-z]+$/)
                named[$i] = 1
    next
}

in_block && /^```$/ {
    in_block = 0
    split("", chosen)
    next
}

in_block {
    for (file in chosen)
        append($0, file)
    next
}

/^```/ {
    if (!marked && /^```(c|cpp)$/)
        fail("put <!-- test: NAME.c --> or <!-- test: none --> before this block")
    for (file in chosen)
        if (file ~ /\.(c|cpp)$/)
            append("#line " (FNR + 1) " \"" FILENAME "\"", file)
    in_block = 1
    marked = 0
    next
}

marked {
    fail("a fenced block must follow the test comment at once")
    marked = 0
}

/^<!-- test: .* -->$/ {
    choose_files()
    marked = 1
}

END {
    if (in_block)
        fail("the last block is not closed")
    exit failed
}
