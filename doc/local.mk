EXTRA_DIST += doc/Doxyfile doc/architecture.md doc/command.md doc/compatibility.md doc/csharp.md \
	doc/engines.md doc/performance.md doc/rules.md doc/saves.md doc/scxml.md doc/unity.md \
	doc/variables.md doc/images/crowds.svg doc/images/locomotion.svg doc/images/platformer.png
EXTRA_DIST += doc/debugger.md doc/generate.md doc/glossary.md doc/recording.md doc/images/debugger.png \
	doc/images/editor.png

if HAVE_EXPAT
update-images: stateling$(EXEEXT)
	./stateling$(EXEEXT) draw --format svg $(srcdir)/doc/examples/locomotion.scxml >locomotion.svg
	mv locomotion.svg $(srcdir)/doc/images/locomotion.svg
else
update-images: command-is-missing
endif

doc:
	@test -n '$(DOXYGEN)' || { echo 'This needs Doxygen: install it, and configure again.' >&2; exit 1; }
	VERSION='$(VERSION)' SRCDIR='$(abs_srcdir)' $(DOXYGEN) $(srcdir)/doc/Doxyfile
	@echo 'The reference is in $(abs_builddir)/doc/reference/files.html'

.PHONY: update-images doc
