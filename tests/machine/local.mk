if HAVE_CHECK
check_PROGRAMS += tests/machine/check_machine
TESTS += tests/machine/check_machine
tests_machine_check_machine_SOURCES = tests/machine/blocks.c tests/machine/events.c \
	tests/machine/freeing.c tests/machine/history.c tests/machine/holds.c tests/machine/misuse.c \
	tests/machine/queries.c tests/machine/regions.c tests/machine/requests.c \
	tests/machine/settled.c tests/machine/skip_exit.c tests/machine/store.c tests/machine/timers.c tests/machine/trace.c \
	tests/machine/transitions.c tests/machine/updates.c tests/machine/float_time.c \
	tests/machine/loops.c tests/machine/payload_room.c tests/machine/first_rows.c \
	tests/machine/past.c tests/machine/polling.c tests/machine/quiet.c tests/machine/time_scale.c
tests_machine_check_machine_CPPFLAGS = $(TEST_CPPFLAGS)
tests_machine_check_machine_CFLAGS = $(TEST_CFLAGS)
tests_machine_check_machine_LDADD = $(TEST_LIBS)
endif
