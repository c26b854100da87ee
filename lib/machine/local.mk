core_sources += \
	lib/machine/agents.c \
	lib/machine/evaluate.c \
	lib/machine/frame.c \
	lib/machine/generated.c \
	lib/machine/handle.c \
	lib/machine/handle.h \
	lib/machine/hold.c \
	lib/machine/machine.c \
	lib/machine/payload.c \
	lib/machine/preview.c \
	lib/machine/queries.c \
	lib/machine/quiet.c \
	lib/machine/request.c \
	lib/machine/start_in.c \
	lib/machine/store.c \
	lib/machine/time_left.c \
	lib/machine/tracer.c \
	lib/machine/tracer.h \
	lib/machine/update.c \
	lib/machine/variables.c
