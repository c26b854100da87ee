# `make fuzz` runs each libFuzzer target under ASan and UBSan. A FUZZ_SEED of 0 picks a fresh one.
# What a run learns stays in tests/fuzz/out/, as does any input that fails.
FUZZ_CC = clang
FUZZ_SECONDS = 600
FUZZ_SEED = 0
FUZZ_TARGETS = calls expression recordings saves
FUZZ_LIBRARY_FILES = $(core_sources) $(RANDOM_SCENARIO_FILES)
FUZZ_LIBS = $(LIBM)
FUZZ_CFLAGS = -std=c99 -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all \
	-DSLING_ASSERTIONS -DSLING_FUZZING $(TEST_CPPFLAGS) $(EXPAT_CFLAGS)

if HAVE_EXPAT
FUZZ_TARGETS += scxml
FUZZ_LIBRARY_FILES += $(scxml_sources)
FUZZ_LIBS += $(EXPAT_LIBS)
endif

# The editor needs the command, without what only its main() calls.
if HAVE_DEBUGGER
FUZZ_TARGETS += editor
FUZZ_LIBRARY_FILES += $(stateling_SOURCES) $(lib_command_debug_libstateling_debug_la_SOURCES)
FUZZ_CFLAGS += $(JANSSON_CFLAGS)
FUZZ_LIBS += $(JANSSON_LIBS)
endif

EXTRA_DIST += tests/fuzz/editor.c tests/fuzz/calls.c tests/fuzz/expression.c tests/fuzz/expression.dict \
	tests/fuzz/fuzz.h tests/fuzz/saves.c tests/fuzz/scxml.c \
	tests/fuzz/scxml.dict tests/fuzz/scxml-seeds tests/fuzz/recordings.c

# Only the libraries' coverage guides the search. Tracing comparisons pays only for a parser.
tests/fuzz/out/objects.stamp: $(FUZZ_LIBRARY_FILES) $(pkginclude_HEADERS)
	$(AM_V_GEN)rm -f tests/fuzz/out/*.o && $(MKDIR_P) tests/fuzz/out && \
	for file in $(FUZZ_LIBRARY_FILES); do \
		case $$file in \
		*/command/main.c | */debug/debug.c | */debug/server.c) continue ;; \
		*lib/scxml/*.c | *lib/expression/*.c) guide=-fsanitize=fuzzer-no-link ;; \
		*lib/*.c) guide='-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp' ;; \
		*.c) guide= ;; \
		*) continue ;; \
		esac; \
		$(FUZZ_CC) $(FUZZ_CFLAGS) $$guide -c $(srcdir)/$$file \
			-o tests/fuzz/out/$$(echo $$file | tr / -).o || exit; \
	done && touch $@

fuzz: tests/fuzz/out/objects.stamp
	@for target in $(FUZZ_TARGETS); do \
		out=tests/fuzz/out/$$target; options=; \
		$(MKDIR_P) $$out-corpus || exit; \
		test ! -f $(srcdir)/tests/fuzz/$$target.dict || \
			options=-dict=$(srcdir)/tests/fuzz/$$target.dict; \
		if test $$target = scxml || test $$target = editor; then \
			find $(srcdir)/doc $(srcdir)/tests -name '*.scxml' ! -path '*/fuzz/out/*' \
				-exec cp -f {} $$out-corpus ';'; \
		fi; \
		test $$target != scxml || cp -f $(srcdir)/tests/fuzz/scxml-seeds/* $$out-corpus; \
		test $$target != recordings || for file in $(srcdir)/tests/recording/format-*/*; do \
			cp -f $$file $$out-corpus/$$(cksum <$$file | tr " " -); done; \
		echo "  FUZZ     $$target for $(FUZZ_SECONDS) s"; \
		$(FUZZ_CC) $(FUZZ_CFLAGS) -fsanitize=fuzzer $(srcdir)/tests/fuzz/$$target.c \
			tests/fuzz/out/*.o $(FUZZ_LIBS) -o $$out || exit; \
		$$out -max_total_time=$(FUZZ_SECONDS) -seed=$(FUZZ_SEED) -max_len=8192 -len_control=20 \
			-entropic=0 -timeout=60 -artifact_prefix=$$out- $$options $$out-corpus 2>$$out.log || \
			{ tail -n 80 $$out.log >&2; exit 1; }; \
		tail -n 1 $$out.log; \
	done

clean-fuzz:
	rm -rf tests/fuzz/out

.PHONY: fuzz clean-fuzz
