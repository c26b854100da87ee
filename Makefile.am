ACLOCAL_AMFLAGS = -I .aux
AM_CPPFLAGS = -I$(srcdir)/include
AM_CFLAGS = -std=c99 $(WARNING_CFLAGS)

LIBRARY_CFLAGS = $(AM_CFLAGS) $(EXPORT_CFLAGS)
LIBRARY_LDFLAGS = -version-info 0:0:0 -no-undefined

TEST_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests
TEST_CFLAGS = -std=c99 -Wall -Wextra $(CHECK_CFLAGS)
TEST_LIBS = tests/libsupport.la libstateling.la $(CHECK_LIBS)

# What test scripts may use. They run in the build folder.
AM_TESTS_ENVIRONMENT = \
	export srcdir='$(srcdir)' CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)';
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = $(SHELL)

lib_LTLIBRARIES = libstateling.la
libstateling_la_SOURCES =
libstateling_la_CPPFLAGS = $(AM_CPPFLAGS)
libstateling_la_CFLAGS = $(LIBRARY_CFLAGS)
libstateling_la_LDFLAGS = $(LIBRARY_LDFLAGS)

include_HEADERS = include/stateling.h
pkginclude_HEADERS =
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = stateling.pc
if HAVE_EXPAT
pkgconfig_DATA += stateling-scxml.pc
endif

bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LTLIBRARIES =
check_PROGRAMS =
check_LTLIBRARIES =
check_DATA =
EXTRA_PROGRAMS =
TESTS =
EXTRA_DIST = .autom4te.cfg LICENSE bootstrap
CLEANFILES =

if HAVE_CHECK
check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/suites.c tests/support/suites.h tests/support/random.h
tests_libsupport_la_CPPFLAGS = $(TEST_CPPFLAGS)
tests_libsupport_la_CFLAGS = $(TEST_CFLAGS)
else
check_DATA += check-is-missing
endif

check-is-missing:
	@echo 'The tests need Check (Debian: check), which configure did not find.' >&2
	@echo 'Install it and configure again, or run ./bootstrap check in a fresh clone.' >&2
	@exit 1

# As `make check`, but shows Check's counts and failures, which Automake keeps in logs.
check-counted:
	@status=0; rm -f $(TEST_LOGS); \
	$(MAKE) $(AM_MAKEFLAGS) check VERBOSE=1 || status=$$?; \
	grep -sh '^[0-9]*%: Checks: ' $(TEST_LOGS) /dev/null; \
	exit $$status

.PHONY: check-is-missing check-counted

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
