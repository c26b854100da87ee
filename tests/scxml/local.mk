if HAVE_EXPAT
TESTS += doc/scxml.md tests/scxml/reload.sh

if HAVE_CHECK
check_PROGRAMS += tests/scxml/check_scxml
TESTS += tests/scxml/check_scxml
tests_scxml_check_scxml_SOURCES = tests/scxml/algorithm.c tests/scxml/bindings.c \
	tests/scxml/conditions.c tests/scxml/content.c tests/scxml/edits.c tests/scxml/extensions.c \
	tests/scxml/failures.c tests/scxml/fixture.c tests/scxml/fixture.h tests/scxml/limits.c \
	tests/scxml/locomotion.c tests/scxml/messages.c tests/scxml/order.c \
	tests/scxml/random_document.c tests/scxml/random_document.h tests/scxml/reference.c \
	tests/scxml/reference.h tests/scxml/saved_files.c tests/scxml/time.c \
	tests/scxml/many_targets.c tests/scxml/write_document.c tests/scxml/capacity.c \
	tests/scxml/data.c tests/scxml/data_messages.c tests/scxml/release_1_0.c \
	tests/scxml/loaded_rows.c tests/scxml/parts.c tests/scxml/typed_data.c
tests_scxml_check_scxml_CPPFLAGS = $(TEST_CPPFLAGS)
tests_scxml_check_scxml_CFLAGS = $(TEST_CFLAGS)
tests_scxml_check_scxml_LDADD = libstateling-scxml.la $(TEST_LIBS)
endif
endif

EXTRA_DIST += tests/scxml/reload.sh
