TESTS += doc/variables.md
if HAVE_CHECK
check_PROGRAMS += tests/variables/check_variables
TESTS += tests/variables/check_variables
tests_variables_check_variables_SOURCES = tests/variables/durations.c \
	tests/variables/errors.c tests/variables/filters.c tests/variables/floats.c \
	tests/variables/host.c tests/variables/inspect.c \
	tests/variables/mistakes.c tests/variables/moments.c tests/variables/objects.c \
	tests/variables/resets.c tests/variables/rows.c tests/variables/sends.c tests/variables/variables.h
tests_variables_check_variables_CPPFLAGS = $(TEST_CPPFLAGS)
tests_variables_check_variables_CFLAGS = $(TEST_CFLAGS)
tests_variables_check_variables_LDADD = $(TEST_LIBS)
endif
