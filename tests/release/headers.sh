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

version_is_the_packages() {
    version=$(sed -n 's/^#define SLING_VERSION "\([^"]*\)".*/\1/p' "$srcdir/include/stateling/types.h")
    grep -qxF "Version: $version" stateling.pc || fail "configure.ac's version is not $version"
    pass "the headers and the package are both version $version"
}

version_is_the_packages
each_header_compiles "$CC" c -std=c99 -Wstrict-prototypes
if [ "$CXX" != no ]; then
    # Compilers that had C++20 before it was final know it only as 2a, and all still take that.
    for standard in c++11 c++2a; do
        each_header_compiles "$CXX" c++ -std=$standard -Wold-style-cast
    done
    functions_have_c_linkage
fi
