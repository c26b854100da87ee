EXTRA_DIST += tests/conformance/cases.jq tests/conformance/refused.txt \
	tests/conformance/run.sh tests/conformance/runner.sh

if HAVE_EXPAT
TESTS += tests/conformance/runner.sh

# A relative SUITE is looked for from the build folder, and then from the sources.
conformance: stateling$(EXEEXT) libstateling.la libstateling-scxml.la tests/generate/libplay.la
	@test -d "$$SUITE" || test ! -d "$(srcdir)/$${SUITE:-?}" || SUITE="$(srcdir)/$$SUITE"; \
	$(SHELL) $(srcdir)/tests/conformance/run.sh ./stateling$(EXEEXT) "$$SUITE" && \
	$(AM_TESTS_ENVIRONMENT) $(SHELL) $(srcdir)/tests/generate/players.sh "$$SUITE"
else
conformance: command-is-missing
endif

.PHONY: conformance
