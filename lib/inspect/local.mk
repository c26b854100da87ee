core_sources += \
	lib/inspect/check.c \
	lib/inspect/check.h \
	lib/inspect/coverage.c \
	lib/inspect/diagram.c \
	lib/inspect/diagram.h \
	lib/inspect/dot.c \
	lib/inspect/label.c \
	lib/inspect/label.h \
	lib/inspect/loops.c \
	lib/inspect/mermaid.c \
	lib/inspect/reachable.c \
	lib/inspect/repeats.c \
	lib/inspect/shadowed.c \
	lib/inspect/trace_text.c
