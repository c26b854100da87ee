## The charts that the benchmark runs as generated code. Each .c is written with its .h.
BENCH_GENERATE = $(AM_V_GEN)./stateling$(EXEEXT) generate -o tests/bench/generated
generated_bench_sources = tests/bench/generated/w1.c tests/bench/generated/w3.c
bench_sources += tests/bench/generated_w1.c tests/bench/w3_game.h
EXTRA_DIST += tests/bench/w1.scxml tests/bench/w3.scxml

tests/bench/generated/w1.c: tests/bench/w1.scxml stateling$(EXEEXT)
	$(BENCH_GENERATE) --user agent --include agent.h $(srcdir)/tests/bench/w1.scxml
tests/bench/generated/w3.c: tests/bench/w3.scxml stateling$(EXEEXT)
	$(BENCH_GENERATE) --user character --include w3_game.h $(srcdir)/tests/bench/w3.scxml

nodist_tests_bench_bench_SOURCES = $(generated_bench_sources)
nodist_tests_bench_checksums_SOURCES = $(generated_bench_sources)
tests_bench_bench_CPPFLAGS += -Itests/bench/generated -I$(srcdir)/tests/bench
tests_bench_checksums_CPPFLAGS += -Itests/bench/generated -I$(srcdir)/tests/bench
$(tests_bench_bench_OBJECTS) $(tests_bench_checksums_OBJECTS): $(generated_bench_sources)
CLEANFILES += $(generated_bench_sources) $(generated_bench_sources:.c=.h)
