# The ways in which other projects take the libraries: as single files, and through CMake.

amalgamation_files = amalgamation/stateling.c amalgamation/stateling.h amalgamation/stateling.hpp \
	amalgamation/stateling-scxml.c amalgamation/stateling-scxml.h
amalgamator = $(srcdir)/lib/amalgamate.awk
AMALGAMATE = $(AM_V_GEN)$(MKDIR_P) amalgamation && \
	$(AWK) -f $(amalgamator) -v root='$(srcdir)' -v title='$(PACKAGE_STRING)'

amalgamation: $(amalgamation_files)

amalgamation/stateling.h: $(amalgamator) Makefile $(include_HEADERS) $(pkginclude_HEADERS)
	$(AMALGAMATE) include/stateling.h include/stateling/loader.h >$@.part && mv $@.part $@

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

EXTRA_DIST += lib/amalgamate.awk
CLEANFILES += $(amalgamation_files)

.PHONY: amalgamation
