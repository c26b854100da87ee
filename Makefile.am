ACLOCAL_AMFLAGS = -I .aux
AM_CPPFLAGS = -I$(srcdir)/include $(ASSERTION_CPPFLAGS)
AM_CFLAGS = -std=c99 $(WARNING_CFLAGS)

LIBRARY_CFLAGS = $(AM_CFLAGS) $(EXPORT_CFLAGS)
LIBRARY_LDFLAGS = -version-info 2:0:0 -no-undefined

TEST_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests
TEST_CFLAGS = -std=c99 -Wall -Wextra $(CHECK_CFLAGS)
TEST_LIBS = tests/libsupport.la libstateling.la $(CHECK_LIBS)

# What test scripts may use. They run in the build folder.
AM_TESTS_ENVIRONMENT = \
	export srcdir='$(srcdir)' CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)';
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = $(SHELL)
RUN_SCRIPT = srcdir='$(srcdir)' WARNING_CFLAGS='$(WARNING_CFLAGS)' $(SHELL)

# The fragments below add to these.
bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LTLIBRARIES =
check_PROGRAMS =
check_LTLIBRARIES =
check_DATA =
EXTRA_PROGRAMS =
TESTS =
EXTRA_DIST = .autom4te.cfg LICENSE NEWS bootstrap
CLEANFILES =

lib_LTLIBRARIES = libstateling.la
core_sources =
libstateling_la_CPPFLAGS = $(AM_CPPFLAGS)
libstateling_la_CFLAGS = $(LIBRARY_CFLAGS)
libstateling_la_LDFLAGS = $(LIBRARY_LDFLAGS)

include_HEADERS = include/stateling.h include/stateling.hpp
pkginclude_HEADERS = include/stateling/builder.h include/stateling/chart.h \
	include/stateling/crowd.h include/stateling/fields.h include/stateling/generated.h \
	include/stateling/inspect.h \
	include/stateling/loader.h include/stateling/machine.h \
	include/stateling/recorder.h include/stateling/recording.h \
	include/stateling/snapshot.h include/stateling/timing.h include/stateling/trace.h \
	include/stateling/types.h include/stateling/variables.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = stateling.pc

# The core, layer by layer, and then what is built on it.
include lib/base/local.mk
include lib/chart/local.mk
include lib/expression/local.mk
include lib/engine/local.mk
include lib/build/local.mk
include lib/crowd/local.mk
include lib/machine/local.mk
include lib/snapshot/local.mk
include lib/inspect/local.mk
include lib/recording/local.mk
include lib/scxml/local.mk
include lib/package.mk
include lib/command/local.mk
include lib/command/debug/local.mk
include lib/command/generate/local.mk
EXTRA_DIST += lib/bindings/expat_config.h
include lib/bindings/csharp/local.mk
include lib/bindings/godot/local.mk

include doc/local.mk
include doc/examples/local.mk
include doc/examples/platformer/local.mk

include tests/support/local.mk
include tests/chart/local.mk
include tests/machine/local.mk
include tests/expression/local.mk
include tests/variables/local.mk
include tests/crowd/local.mk
include tests/cpp/local.mk
include tests/model/local.mk
include tests/plans/local.mk
include tests/snapshot/local.mk
include tests/examples/local.mk
include tests/scxml/local.mk
include tests/inspect/local.mk
include tests/recording/local.mk
include tests/command/local.mk
include tests/generate/local.mk
include tests/debug/local.mk
include tests/conformance/local.mk
include tests/game/local.mk
include tests/csharp/local.mk
include tests/godot/local.mk
include tests/bench/local.mk
include tests/fuzz/local.mk
include tests/release/local.mk
include tests/cross/local.mk

clean-local: clean-csharp clean-fuzz clean-godot clean-packages clean-reports
clean-reports:
	rm -rf .coverage doc/reference

.PHONY: clean-reports
