ACLOCAL_AMFLAGS = -I .aux/m4
AM_CPPFLAGS = -I$(srcdir)/include
AM_CFLAGS = -std=c99 $(WARNING_CFLAGS)

TEST_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests
TEST_CFLAGS = -std=c99 -Wall -Wextra $(CHECK_CFLAGS)
TEST_LIBS = tests/libsupport.la libstateling.la $(CHECK_LIBS)

lib_LTLIBRARIES = libstateling.la
libstateling_la_SOURCES =
libstateling_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/lib
libstateling_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden
libstateling_la_LDFLAGS = -version-info 0:0:0 -no-undefined

include_HEADERS = include/stateling.h
pkginclude_HEADERS =
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
check_LTLIBRARIES =
EXTRA_PROGRAMS =
TESTS =
EXTRA_DIST =
CLEANFILES =

if HAVE_CHECK
check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/suites.c tests/support/suites.h tests/support/random.h
tests_libsupport_la_CPPFLAGS = $(TEST_CPPFLAGS)
tests_libsupport_la_CFLAGS = $(TEST_CFLAGS)
endif

include tests/make/core.am
include tests/make/rules.am
include tests/make/model.am
include tests/make/examples.am
include tests/make/bench.am
include tests/make/snapshot.am
include tests/make/scxml.am
include tests/make/command.am
include tests/make/game.am
include tests/make/csharp.am
include tests/make/fuzz.am
include tests/make/ship.am
