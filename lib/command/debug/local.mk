DEBUG_PAGE = \
	lib/command/debug/bundle.js \
	lib/command/debug/package-lock.json \
	lib/command/debug/page/actions.js \
	lib/command/debug/page/api.js \
	lib/command/debug/page/diagram/camera.js \
	lib/command/debug/page/diagram/diagram.jsx \
	lib/command/debug/page/diagram/graph.js \
	lib/command/debug/page/diagram/layout.js \
	lib/command/debug/page/diagram/room.js \
	lib/command/debug/page/diagram/shapes.jsx \
	lib/command/debug/page/diagram/sketch.js \
	lib/command/debug/page/drag.js \
	lib/command/debug/page/files.js \
	lib/command/debug/page/forms/completion.js \
	lib/command/debug/page/forms/element_form.jsx \
	lib/command/debug/page/forms/field.jsx \
	lib/command/debug/page/forms/inspector.jsx \
	lib/command/debug/page/forms/rows.jsx \
	lib/command/debug/page/forms/schema.js \
	lib/command/debug/page/icon.svg \
	lib/command/debug/page/index.html \
	lib/command/debug/page/keys.js \
	lib/command/debug/page/main.jsx \
	lib/command/debug/page/panels/characters.jsx \
	lib/command/debug/page/panels/controls.jsx \
	lib/command/debug/page/panels/header.jsx \
	lib/command/debug/page/panels/help.jsx \
	lib/command/debug/page/panels/lanes.jsx \
	lib/command/debug/page/panels/listbox.jsx \
	lib/command/debug/page/panels/log.jsx \
	lib/command/debug/page/panels/outline.jsx \
	lib/command/debug/page/panels/page.jsx \
	lib/command/debug/page/panels/splitter.jsx \
	lib/command/debug/page/panels/stage.jsx \
	lib/command/debug/page/panels/text_editor.jsx \
	lib/command/debug/page/panels/timeline.jsx \
	lib/command/debug/page/panels/values.jsx \
	lib/command/debug/page/picture.js \
	lib/command/debug/page/playback.js \
	lib/command/debug/page/selection.js \
	lib/command/debug/page/source/documents.js \
	lib/command/debug/page/source/edits.js \
	lib/command/debug/page/source/encoding.js \
	lib/command/debug/page/source/names.js \
	lib/command/debug/page/source/outline.js \
	lib/command/debug/page/source/splice.js \
	lib/command/debug/page/source/xml.js \
	lib/command/debug/page/steps.js \
	lib/command/debug/page/styles/diagram.css \
	lib/command/debug/page/styles/forms.css \
	lib/command/debug/page/styles/page.css \
	lib/command/debug/page/styles/panels.css \
	lib/command/debug/page/text.js \
	lib/command/debug/page/tree.js \
	lib/command/debug/page/view.js
EXTRA_DIST += $(DEBUG_PAGE) lib/command/debug/page/types.d.ts lib/command/debug/no_page.c \
	lib/command/debug/package.json lib/command/debug/.npmrc

if HAVE_DEBUGGER
noinst_LTLIBRARIES += lib/command/debug/libstateling-debug.la
lib_command_debug_libstateling_debug_la_SOURCES = \
	lib/command/debug/answers.h \
	lib/command/debug/api.c \
	lib/command/debug/api.h \
	lib/command/debug/browser.c \
	lib/command/debug/browser.h \
	lib/command/debug/chart_view.c \
	lib/command/debug/chart_view.h \
	lib/command/debug/debug.c \
	lib/command/debug/follower.c \
	lib/command/debug/follower.h \
	lib/command/debug/json.c \
	lib/command/debug/json.h \
	lib/command/debug/lanes.c \
	lib/command/debug/log.c \
	lib/command/debug/moment.c \
	lib/command/debug/page.h \
	lib/command/debug/player.c \
	lib/command/debug/player.h \
	lib/command/debug/player_report.c \
	lib/command/debug/renames.c \
	lib/command/debug/search.c \
	lib/command/debug/search.h \
	lib/command/debug/server.c \
	lib/command/debug/server.h \
	lib/command/debug/sources.c \
	lib/command/debug/sources.h \
	lib/command/debug/system.c \
	lib/command/debug/system.h \
	lib/command/debug/timeline.c \
	lib/command/debug/timeline.h \
	lib/command/debug/words.c \
	lib/command/debug/words.h
nodist_lib_command_debug_libstateling_debug_la_SOURCES = debug-page.c
lib_command_debug_libstateling_debug_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir) $(MICROHTTPD_CFLAGS) \
	$(JANSSON_CFLAGS) -D_FILE_OFFSET_BITS=64
lib_command_debug_libstateling_debug_la_LIBADD = $(MICROHTTPD_LIBS) $(JANSSON_LIBS)
DEBUG_LIBS = lib/command/debug/libstateling-debug.la
CLEANFILES += debug-page.c debug-page/page_files.c debug-page/LICENSES.txt
else
if HAVE_EXPAT
stateling_SOURCES += lib/command/debug/missing.c
endif
endif

# A clone bundles the page with npm's packages. A release has the bundle, so it needs no Node.js.
if CAN_BUNDLE
debug-page.c: $(DEBUG_PAGE) config.status
	$(AM_V_GEN)$(NODE) $(srcdir)/lib/command/debug/bundle.js debug-page
	$(AM_V_at)cp debug-page/page_files.c $@

dist-hook:
	$(NODE) $(srcdir)/lib/command/debug/bundle.js $(distdir)/lib/command/debug/bundle
else
debug-page.c: config.status
	$(AM_V_GEN)cat $(srcdir)/lib/command/debug/$(PAGE_FILES) >$@

dist-hook:
	@cp -R $(srcdir)/lib/command/debug/bundle $(distdir)/lib/command/debug || \
		echo 'warning: no page; before a release, run npm ci --prefix lib/command/debug' >&2
endif
