EXTRA_DIST += tests/expression/compare_with_node.js tests/expression/fast_math.c \
	tests/expression/fast_math.sh
EXTRA_PROGRAMS += tests/expression/run_scripts
CLEANFILES += tests/expression/run_scripts$(EXEEXT)
tests_expression_run_scripts_SOURCES = tests/expression/run_scripts.c
tests_expression_run_scripts_LDADD = libstateling.la

NODE_SEED = 1
NODE_CASES = 50000
check-node: tests/expression/run_scripts$(EXEEXT)
	@node $(srcdir)/tests/expression/compare_with_node.js tests/expression/run_scripts$(EXEEXT) \
		$(NODE_SEED) $(NODE_CASES)

check-fast-math: amalgamation
	@$(RUN_SCRIPT) $(srcdir)/tests/expression/fast_math.sh

.PHONY: check-node check-fast-math

if HAVE_CHECK
check_PROGRAMS += tests/expression/check_expression
TESTS += tests/expression/check_expression
tests_expression_check_expression_SOURCES = tests/expression/language.c
tests_expression_check_expression_CPPFLAGS = $(TEST_CPPFLAGS)
tests_expression_check_expression_CFLAGS = $(TEST_CFLAGS)
tests_expression_check_expression_LDADD = $(TEST_LIBS)
endif
