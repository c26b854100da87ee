EXTRA_DIST += doc/examples/platformer/hero.scxml

if HAVE_SDL2
if HAVE_EXPAT
## All but main(), which the replays stand in for.
noinst_LTLIBRARIES += doc/examples/platformer/libplatformer.la
doc_examples_platformer_libplatformer_la_SOURCES = \
	doc/examples/example.h doc/examples/platformer/animation.c \
	doc/examples/platformer/animation.h doc/examples/platformer/body.c \
	doc/examples/platformer/body.h doc/examples/platformer/canvas.c \
	doc/examples/platformer/canvas.h doc/examples/platformer/collisions.c \
	doc/examples/platformer/collisions.h doc/examples/platformer/controls.c \
	doc/examples/platformer/controls.h doc/examples/platformer/enemy.c \
	doc/examples/platformer/enemy.h doc/examples/platformer/enemy_chart.c \
	doc/examples/platformer/font.c doc/examples/platformer/font.h doc/examples/platformer/game.c \
	doc/examples/platformer/game.h doc/examples/platformer/hero_game.c \
	doc/examples/platformer/hero_game.h doc/examples/platformer/hud.c \
	doc/examples/platformer/hud.h doc/examples/platformer/journal.c \
	doc/examples/platformer/journal.h doc/examples/platformer/level.c \
	doc/examples/platformer/level.h doc/examples/platformer/panel.c \
	doc/examples/platformer/panel.h doc/examples/platformer/past.c \
	doc/examples/platformer/past.h doc/examples/platformer/recording.c \
	doc/examples/platformer/recording.h doc/examples/platformer/reloading.c \
	doc/examples/platformer/reloading.h doc/examples/platformer/scenery.c \
	doc/examples/platformer/scenery.h doc/examples/platformer/sprites.c \
	doc/examples/platformer/sprites.h doc/examples/platformer/step.h \
	doc/examples/platformer/view.c doc/examples/platformer/view.h \
	doc/examples/platformer/window.c doc/examples/platformer/window.h \
	doc/examples/platformer/world.c doc/examples/platformer/world.h
nodist_doc_examples_platformer_libplatformer_la_SOURCES = doc/examples/platformer/generated/hero.c
doc_examples_platformer_libplatformer_la_CPPFLAGS = $(AM_CPPFLAGS) $(PLATFORMER_CPPFLAGS)
doc_examples_platformer_libplatformer_la_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
doc_examples_platformer_libplatformer_la_LIBADD = libstateling-scxml.la libstateling.la \
	$(SDL2_LIBS) $(LIBM)

noinst_PROGRAMS += doc/examples/platformer/platformer
doc_examples_platformer_platformer_SOURCES = doc/examples/platformer/main.c
doc_examples_platformer_platformer_CPPFLAGS = $(AM_CPPFLAGS) $(PLATFORMER_CPPFLAGS)
doc_examples_platformer_platformer_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
doc_examples_platformer_platformer_LDADD = doc/examples/platformer/libplatformer.la

## The hero's chart as C. The rule also writes hero.h.
PLATFORMER_CPPFLAGS = -Idoc/examples/platformer/generated -I$(srcdir)/doc/examples/platformer -DHERO_RELOADS
doc/examples/platformer/generated/hero.c: doc/examples/platformer/hero.scxml stateling$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) doc/examples/platformer/generated && \
	./stateling$(EXEEXT) generate --user 'struct hero' --include hero_game.h \
		-o doc/examples/platformer/generated $(srcdir)/doc/examples/platformer/hero.scxml
$(doc_examples_platformer_libplatformer_la_OBJECTS): doc/examples/platformer/generated/hero.c
$(doc_examples_platformer_platformer_OBJECTS): doc/examples/platformer/generated/hero.c
CLEANFILES += doc/examples/platformer/generated/hero.c doc/examples/platformer/generated/hero.h
endif
endif
