if HAVE_CHECK
check_PROGRAMS += tests/chart/check_chart
TESTS += tests/chart/check_chart
tests_chart_check_chart_SOURCES = tests/chart/builder.c tests/chart/editing.c tests/chart/fields.c \
	tests/chart/limits.c tests/chart/mistakes.c tests/chart/out_of_memory.c tests/chart/reading.c \
	tests/chart/refusal.h
tests_chart_check_chart_CPPFLAGS = $(TEST_CPPFLAGS)
tests_chart_check_chart_CFLAGS = $(TEST_CFLAGS)
tests_chart_check_chart_LDADD = $(TEST_LIBS)
endif
