# A transcript in TESTS is replayed. A page in TESTS has its code extracted, built and run.
TEST_EXTENSIONS += .transcript .md
TRANSCRIPT_LOG_COMPILER = $(SHELL) $(srcdir)/tests/examples/transcript.sh
MD_LOG_COMPILER = $(SHELL) $(srcdir)/tests/examples/page.sh
AM_TESTS_ENVIRONMENT += export CXXFLAGS='$(CXXFLAGS)';

EXAMPLE_TESTS = tests/examples/runners.sh tests/examples/commands.transcript \
	tests/examples/boss.transcript tests/examples/cube.transcript \
	tests/examples/fighter.transcript \
	tests/examples/locomotion.transcript tests/examples/monster.transcript \
	tests/examples/patrol.transcript tests/examples/phases.transcript \
	tests/examples/rollback.transcript README.md doc/crowds.md doc/recipes.md doc/tutorial.md

if HAVE_CXX
TESTS += tests/examples/knight.transcript
endif

if HAVE_PTHREAD
TESTS += tests/examples/horde.transcript doc/engines.md
endif

if HAVE_EXPAT
TESTS += tests/examples/buffer-guard.sh tests/examples/hero.transcript
endif
EXTRA_DIST += tests/examples/buffer-guard.scxml tests/examples/buffer-guard.sh \
	tests/examples/hero.transcript

TESTS += $(EXAMPLE_TESTS)
EXTRA_DIST += $(EXAMPLE_TESTS) tests/examples/extract.awk \
	tests/examples/horde.transcript tests/examples/knight.transcript \
	tests/examples/page.sh tests/examples/transcript.sh

if HAVE_CHECK
check_PROGRAMS += tests/examples/check_examples
TESTS += tests/examples/check_examples
tests_examples_check_examples_SOURCES = tests/examples/locomotion.c
tests_examples_check_examples_CPPFLAGS = $(TEST_CPPFLAGS)
tests_examples_check_examples_CFLAGS = $(TEST_CFLAGS)
tests_examples_check_examples_LDADD = $(TEST_LIBS)
endif
