core_sources += \
	lib/expression/arithmetic.c \
	lib/expression/arithmetic.h \
	lib/expression/convert.c \
	lib/expression/convert.h \
	lib/expression/decimal.c \
	lib/expression/decimal.h \
	lib/expression/emit.c \
	lib/expression/evaluate.c \
	lib/expression/evaluate.h \
	lib/expression/explain.c \
	lib/expression/lexer.c \
	lib/expression/lexer.h \
	lib/expression/parse_call.c \
	lib/expression/parse_expression.c \
	lib/expression/parse_name.c \
	lib/expression/parse_send.c \
	lib/expression/parse_statement.c \
	lib/expression/parser.c \
	lib/expression/parser.h \
	lib/expression/send.c
libstateling_la_LIBADD = $(LIBM)
