DEBUG_TESTS = tests/debug/serving.sh tests/debug/recording.sh tests/debug/chart.sh \
	tests/debug/files.sh
EXTRA_DIST += $(DEBUG_TESTS) tests/debug/common.sh tests/debug/browser.js \
	tests/debug/chart.test.js tests/debug/editor.test.js tests/debug/edits.test.js \
	tests/debug/recording.test.js tests/debug/timing.js tests/debug/eslint.config.js \
	tests/debug/tsconfig.json tests/debug/package.json tests/debug/package-lock.json \
	tests/debug/.npmrc

if HAVE_DEBUGGER
TESTS += $(DEBUG_TESTS)
check_PROGRAMS += tests/debug/oddities
tests_debug_oddities_LDADD = libstateling.la
endif

# These need Node, Chromium, and: npm ci --prefix tests/debug
PRETTIER = tests/debug/node_modules/.bin/prettier --print-width 120 --log-level warn \
	'lib/command/debug/page/**/*.{js,jsx,ts}' lib/command/debug/bundle.js 'tests/debug/*.js'

lint-page:
	cd $(srcdir) && tests/debug/node_modules/.bin/tsc --project tests/debug && \
		tests/debug/node_modules/.bin/eslint --config tests/debug/eslint.config.js \
		--max-warnings 0 lib/command/debug/page lib/command/debug/bundle.js tests/debug && \
		$(PRETTIER) --check

format-page:
	cd $(srcdir) && $(PRETTIER) --write

check-page: stateling$(EXEEXT) doc/examples/stuck$(EXEEXT)
	node --test --test-concurrency=1 $(srcdir)/tests/debug/*.test.js

time-page: stateling$(EXEEXT)
	node $(srcdir)/tests/debug/timing.js

update-screenshot: stateling$(EXEEXT) doc/examples/stuck$(EXEEXT)
	SCREENSHOTS=$(srcdir)/doc/images node --test --test-concurrency=1 --test-name-pattern=manual \
		$(srcdir)/tests/debug/editor.test.js $(srcdir)/tests/debug/recording.test.js

.PHONY: lint-page format-page check-page time-page update-screenshot
