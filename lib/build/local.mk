core_sources += \
	lib/build/builder.c \
	lib/build/builder.h \
	lib/build/compile.c \
	lib/build/compile.h \
	lib/build/compile_code.c \
	lib/build/compile_durations.c \
	lib/build/compile_events.c \
	lib/build/compile_filters.c \
	lib/build/compile_functions.c \
	lib/build/compile_layout.c \
	lib/build/compile_past.c \
	lib/build/compile_payloads.c \
	lib/build/compile_plans.c \
	lib/build/compile_moments.c lib/build/compile_retries.c \
	lib/build/compile_row_index.c \
	lib/build/compile_rows.c \
	lib/build/compile_states.c \
	lib/build/compile_targets.c \
	lib/build/compile_tree.c \
	lib/build/compile_variables.c \
	lib/build/edit.c \
	lib/build/options.c \
	lib/build/part.c \
	lib/build/planner.c \
	lib/build/planner.h \
	lib/build/source.c
