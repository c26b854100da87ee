TESTS += doc/saves.md
EXTRA_DIST += tests/snapshot/format-1 tests/snapshot/format-2 tests/snapshot/format-3 \
	tests/snapshot/stored/bomb.scxml tests/snapshot/stored/mage.scxml \
	tests/snapshot/stored/sentry.scxml
if HAVE_CHECK
check_PROGRAMS += tests/snapshot/check_snapshot
TESTS += tests/snapshot/check_snapshot
tests_snapshot_check_snapshot_SOURCES = tests/snapshot/crowds.c tests/snapshot/edited_rows.c \
	tests/snapshot/format_1.c tests/snapshot/freeing.c tests/snapshot/hash.c \
	tests/snapshot/joining.c tests/snapshot/moves.c tests/snapshot/options.c \
	tests/snapshot/payloads.c tests/snapshot/properties.c tests/snapshot/refusals.c \
	tests/snapshot/retuning.c tests/snapshot/saved.c tests/snapshot/saved.h tests/snapshot/saves.c \
	tests/snapshot/timers.c tests/snapshot/variables.c
tests_snapshot_check_snapshot_CPPFLAGS = $(TEST_CPPFLAGS)
tests_snapshot_check_snapshot_CFLAGS = $(TEST_CFLAGS)
tests_snapshot_check_snapshot_LDADD = $(TEST_LIBS)
if HAVE_EXPAT
tests_snapshot_check_snapshot_SOURCES += tests/snapshot/stored.c tests/snapshot/stored_chart.c \
	tests/snapshot/stored_chart.h
tests_snapshot_check_snapshot_LDADD += libstateling-scxml.la
endif
endif
