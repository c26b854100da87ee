core_sources += \
	lib/recording/characters.c \
	lib/recording/cursor.c \
	lib/recording/facts.c \
	lib/recording/facts.h \
	lib/recording/flush.c \
	lib/recording/format.h \
	lib/recording/heap.c \
	lib/recording/items.c \
	lib/recording/observe.c \
	lib/recording/read_chart.c \
	lib/recording/reader.h \
	lib/recording/record_text.c \
	lib/recording/recorder.c \
	lib/recording/recorder.h \
	lib/recording/recording.c \
	lib/recording/replay.c \
	lib/recording/ring.c \
	lib/recording/write_chart.c
