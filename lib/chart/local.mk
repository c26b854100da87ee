core_sources += \
	lib/chart/chart.c \
	lib/chart/chart.h \
	lib/chart/code.h \
	lib/chart/description.c \
	lib/chart/description.h \
	lib/chart/filter.h \
	lib/chart/hash.c \
	lib/chart/hash.h \
	lib/chart/layout.h \
	lib/chart/members.c \
	lib/chart/members.h \
	lib/chart/operation.h \
	lib/chart/plan.h \
	lib/chart/row_index.h \
	lib/chart/search.c \
	lib/chart/status.c \
	lib/chart/tracer.h \
	lib/chart/symbols.c \
	lib/chart/value.h
