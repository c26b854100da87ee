# The ways in which others take the project: as single files, through CMake, and as downloads.

amalgamation_files = amalgamation/stateling.c amalgamation/stateling.h amalgamation/stateling.hpp \
	amalgamation/stateling-scxml.c amalgamation/stateling-scxml.h
amalgamator = $(srcdir)/lib/amalgamate.awk
AMALGAMATE = $(AM_V_GEN)$(MKDIR_P) amalgamation && \
	$(AWK) -f $(amalgamator) -v root='$(srcdir)' -v title='$(PACKAGE_STRING)'

amalgamation: $(amalgamation_files)

amalgamation/stateling.h: $(amalgamator) Makefile $(include_HEADERS) $(pkginclude_HEADERS)
	$(AMALGAMATE) include/stateling.h include/stateling/generated.h include/stateling/loader.h \
		>$@.part && mv $@.part $@

amalgamation/stateling.hpp: amalgamation/stateling.h
	$(AMALGAMATE) -v header=stateling.h include/stateling.hpp >$@.part && mv $@.part $@

amalgamation/stateling.c: amalgamation/stateling.h $(core_sources)
	$(AMALGAMATE) -v header=stateling.h $(core_sources) >$@.part && mv $@.part $@

amalgamation/stateling-scxml.h: amalgamation/stateling.h include/stateling/scxml.h
	$(AMALGAMATE) -v header=stateling.h include/stateling/scxml.h >$@.part && mv $@.part $@

amalgamation/stateling-scxml.c: amalgamation/stateling-scxml.h $(base_sources) $(scxml_sources)
	$(AMALGAMATE) -v header=stateling-scxml.h $(scxml_sources) >$@.part && mv $@.part $@

if AMALGAMATED
nodist_libstateling_la_SOURCES = amalgamation/stateling.c
nodist_libstateling_scxml_la_SOURCES = amalgamation/stateling-scxml.c
else
libstateling_la_SOURCES = $(core_sources)
libstateling_scxml_la_SOURCES = $(scxml_sources)
endif

cmakedir = $(libdir)/cmake/stateling
cmake_DATA = stateling-config.cmake stateling-config-version.cmake
dist_cmake_DATA = lib/cmake/generate.cmake lib/cmake/package.cmake

# Debian's sources of what the packages contain. Elsewhere, put them in these folders yourself.
EXPAT_SOURCE = packages/sources/expat
editor_sources = packages/sources/jansson packages/sources/libmicrohttpd
packages/sources/expat $(editor_sources):
	$(AM_V_GEN)$(MKDIR_P) packages && \
		flock packages/lock $(srcdir)/lib/bindings/godot/fetch.sh $(@F) packages/sources

PACKAGE_CFLAGS = -O2
PACKAGE_STEP = srcdir='$(srcdir)' VERSION='$(VERSION)' CC='$(CC)' CFLAGS='$(PACKAGE_CFLAGS)' \
	EXPAT_SOURCE='$(EXPAT_SOURCE)' $(SHELL) $(srcdir)/lib/package.sh

command-linux command-windows: $(EXPAT_SOURCE) $(editor_sources)
	@$(PACKAGE_STEP) command $(@:command-%=%)

bundles: amalgamation command-linux command-windows godot-addon unity-package nuget
	@$(PACKAGE_STEP) bundles

clean-packages:
	rm -rf bundles packages

EXTRA_DIST += CMakeLists.txt lib/amalgamate.awk lib/cmake lib/package.sh
CLEANFILES += $(amalgamation_files)

.PHONY: amalgamation bundles clean-packages command-linux command-windows
