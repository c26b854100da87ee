TESTS += tests/release/headers.sh
if !AMALGAMATED
TESTS += tests/release/layers.sh tests/release/layers_faults.sh
endif
EXTRA_DIST += tests/release/abi tests/release/exports.sh tests/release/cmake tests/release/cmake_builds.sh \
	tests/release/bundles.sh tests/release/common.sh \
	tests/release/headers.sh tests/release/install.sh tests/release/last_release.sh \
	tests/release/layers.sh tests/release/layers_faults.sh tests/release/upgrade.sh \
	tests/release/load_door.c tests/release/stack.c tests/release/stack.sh \
	tests/release/assignment.c tests/release/assignment.sh tests/release/small_stack.c

LAST_RELEASE = 2c8d9d4

check-abi: $(lib_LTLIBRARIES)
	@$(RUN_SCRIPT) $(srcdir)/tests/release/exports.sh

check-releases: $(lib_LTLIBRARIES) $(bin_PROGRAMS)
	@CC='$(CC)' CXX='$(CXX)' $(RUN_SCRIPT) $(srcdir)/tests/release/last_release.sh $(LAST_RELEASE)

update-abi: $(lib_LTLIBRARIES)
	@UPDATE=yes $(RUN_SCRIPT) $(srcdir)/tests/release/exports.sh

check-stack: amalgamation
	@$(RUN_SCRIPT) $(srcdir)/tests/release/stack.sh

check-assignment: amalgamation
	@$(RUN_SCRIPT) $(srcdir)/tests/release/assignment.sh

check-install: dist amalgamation doc/examples/locomotion$(EXEEXT)
	@$(RUN_SCRIPT) $(srcdir)/tests/release/install.sh $(distdir).tar.gz

check-cmake: doc/examples/locomotion$(EXEEXT)
	@$(RUN_SCRIPT) $(srcdir)/tests/release/cmake_builds.sh

check-bundles: bundles
	@$(RUN_SCRIPT) $(srcdir)/tests/release/bundles.sh $(VERSION)

# In a copy of the sources, so that instrumented objects never mix with this tree's.
## Check does not fork here, as each process would write every file of counts again.
coverage:
	@test -n '$(GCOVR)' || { echo 'This needs gcovr: install it, and configure again.' >&2; exit 1; }
	$(MAKE) $(AM_MAKEFLAGS) distdir distdir=.coverage
	cd .coverage && ./configure --quiet --disable-shared --with-check --with-expat --without-sdl2 \
		CC=gcc CFLAGS='-O0 --coverage -fprofile-update=atomic' LDFLAGS=--coverage
	CK_FORK=no $(MAKE) $(AM_MAKEFLAGS) -C .coverage check VERBOSE=1
	cd .coverage && $(GCOVR) --filter 'lib/.*\.[ch]$$' --txt --html-details index.html \
		--print-summary --fail-under-line 95 --fail-under-branch 90 lib
	@echo 'Each line and branch is shown in $(abs_builddir)/.coverage/index.html'

.PHONY: check-abi check-releases update-abi check-stack check-assignment check-install \
	check-bundles check-cmake coverage
