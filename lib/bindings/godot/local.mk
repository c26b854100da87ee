godot_sources = \
	lib/bindings/godot/chart/chart.c \
	lib/bindings/godot/chart/chart.h \
	lib/bindings/godot/chart/convert.c \
	lib/bindings/godot/chart/convert.h \
	lib/bindings/godot/chart/definition.c \
	lib/bindings/godot/chart/definition.h \
	lib/bindings/godot/chart/from_rows.c \
	lib/bindings/godot/chart/from_scxml.c \
	lib/bindings/godot/chart/loader.c \
	lib/bindings/godot/chart/options.c \
	lib/bindings/godot/chart/options.h \
	lib/bindings/godot/chart/outline.c \
	lib/bindings/godot/chart/outline.h \
	lib/bindings/godot/chart/program.c \
	lib/bindings/godot/chart/program.h \
	lib/bindings/godot/chart/suggestion.h \
	lib/bindings/godot/chart/symbols.c \
	lib/bindings/godot/chart/symbols.h \
	lib/bindings/godot/extension.c \
	lib/bindings/godot/gd/api.c \
	lib/bindings/godot/gd/api.h \
	lib/bindings/godot/gd/class.c \
	lib/bindings/godot/gd/class.h \
	lib/bindings/godot/gd/engine.c \
	lib/bindings/godot/gd/engine.h \
	lib/bindings/godot/gd/method.c \
	lib/bindings/godot/gd/method.h \
	lib/bindings/godot/gd/value.c \
	lib/bindings/godot/gd/value.h \
	lib/bindings/godot/node/character.c \
	lib/bindings/godot/node/constants.c \
	lib/bindings/godot/node/crowd.c \
	lib/bindings/godot/node/debugger.c \
	lib/bindings/godot/node/lifetime.c \
	lib/bindings/godot/node/machine.c \
	lib/bindings/godot/node/node.c \
	lib/bindings/godot/node/node.h \
	lib/bindings/godot/node/saves.c \
	lib/bindings/godot/run/animation.c \
	lib/bindings/godot/run/animation.h \
	lib/bindings/godot/run/batches.c \
	lib/bindings/godot/run/batches.h \
	lib/bindings/godot/run/bindings.c \
	lib/bindings/godot/run/bindings.h \
	lib/bindings/godot/run/callbacks.c \
	lib/bindings/godot/run/callbacks.h \
	lib/bindings/godot/run/frames.c \
	lib/bindings/godot/run/frames.h \
	lib/bindings/godot/run/history.c \
	lib/bindings/godot/run/history.h \
	lib/bindings/godot/run/instance.c \
	lib/bindings/godot/run/instance.h \
	lib/bindings/godot/run/members.c \
	lib/bindings/godot/run/members.h \
	lib/bindings/godot/run/missing.c \
	lib/bindings/godot/run/missing.h \
	lib/bindings/godot/run/objects.c \
	lib/bindings/godot/run/objects.h \
	lib/bindings/godot/run/paths.c \
	lib/bindings/godot/run/paths.h \
	lib/bindings/godot/run/payloads.c \
	lib/bindings/godot/run/payloads.h \
	lib/bindings/godot/run/player.c \
	lib/bindings/godot/run/player.h \
	lib/bindings/godot/run/properties.c \
	lib/bindings/godot/run/properties.h \
	lib/bindings/godot/run/property_types.c \
	lib/bindings/godot/run/property_types.h \
	lib/bindings/godot/run/recording.c \
	lib/bindings/godot/run/recording.h \
	lib/bindings/godot/run/runner.c \
	lib/bindings/godot/run/runner.h \
	lib/bindings/godot/run/sleep.c \
	lib/bindings/godot/run/sleep.h
EXTRA_DIST += lib/bindings/godot/fetch.sh \
	lib/bindings/godot/addon/editor/chart_text.gd \
	lib/bindings/godot/addon/editor/debugger.gd \
	lib/bindings/godot/addon/editor/diagrams.gd \
	lib/bindings/godot/addon/editor/inspector.gd \
	lib/bindings/godot/addon/editor/machines_tab.gd \
	lib/bindings/godot/addon/editor/new_chart.gd \
	lib/bindings/godot/addon/editor/outline.gd \
	lib/bindings/godot/addon/editor/plugin.gd \
	lib/bindings/godot/addon/editor/text_panel.gd \
	lib/bindings/godot/addon/help/StatelingChart.xml \
	lib/bindings/godot/addon/help/StatelingCrowd.xml \
	lib/bindings/godot/addon/help/StatelingMachine.xml \
	lib/bindings/godot/addon/help/StatelingNode.xml \
	lib/bindings/godot/addon/icons/chart.svg \
	lib/bindings/godot/addon/icons/crowd.svg \
	lib/bindings/godot/addon/icons/machine.svg \
	lib/bindings/godot/addon/plugin.cfg \
	lib/bindings/godot/addon/stateling.gdextension

## For the tests: the extension as a module that uses this build's libraries.
EXTRA_LTLIBRARIES = lib/bindings/godot/stateling.la
lib_bindings_godot_stateling_la_SOURCES = $(godot_sources)
lib_bindings_godot_stateling_la_CPPFLAGS = $(AM_CPPFLAGS) -isystem godot-include
lib_bindings_godot_stateling_la_CFLAGS = $(LIBRARY_CFLAGS)
lib_bindings_godot_stateling_la_LDFLAGS = -module -shared -avoid-version -rpath '$(libdir)'
lib_bindings_godot_stateling_la_LIBADD = lib/base/libbase.la libstateling-scxml.la libstateling.la
CLEANFILES += lib/bindings/godot/stateling.la

godot_header = godot-include/gdextension_interface.h
$(lib_bindings_godot_stateling_la_OBJECTS): $(godot_header)

$(godot_header):
	@test -n '$(GODOT)' || { echo 'This needs Godot 4.4 or later: configure with GODOT=PATH.' >&2; exit 1; }
	$(AM_V_GEN)$(MKDIR_P) godot-include && cd godot-include && \
		'$(GODOT)' --headless --quiet --dump-gdextension-interface

godot-addon: $(godot_header) $(EXPAT_SOURCE) $(editor_sources)
	@$(PACKAGE_STEP) addon linux
	@if command -v x86_64-w64-mingw32-gcc >/dev/null; then $(PACKAGE_STEP) addon windows; else \
		echo 'No library for Windows: install MinGW-w64 (Debian: gcc-mingw-w64-x86-64).' >&2; fi

clean-godot:
	rm -rf addons godot-include godot-work

.PHONY: godot-addon clean-godot
