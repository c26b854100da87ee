TESTS += doc/saves.md
EXTRA_DIST += tests/snapshot/format-1 tests/snapshot/format-2
if HAVE_CHECK
check_PROGRAMS += tests/snapshot/check_snapshot
TESTS += tests/snapshot/check_snapshot
tests_snapshot_check_snapshot_SOURCES = tests/snapshot/crowds.c tests/snapshot/format_1.c \
	tests/snapshot/freeing.c tests/snapshot/hash.c tests/snapshot/joining.c \
	tests/snapshot/moves.c tests/snapshot/properties.c \
	tests/snapshot/refusals.c tests/snapshot/saved.c tests/snapshot/saved.h tests/snapshot/saves.c \
	tests/snapshot/timers.c tests/snapshot/variables.c tests/snapshot/options.c
tests_snapshot_check_snapshot_CPPFLAGS = $(TEST_CPPFLAGS)
tests_snapshot_check_snapshot_CFLAGS = $(TEST_CFLAGS)
tests_snapshot_check_snapshot_LDADD = $(TEST_LIBS)
endif
