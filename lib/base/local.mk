base_sources = \
	lib/base/bytes.c \
	lib/base/bytes.h \
	lib/base/duration.c \
	lib/base/duration.h \
	lib/base/lookup.c \
	lib/base/lookup.h \
	lib/base/memory.c \
	lib/base/memory.h \
	lib/base/number.h \
	lib/base/portable.h \
	lib/base/span.h \
	lib/base/spelling.c \
	lib/base/spelling.h \
	lib/base/text.c \
	lib/base/text.h \
	lib/base/utf8.c \
	lib/base/utf8.h
core_sources += $(base_sources)

## The shared library hides these functions, so the loader and the command link their own copy.
noinst_LTLIBRARIES += lib/base/libbase.la
lib_base_libbase_la_SOURCES = $(base_sources)
lib_base_libbase_la_CFLAGS = $(LIBRARY_CFLAGS)
