AC_PREREQ([2.69])
AC_INIT([Stateling], [2.0.0], [], [stateling])
AC_CONFIG_SRCDIR([include/stateling.h])
AC_CONFIG_AUX_DIR([.aux])
AC_CONFIG_MACRO_DIRS([.aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

dnl ACCEPTED_FLAGS(VARIABLE, FLAGS) sets VARIABLE to those of FLAGS that the compiler takes.
AC_DEFUN([ACCEPTED_FLAGS], [
    AC_MSG_CHECKING([for $1])
    $1=
    user_cflags=$CFLAGS
    for flag in $2; do
        CFLAGS="$user_cflags $flag"
        AC_COMPILE_IFELSE([AC_LANG_SOURCE([extern int declared;])], [$1="${$1:+$$1 }$flag"])
    done
    CFLAGS=$user_cflags
    AC_MSG_RESULT([$$1])
    AC_SUBST([$1])
])

dnl OPTIONAL_LIBRARY(PREFIX, NAME, FLAGS, HEADER, CALL) sets PREFIX_CFLAGS, PREFIX_LIBS, have_NAME
dnl and the conditional HAVE_PREFIX. It asks pkg-config if there is one, and otherwise tries FLAGS.
dnl Unlike PKG_CHECK_MODULES it needs no pkg.m4, and it links, so a cross build is not misled.
AC_DEFUN([OPTIONAL_LIBRARY], [
    AC_ARG_WITH([$2], [AS_HELP_STRING([--without-$2], [leave out the parts that need $2])])
    AC_ARG_VAR([$1_CFLAGS], [compiler flags for $2])
    AC_ARG_VAR([$1_LIBS], [linker flags for $2])
    AC_MSG_CHECKING([for $2])
    have_$2=no
    AS_IF([test "$with_$2" != no], [
        test -n "$$1_CFLAGS" || $1_CFLAGS=`$PKG_CONFIG --cflags $2 2>/dev/null`
        test -n "$$1_LIBS" || $1_LIBS=`$PKG_CONFIG --libs $2 2>/dev/null` || $1_LIBS="$3"
        user_cflags=$CFLAGS user_libs=$LIBS
        CFLAGS="$CFLAGS $$1_CFLAGS" LIBS="$$1_LIBS $LIBS"
        AC_LINK_IFELSE([AC_LANG_PROGRAM([@%:@include <$4>
                                         @%:@undef main], [$5;])], [have_$2=yes])
        CFLAGS=$user_cflags LIBS=$user_libs
    ])
    AC_MSG_RESULT([$have_$2])
    AS_IF([test "$have_$2" = no], [$1_CFLAGS= $1_LIBS=])
    AS_IF([test "$with_$2,$have_$2" = yes,no], [
        AC_MSG_ERROR([$2 was asked for but not found; install it, or set $1_CFLAGS and $1_LIBS])
    ])
    AM_CONDITIONAL([HAVE_$1], [test "$have_$2" = yes])
])

dnl OPTIONAL_PROGRAM(VARIABLE, NAME) sets VARIABLE, have_NAME and the conditional HAVE_VARIABLE.
AC_DEFUN([OPTIONAL_PROGRAM], [
    AC_ARG_VAR([$1], [the $2 program])
    AC_PATH_PROG([$1], [$2])
    AS_IF([test -n "$$1"], [have_$2=yes], [have_$2=no])
    AM_CONDITIONAL([HAVE_$1], [test "$have_$2" = yes])
])

# The library: a C compiler is all that it needs.

AC_PROG_CC
AC_PROG_CXX
AC_LANG_PUSH([C++])
AC_MSG_CHECKING([whether C++ programs link])
AC_LINK_IFELSE([AC_LANG_PROGRAM([@%:@include <string>])], [have_cxx=yes], [have_cxx=no CXX=no])
AC_MSG_RESULT([$have_cxx])
AC_LANG_POP([C++])
AM_CONDITIONAL([HAVE_CXX], [test "$have_cxx" = yes])
AM_PROG_AR
LT_INIT([win32-dll])

ACCEPTED_FLAGS([WARNING_CFLAGS], [-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla \
                                  -Wstrict-prototypes -Wmissing-prototypes])

# Only what is marked SLING_API is exported.
AS_CASE([$host_os,$enable_shared],
        [mingw*,yes | cygwin*,yes | msys*,yes], [export_flag=-DSLING_BUILD_DLL],
        [export_flag=-fvisibility=hidden])
ACCEPTED_FLAGS([EXPORT_CFLAGS], [$export_flag])

# On Windows the command starts at wmain().
AS_CASE([$host_os], [mingw*], [AC_SUBST([COMMAND_LDFLAGS], [-municode])])

AC_ARG_ENABLE([assertions],
              [AS_HELP_STRING([--enable-assertions], [check the engine's invariants, for tests])])
AS_IF([test "$enable_assertions" = yes], [AC_SUBST([ASSERTION_CPPFLAGS], [-DSLING_ASSERTIONS])])

AC_ARG_ENABLE([amalgamation],
              [AS_HELP_STRING([--enable-amalgamation], [build the libraries from their single files])])
AM_CONDITIONAL([AMALGAMATED], [test "$enable_amalgamation" = yes])

# The optional parts.

AC_ARG_VAR([PKG_CONFIG], [the pkg-config program])
AC_PATH_TOOL([PKG_CONFIG], [pkg-config], [false])
OPTIONAL_LIBRARY([EXPAT], [expat], [-lexpat], [expat.h], [XML_ParserFree(0)])
OPTIONAL_LIBRARY([MICROHTTPD], [libmicrohttpd], [-lmicrohttpd], [microhttpd.h], [MHD_run_wait(0, 0)])
OPTIONAL_LIBRARY([JANSSON], [jansson], [-ljansson], [jansson.h], [json_object_update_new(0, 0)])
OPTIONAL_LIBRARY([CHECK], [check], [-lcheck], [check.h], [srunner_create(0)])
OPTIONAL_LIBRARY([SDL2], [sdl2], [-lSDL2], [SDL.h], [SDL_Quit()])
: "${PTHREAD_CFLAGS=-pthread}"
OPTIONAL_LIBRARY([PTHREAD], [pthread], [-pthread], [pthread.h], [pthread_join(pthread_self(), 0)])

# Not LT_LIB_M: it declares cos() wrongly, and so finds nothing under -Werror.
user_libs=$LIBS LIBS="-lm $LIBS"
AC_LINK_IFELSE([AC_LANG_PROGRAM()], [AC_SUBST([LIBM], [-lm])])
LIBS=$user_libs

AS_IF([test "$have_expat,$have_libmicrohttpd,$have_jansson" = yes,yes,yes],
      [have_debugger=yes], [have_debugger=no])
AM_CONDITIONAL([HAVE_DEBUGGER], [test "$have_debugger" = yes])

# A release has the editor's page as C. A clone bundles it, with Node.js and npm's packages.
AC_PATH_PROG([NODE], [node])
can_bundle=no have_page=yes
AS_IF([test -n "$NODE" && test -d "$srcdir/lib/command/debug/node_modules/esbuild"], [can_bundle=yes],
      [test -f "$srcdir/lib/command/debug/bundle/page_files.c"], [PAGE_FILES=bundle/page_files.c],
      [have_page=no PAGE_FILES=no_page.c])
AC_SUBST([PAGE_FILES])
AM_CONDITIONAL([CAN_BUNDLE], [test "$can_bundle" = yes])

OPTIONAL_PROGRAM([DOT], [dot])
OPTIONAL_PROGRAM([DOXYGEN], [doxygen])
OPTIONAL_PROGRAM([GCOVR], [gcovr])
OPTIONAL_PROGRAM([GODOT], [godot])
OPTIONAL_PROGRAM([DOTNET], [dotnet])

AC_PATH_PROG([MCS], [mcs])
AC_PATH_PROG([MONO], [mono])
AS_IF([test -n "$MCS" && test -n "$MONO"], [have_mono=yes], [have_mono=no])
AM_CONDITIONAL([HAVE_MONO], [test "$have_mono" = yes])

have_msm=no
AS_IF([test "$have_cxx" = yes], [
    AC_LANG_PUSH([C++])
    AC_MSG_CHECKING([for Boost.MSM])
    AC_PREPROC_IFELSE([AC_LANG_SOURCE([@%:@include <boost/msm/back/state_machine.hpp>])],
                      [have_msm=yes])
    AC_MSG_RESULT([$have_msm])
    AC_LANG_POP([C++])
])
AM_CONDITIONAL([HAVE_MSM], [test "$have_msm" = yes])

AC_CONFIG_FILES([Makefile stateling.pc:lib/stateling.pc.in
                 stateling-scxml.pc:lib/stateling-scxml.pc.in
                 stateling-config.cmake:lib/stateling-config.cmake.in
                 stateling-config-version.cmake:lib/stateling-config-version.cmake.in])
AC_OUTPUT

AS_ECHO(["
$PACKAGE_STRING will be installed in $prefix (shared: $enable_shared, static: $enable_static).

Optional parts:"]) >&AS_MESSAGE_FD
printf '  %-10s %-4s %s\n' \
    expat     "$have_expat"   'libstateling-scxml and the stateling command' \
    debugger  "$have_debugger" 'stateling edit and debug; they need expat, libmicrohttpd and Jansson' \
    page      "$have_page"    'their page; get what it needs with: npm ci --prefix lib/command/debug' \
    Check     "$have_check"   'make check' \
    C++       "$have_cxx"     'the tests of the headers as C++' \
    pthreads  "$have_pthread" 'the examples and tests that use threads' \
    Graphviz  "$have_dot"     'the tests that draw diagrams' \
    SDL2      "$have_sdl2"    'the platformer and make check-game; they need expat too' \
    Mono      "$have_mono"    'make check-csharp' \
    .NET      "$have_dotnet"  'make nuget, and the C# tests on .NET' \
    Godot     "$have_godot"   'make check-godot and make godot-addon' \
    Boost.MSM "$have_msm"     'the comparison in make bench' \
    Doxygen   "$have_doxygen" 'make doc' \
    gcovr     "$have_gcovr"   'make coverage' >&AS_MESSAGE_FD
