## Groups of runs go in the order of this list.
bench_sources = tests/bench/main.c tests/bench/bench.h tests/bench/race.c tests/bench/setup.c \
	tests/bench/agent.h tests/bench/callbacks.h tests/bench/workload.c tests/bench/workload.h \
	tests/bench/crowd.c tests/bench/crowd.h tests/bench/locomotion.h \
	tests/bench/locomotion_switch.c tests/bench/locomotion_stateling.c \
	tests/bench/locomotion_actions.h tests/bench/locomotion_table.c
bench_sources += tests/bench/character.h tests/bench/character_chart.c \
	tests/bench/character_chart.h tests/bench/character_race.h \
	tests/bench/character_stateling.c tests/bench/character_switch.c
bench_sources += tests/bench/enemy.h tests/bench/enemy_chart.c tests/bench/enemy_stateling.c \
	tests/bench/enemy_updates.h \
	tests/bench/growth.h tests/bench/growth_cases.c
bench_sources += tests/bench/run_characters.c tests/bench/run_enemies.c tests/bench/run_recorder.c
bench_sources += tests/bench/run_events.c tests/bench/run_crowds.c tests/bench/run_memory.c \
	tests/bench/run_regions.c tests/bench/run_leaves.c tests/bench/run_timers.c \
	tests/bench/run_saves.c tests/bench/run_build.c tests/bench/run_growth.c
if HAVE_PTHREAD
bench_sources += tests/bench/run_threads.c
endif

## The library's sources are compiled in, so that every contender gets the same flags.
EXTRA_PROGRAMS += tests/bench/bench
tests_bench_bench_SOURCES = $(bench_sources) $(core_sources)
tests_bench_bench_CPPFLAGS = $(AM_CPPFLAGS)
tests_bench_bench_CFLAGS = $(AM_CFLAGS) $(PTHREAD_CFLAGS)
tests_bench_bench_LDADD = $(PTHREAD_LIBS) $(LIBM)
tests_bench_bench_LINK = $(bench_linker) $(PTHREAD_CFLAGS) $(LDFLAGS) -o $@
if HAVE_MSM
tests_bench_bench_SOURCES += tests/bench/locomotion_msm.cpp
tests_bench_bench_CPPFLAGS += -DBENCH_MSM
bench_linker = $(CXX)
else
bench_linker = $(CC)
endif

## The same runs at small sizes, for their checksums, on the library as it was configured.
check_PROGRAMS += tests/bench/checksums
TESTS += tests/bench/checksums
tests_bench_checksums_SOURCES = $(bench_sources)
tests_bench_checksums_CPPFLAGS = $(AM_CPPFLAGS) -DBENCH_QUICK=1
tests_bench_checksums_CFLAGS = $(AM_CFLAGS) $(PTHREAD_CFLAGS)
tests_bench_checksums_LDADD = libstateling.la $(PTHREAD_LIBS)

if HAVE_EXPAT
bench_sources += tests/bench/growth_scxml.c
tests_bench_bench_SOURCES += $(scxml_sources)
tests_bench_bench_CPPFLAGS += -DBENCH_SCXML $(EXPAT_CFLAGS)
tests_bench_bench_LDADD += $(EXPAT_LIBS)
tests_bench_checksums_CPPFLAGS += -DBENCH_SCXML
tests_bench_checksums_LDADD += libstateling-scxml.la
include tests/bench/generated.mk
include tests/bench/files.mk
endif

EXTRA_DIST += tests/bench/crowds.gnuplot
CLEANFILES += tests/bench/bench$(EXEEXT) bench.tsv

## For example: make bench BENCH_ARGS='--rounds 9 w1 w2'
BENCH_ARGS =
BENCH_FLAGS = -O2 -DNDEBUG -g

.PHONY: bench bench-program bench-plot
bench-program:
	@$(MAKE) $(AM_MAKEFLAGS) CFLAGS='$(BENCH_FLAGS)' CXXFLAGS='$(BENCH_FLAGS)' LDFLAGS= \
		tests/bench/bench$(EXEEXT)

bench: bench-program
	tests/bench/bench$(EXEEXT) --tsv bench.tsv $(BENCH_ARGS)

bench-plot:
	@test -f bench.tsv || { echo 'There is no bench.tsv: run "make bench" first.' >&2; exit 1; }
	$(MKDIR_P) $(srcdir)/doc/images
	gnuplot -c $(srcdir)/tests/bench/crowds.gnuplot bench.tsv $(srcdir)/doc/images/crowds.svg
