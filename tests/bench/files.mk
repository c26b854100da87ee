## The chart files that run_generated.c races against the engine. Each can load its file too.
generated_bench_sources += tests/bench/generated/enemy.c tests/bench/generated/hero.c \
	tests/bench/generated/warrior.c
bench_sources += tests/bench/file_games.h tests/bench/run_generated.c
EXTRA_DIST += tests/bench/enemy.scxml

tests/bench/generated/enemy.c: tests/bench/enemy.scxml stateling$(EXEEXT)
	$(BENCH_GENERATE) --user enemy --include file_games.h $(srcdir)/tests/bench/enemy.scxml
tests/bench/generated/hero.c: doc/examples/hero.scxml stateling$(EXEEXT)
	$(BENCH_GENERATE) --user Hero --include file_games.h $(srcdir)/doc/examples/hero.scxml
tests/bench/generated/warrior.c: doc/examples/warrior/warrior.scxml \
		doc/examples/warrior/weapon.scxml stateling$(EXEEXT)
	$(BENCH_GENERATE) --user Warrior --include file_games.h \
		$(srcdir)/doc/examples/warrior/warrior.scxml

BENCH_FILES_CPPFLAGS = -Itests/bench -DBENCH_SOURCES='"$(abs_srcdir)"' \
	-DENEMY_RELOADS -DHERO_RELOADS -DWARRIOR_RELOADS
tests_bench_bench_CPPFLAGS += $(BENCH_FILES_CPPFLAGS)
tests_bench_checksums_CPPFLAGS += $(BENCH_FILES_CPPFLAGS)
