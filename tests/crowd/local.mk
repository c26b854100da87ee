if HAVE_CHECK
check_PROGRAMS += tests/crowd/check_crowd
TESTS += tests/crowd/check_crowd
tests_crowd_check_crowd_SOURCES = tests/crowd/agents.c tests/crowd/batches.c tests/crowd/clock.c \
	tests/crowd/barrels.h tests/crowd/crowd.h tests/crowd/grouping.c tests/crowd/messages.c \
	tests/crowd/freed_by_guard.c tests/crowd/nesting.c tests/crowd/posts.c tests/crowd/shared_data.c tests/crowd/time_scales.c
tests_crowd_check_crowd_CPPFLAGS = $(TEST_CPPFLAGS)
tests_crowd_check_crowd_CFLAGS = $(TEST_CFLAGS) $(PTHREAD_CFLAGS)
tests_crowd_check_crowd_LDADD = $(TEST_LIBS) $(PTHREAD_LIBS)
if HAVE_PTHREAD
tests_crowd_check_crowd_SOURCES += tests/crowd/threads.c
endif

## The library's sources are compiled in, without SSE2, and must give the same order of agents.
check_PROGRAMS += tests/crowd/check_portable
TESTS += tests/crowd/check_portable tests/crowd/same_order.sh
tests_crowd_check_portable_SOURCES = tests/crowd/grouping.c $(core_sources)
tests_crowd_check_portable_CPPFLAGS = $(TEST_CPPFLAGS) -DSLING_NO_SIMD
tests_crowd_check_portable_CFLAGS = $(TEST_CFLAGS)
tests_crowd_check_portable_LDADD = tests/libsupport.la $(CHECK_LIBS) $(LIBM)
endif
EXTRA_DIST += tests/crowd/same_order.sh
