if HAVE_SDL2
if HAVE_EXPAT
TESTS += tests/game/program.sh

if HAVE_CHECK
check_PROGRAMS += tests/game/check_game
TESTS += tests/game/check_game
tests_game_check_game_SOURCES = tests/game/animation.c tests/game/combat.c \
	tests/game/fast_path.c tests/game/input.c tests/game/journal.c \
	tests/game/level.c tests/game/motion.c tests/game/replay.c tests/game/replay.h \
	tests/game/reloading.c tests/game/rewind.c tests/game/window.c
tests_game_check_game_CPPFLAGS = $(TEST_CPPFLAGS) $(PLATFORMER_CPPFLAGS)
tests_game_check_game_CFLAGS = $(TEST_CFLAGS) $(SDL2_CFLAGS)
tests_game_check_game_LDADD = doc/examples/platformer/libplatformer.la $(TEST_LIBS)
$(tests_game_check_game_OBJECTS): doc/examples/platformer/generated/hero.c

## The README's picture is the screenshot, made small with Netpbm:
##   bmptopnm platformer.bmp | pnmtopng -compression 9 >doc/images/platformer.png
check-game: doc/examples/platformer/platformer$(EXEEXT) tests/game/check_game$(EXEEXT)
	@$(SHELL) $(srcdir)/tests/game/program.sh
	srcdir=$(srcdir) SDL_VIDEODRIVER=dummy tests/game/check_game$(EXEEXT)
	@echo 'The screenshot is $(abs_builddir)/platformer.bmp'
else
check-game: check-is-missing
endif
else
check-game: game-is-missing
endif
else
check-game: game-is-missing
endif

game-is-missing:
	@echo 'This needs SDL2 and expat (Debian: libsdl2-dev libexpat1-dev): install them, and configure again.' >&2
	@exit 1

.PHONY: check-game game-is-missing
CLEANFILES += platformer.bmp edited-hero.scxml
EXTRA_DIST += tests/game/program.sh
