# Writes a game's header for a chart. It reads the generated header, and then the C file.

BEGIN {
    print "#include \"players.h\"\n#include <stdbool.h>"
}

# As in " *   play(Hero *, text, number), which returns a value".
/^ \*   [A-Za-z0-9_]+\(Hero \*/ {
    name = substr($2, 1, index($2, "(") - 1)
    count = split(substr($0, 1, index($0, ")") - 1), kinds, ", ")
    parameters = ""
    number = "0"
    text = "\"\""
    for (i = 2; i <= count; i++) {
        parameters = parameters (kinds[i] == "text" ? ", const char *a" : ", double a") i
        if (kinds[i] == "text")
            text = text == "\"\"" ? "a" i : "(*a" i " ? a" i " : " text ")"
        else
            number = "(" number ") * 1000 + a" i
    }
    verb = /returns a value/ && name !~ /^do_/ ? "asks" : "acts"
    functions = functions sprintf("static inline int %s_of_%d(Hero *h%s) { return host_%s(h, \"%s\", %s, %s); }\n",
        name, count, parameters, verb, name, number, text)
    if (!seen[name]++)
        functions = functions sprintf("#define %s(...) BY_COUNT(%s_of_, __VA_ARGS__)\n", name, name)
}

# As in "SLING_TYPE_OF(Hero, body.x) == SLING_FLOAT", which may take several lines.
/^typedef char .*_must_be_/ {
    check = $0
    while (check !~ /;$/ && (getline more) > 0)
        check = check more
    gsub(/ /, "", check)
    split(check, words, /,|\)==SLING_|\?/)
    dot = index(words[2], ".")
    member = " " tolower(words[3]) (words[3] ~ /INT/ ? "_t " : " ") substr(words[2], dot + 1) ";"
    if (dot)
        inner[substr(words[2], 1, dot - 1)] = inner[substr(words[2], 1, dot - 1)] member
    else
        fields = fields member
}

END {
    for (name in inner)
        fields = fields " struct {" inner[name] " } " name ";"
    print "typedef struct Hero { char unused;" fields " } Hero;"
    print "typedef char hero_fits[sizeof(Hero) <= CHARACTER_BYTES ? 1 : -1];"
    printf "%s", functions
}
