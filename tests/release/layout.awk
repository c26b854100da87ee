# Turns the public headers into C that defines a constant for each struct's size and end padding,
# each member's offset and size, and each enumerator and numeric macro.

function define(what, name, value) {
    printf "const long long %s__%s = (long long)(%s);\n", what, name, value
}

function define_member(member,    offset, size) {
    if (match(member, /\(\*[a-z0-9_]+\)/))
        member = substr(member, RSTART + 2, RLENGTH - 3)
    sub(/(\[.*\])?;.*/, "", member)
    sub(/.*[ *]/, "", member)
    offset = "offsetof(" type ", " member ")"
    size = "sizeof(((" type " *)0)->" member ")"
    define("offsetof", type "__" member, offset)
    define("sizeof", type "__" member, size)
    end = offset " + " size
}

FNR == 1 { printf "#include \"%s\"\n", FILENAME }

# Comments, whose later lines start with a star.
{
    sub(/\/\*.*/, "")
    sub(/^ +\*( .*|\/)?$/, "")
}

/^typedef struct [a-z0-9_]+ [{]/ {
    type = $3
    define("sizeof", type, "sizeof(" type ")")
    next
}

type && /^[}]/ {
    define("padding", type, "sizeof(" type ") - (" end ")")
    type = ""
}

type {
    declaration = declaration " " $0
    if (/;/) {
        define_member(declaration)
        declaration = ""
    }
}

/^#define SLING_[A-Z0-9_]+ +[^" ]/ && $2 != "SLING_API" { define("value", $2, $2) }

!/^#/ {
    for (rest = $0; match(rest, /SLING_[A-Z0-9_]+ =/); rest = substr(rest, RSTART + RLENGTH)) {
        name = substr(rest, RSTART, RLENGTH - 2)
        define("value", name, name)
    }
}
