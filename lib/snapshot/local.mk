core_sources += \
	lib/snapshot/configuration.c \
	lib/snapshot/configuration.h \
	lib/snapshot/describe.c \
	lib/snapshot/format.h \
	lib/snapshot/handover.c \
	lib/snapshot/handover.h \
	lib/snapshot/machine_set.h \
	lib/snapshot/mapping.c \
	lib/snapshot/mapping.h \
	lib/snapshot/older.c \
	lib/snapshot/older.h \
	lib/snapshot/past.c \
	lib/snapshot/payload.c \
	lib/snapshot/read.c \
	lib/snapshot/restore.c \
	lib/snapshot/restore.h \
	lib/snapshot/rows.c \
	lib/snapshot/rows.h \
	lib/snapshot/save_record.h \
	lib/snapshot/transfer.c \
	lib/snapshot/variables.c \
	lib/snapshot/write.c
