core_sources += \
	lib/crowd/agent.c \
	lib/crowd/agent.h \
	lib/crowd/batch_queue.c \
	lib/crowd/batch_queue.h \
	lib/crowd/check.c \
	lib/crowd/check.h \
	lib/crowd/crowd.c \
	lib/crowd/deadline_tree.c \
	lib/crowd/deadline_tree.h \
	lib/crowd/grouping.c \
	lib/crowd/grouping.h \
	lib/crowd/grouping_sse2.c \
	lib/crowd/post.c \
	lib/crowd/post.h \
	lib/crowd/send.c \
	lib/crowd/shared_run.c \
	lib/crowd/shared_run.h \
	lib/crowd/submit.c \
	lib/crowd/chunks.c \
	lib/crowd/chunks.h \
	lib/crowd/tracing.c \
	lib/crowd/update.c
