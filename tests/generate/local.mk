EXTRA_DIST += tests/generate/command.sh tests/generate/programs.sh \
	tests/generate/game.awk tests/generate/players.sh
if HAVE_EXPAT
TESTS += tests/generate/command.sh tests/generate/programs.sh tests/generate/players.sh

check_PROGRAMS += tests/generate/print_programs
tests_generate_print_programs_SOURCES = tests/generate/print_programs.c tests/generate/programs.h \
	tests/generate/random_programs.c lib/command/heap.c $(code_printer_sources)
tests_generate_print_programs_LDADD = $(core_objects) $(LIBM)
EXTRA_tests_generate_print_programs_DEPENDENCIES = libstateling.la

check_LTLIBRARIES += tests/generate/libcompare.la
tests_generate_libcompare_la_SOURCES = tests/generate/compare_programs.c \
	tests/generate/random_programs.c
tests_generate_libcompare_la_CFLAGS = $(AM_CFLAGS)
tests_generate_libcompare_la_LIBADD = $(core_objects)
EXTRA_tests_generate_libcompare_la_DEPENDENCIES = libstateling.la

check_PROGRAMS += tests/generate/print_chart
tests_generate_print_chart_SOURCES = tests/generate/print_chart.c

check_LTLIBRARIES += tests/generate/libplay.la
tests_generate_libplay_la_SOURCES = tests/generate/play_charts.c tests/generate/players.h
endif
