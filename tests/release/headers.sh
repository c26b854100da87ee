#!/bin/sh
# Each public header compiles alone, twice over and without a warning, as C and as C++.
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"

warnings='-Wall -Wextra -pedantic-errors -Wshadow -Wconversion -Wundef -Wcast-qual -Werror'

# compile COMPILER LANGUAGE FLAG...
compile() {
    compiler=$1
    shift
    # shellcheck disable=SC2086 # both are lists of words
    $compiler -x "$@" $warnings -I"$srcdir/include" -fsyntax-only -
}

each_header_compiles() {
    for path in "$srcdir"/include/*.h "$srcdir"/include/stateling/*.h; do
        header=${path#"$srcdir"/include/}
        printf '#include <%s>\n' "$header" "$header" | compile "$@" || fail "$header with $*"
    done
    pass "each header with $*"
}

# Declaring a function again with C linkage is an error if its header gave it C++ linkage.
functions_have_c_linkage() {
    for path in "$srcdir"/include/stateling/*.h; do
        echo "#include \"$path\""
        sed -n 's/^SLING_API .*\(sling_[a-z0-9_]*\)(.*/extern "C" decltype(\1) \1;/p' "$path"
    done | compile "$CXX" c++ -std=c++11 || fail 'a function lacks C linkage'
    pass 'functions have C linkage'
}

# field_of TYPE EXPECTED: prints a program that compiles only if such a member has that type.
field_of() {
    echo "#include <stateling.h>
        struct hero { int first; $1 member; };
        extern char is_right[SLING_TYPE_OF(struct hero, member) == $2 ? 1 : -1];"
}

fields_get_their_types() {
    for pair in float:FLOAT double:DOUBLE int8_t:INT8 uint16_t:UINT16 int:INT32 'const unsigned:UINT32'; do
        field_of "${pair%:*}" "SLING_${pair#*:}" | compile "$@" || fail "a field of ${pair%:*}, with $*"
    done
    for type in int64_t 'char *' 'long double'; do
        ! field_of "$type" SLING_ANY | compile "$@" 2>"$work/log" || fail "a field of $type compiles"
        grep -q 'field.must.be' "$work/log" || fail "no advice on a field of $type, with $*"
    done
    pass "the types of fields with $*"
}

version_is_the_packages() {
    version=$(sed -n 's/^#define SLING_VERSION "\([^"]*\)".*/\1/p' "$srcdir/include/stateling/types.h")
    grep -qxF "Version: $version" stateling.pc || fail "configure.ac's version is not $version"
    pass "the headers and the package are both version $version"
}

version_is_the_packages
each_header_compiles "$CC" c -std=c99 -Wstrict-prototypes
fields_get_their_types "$CC" c -std=c11
if [ "$CXX" != no ]; then
    fields_get_their_types "$CXX" c++ -std=c++11
    # Compilers that had C++20 before it was final know it only as 2a, and all still take that.
    for standard in c++11 c++2a; do
        each_header_compiles "$CXX" c++ -std=$standard -Wold-style-cast
    done
    functions_have_c_linkage
    for standard in c++17 c++2a; do
        printf '#include <stateling.hpp>\n' | compile "$CXX" c++ -std=$standard -Wold-style-cast ||
            fail "stateling.hpp as $standard"
    done
fi
