AC_PREREQ([2.69])
AC_INIT([Stateling], [1.0.0], [], [stateling])
AC_CONFIG_SRCDIR([include/stateling.h])
AC_CONFIG_AUX_DIR([.aux])
AC_CONFIG_MACRO_DIRS([.aux/m4])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
LT_INIT([win32-dll])

AC_SUBST([WARNING_CFLAGS], ["-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes"])

PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
PKG_CHECK_MODULES([EXPAT], [expat], [have_expat=yes], [have_expat=no])
AM_CONDITIONAL([HAVE_EXPAT], [test "$have_expat" = yes])
PKG_CHECK_MODULES([SDL2], [sdl2], [have_sdl2=yes], [have_sdl2=no])
AM_CONDITIONAL([HAVE_SDL2], [test "$have_sdl2" = yes])
AC_PATH_PROG([MCS], [mcs])
AC_PATH_PROG([MONO], [mono])
AM_CONDITIONAL([HAVE_MONO], [test -n "$MCS" && test -n "$MONO"])
AC_LANG_PUSH([C++])
AC_CHECK_HEADER([boost/msm/back/state_machine.hpp], [have_msm=yes], [have_msm=no])
AC_LANG_POP([C++])
AM_CONDITIONAL([HAVE_MSM], [test "$have_msm" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
