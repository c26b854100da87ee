if HAVE_EXPAT
bin_PROGRAMS += stateling
dist_man_MANS = doc/stateling.1
stateling_SOURCES = \
	lib/command/chain.c \
	lib/command/chain.h \
	lib/command/chart_file.c \
	lib/command/chart_file.h \
	lib/command/check.c \
	lib/command/command.h \
	lib/command/describe.c \
	lib/command/describe.h \
	lib/command/draw.c \
	lib/command/failure.c \
	lib/command/failure.h \
	lib/command/graphviz.c \
	lib/command/graphviz.h \
	lib/command/heap.c \
	lib/command/heap.h \
	lib/command/hints.c \
	lib/command/hints.h \
	lib/command/main.c \
	lib/command/output.c \
	lib/command/output.h \
	lib/command/path.c \
	lib/command/path.h \
	lib/command/regions.c \
	lib/command/regions.h \
	lib/command/run.c \
	lib/command/scenario.c \
	lib/command/scenario.h \
	lib/command/scenario_file.c \
	lib/command/scenario_file.h \
	lib/command/session.c \
	lib/command/session.h \
	lib/command/sizes.c \
	lib/command/sizes.h \
	lib/command/step.c \
	lib/command/step.h \
	lib/command/test.c \
	lib/command/trace_printer.c \
	lib/command/trace_printer.h \
	lib/command/value.c \
	lib/command/value.h
## The generator reads the core's own tables, which the shared library hides.
stateling_LDFLAGS = $(COMMAND_LDFLAGS)
stateling_LDADD = $(DEBUG_LIBS) $(libstateling_scxml_la_OBJECTS) $(core_objects) $(EXPAT_LIBS) $(LIBM)
EXTRA_stateling_DEPENDENCIES = libstateling-scxml.la libstateling.la
endif

command-is-missing:
	@echo 'This needs the stateling command, and so expat (Debian: libexpat1-dev).' >&2
	@exit 1

.PHONY: command-is-missing
