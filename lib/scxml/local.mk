scxml_sources = \
	lib/scxml/bindings.c \
	lib/scxml/bindings.h \
	lib/scxml/calls.c \
	lib/scxml/capacity.c \
	lib/scxml/census.c \
	lib/scxml/content.c \
	lib/scxml/content.h \
	lib/scxml/data.c \
	lib/scxml/data.h \
	lib/scxml/document.h \
	lib/scxml/elements.c \
	lib/scxml/encoding.c \
	lib/scxml/events.c \
	lib/scxml/events.h \
	lib/scxml/expression.c \
	lib/scxml/expression.h \
	lib/scxml/fields.c \
	lib/scxml/file.c \
	lib/scxml/grammar.c \
	lib/scxml/grammar.h \
	lib/scxml/host.c \
	lib/scxml/host.h \
	lib/scxml/literal.c \
	lib/scxml/load.c \
	lib/scxml/loader.h \
	lib/scxml/messages.c \
	lib/scxml/messages.h \
	lib/scxml/names.c \
	lib/scxml/parts.c \
	lib/scxml/parts.h \
	lib/scxml/position.c \
	lib/scxml/reader.h \
	lib/scxml/scope.c \
	lib/scxml/script.c \
	lib/scxml/script.h \
	lib/scxml/send.c \
	lib/scxml/state.h \
	lib/scxml/states.c \
	lib/scxml/states.h \
	lib/scxml/syntax.c \
	lib/scxml/targets.c \
	lib/scxml/transitions.c \
	lib/scxml/tree.c \
	lib/scxml/trial.c \
	lib/scxml/values.c \
	lib/scxml/values.h \
	lib/scxml/xml.c \
	lib/scxml/xml.h

if HAVE_EXPAT
pkginclude_HEADERS += include/stateling/scxml.h
pkgconfig_DATA += stateling-scxml.pc
lib_LTLIBRARIES += libstateling-scxml.la
libstateling_scxml_la_CFLAGS = $(LIBRARY_CFLAGS) $(EXPAT_CFLAGS)
libstateling_scxml_la_LDFLAGS = $(LIBRARY_LDFLAGS)
libstateling_scxml_la_LIBADD = lib/base/libbase.la libstateling.la $(EXPAT_LIBS)
endif
