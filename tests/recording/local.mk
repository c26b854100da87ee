TESTS += doc/recording.md
EXTRA_DIST += tests/recording/format-1 tests/recording/format-2
if HAVE_CHECK
check_PROGRAMS += tests/recording/check_recording
TESTS += tests/recording/check_recording
tests_recording_check_recording_SOURCES = tests/model/scenario.c tests/model/scenario.h \
	tests/recording/coverage.c tests/recording/formats.c tests/recording/properties.c \
	tests/recording/reader.c tests/recording/recorder.c tests/recording/tape.c \
	tests/recording/tape.h tests/recording/tracers.c
tests_recording_check_recording_CPPFLAGS = $(TEST_CPPFLAGS)
tests_recording_check_recording_CFLAGS = $(TEST_CFLAGS) $(PTHREAD_CFLAGS)
tests_recording_check_recording_LDADD = $(TEST_LIBS) $(PTHREAD_LIBS)
if HAVE_PTHREAD
tests_recording_check_recording_SOURCES += tests/recording/threads.c
endif
endif
