if HAVE_CHECK
check_PROGRAMS += tests/model/check_model
TESTS += tests/model/check_model
tests_model_check_model_SOURCES = tests/model/calls.c tests/model/internal.h tests/model/model.h \
	tests/model/queries.c tests/model/scenario.c tests/model/scenario.h tests/model/selection.c \
	tests/model/steps.c tests/model/test_agreement.c tests/model/test_corners.c \
	tests/model/test_crowd.c tests/model/test_invariants.c tests/model/test_neighbours.c \
	tests/model/test_plans.c tests/model/test_sharing.c tests/model/transition.c \
	tests/model/expressions.c tests/model/tree.c tests/model/waiting.c
tests_model_check_model_CPPFLAGS = $(TEST_CPPFLAGS)
tests_model_check_model_CFLAGS = $(TEST_CFLAGS)
tests_model_check_model_LDADD = $(TEST_LIBS)
endif
