pkginclude_HEADERS += include/stateling/generated_values.h

## The tests use these too.
core_objects = $(libstateling_la_OBJECTS)
code_printer_sources = \
	lib/command/generate/c_names.c \
	lib/command/generate/c_names.h \
	lib/command/generate/c_text.c \
	lib/command/generate/c_text.h \
	lib/command/generate/callbacks.c \
	lib/command/generate/code.c \
	lib/command/generate/code.h \
	lib/command/generate/expression.c \
	lib/command/generate/generator.c \
	lib/command/generate/generator.h \
	lib/command/generate/operators.c \
	lib/command/generate/term.c \
	lib/command/generate/term.h

if HAVE_EXPAT
stateling_SOURCES += $(code_printer_sources) \
	lib/command/generate/branch.c \
	lib/command/generate/build.c \
	lib/command/generate/crowd.c \
	lib/command/generate/engine.c \
	lib/command/generate/files.c \
	lib/command/generate/files.h \
	lib/command/generate/generate.c \
	lib/command/generate/header.c \
	lib/command/generate/load.c \
	lib/command/generate/load.h \
	lib/command/generate/machine.c \
	lib/command/generate/plans.h \
	lib/command/generate/programs.c \
	lib/command/generate/reload.c \
	lib/command/generate/rows.c \
	lib/command/generate/rows.h \
	lib/command/generate/search.c \
	lib/command/generate/table.c \
	lib/command/generate/table.h \
	lib/command/generate/transitions.c
endif
