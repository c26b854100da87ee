noinst_PROGRAMS += doc/examples/boss doc/examples/cube doc/examples/fighter \
	doc/examples/locomotion doc/examples/monster doc/examples/patrol doc/examples/phases \
	doc/examples/rollback
doc_examples_boss_SOURCES = doc/examples/boss.c doc/examples/example.h
doc_examples_boss_LDADD = libstateling.la
doc_examples_cube_SOURCES = doc/examples/cube.c doc/examples/example.h
doc_examples_cube_LDADD = libstateling.la
doc_examples_fighter_SOURCES = doc/examples/fighter.c doc/examples/example.h
doc_examples_fighter_LDADD = libstateling.la
doc_examples_locomotion_SOURCES = doc/examples/locomotion.c
doc_examples_locomotion_LDADD = libstateling.la
doc_examples_monster_SOURCES = doc/examples/monster.c doc/examples/example.h
doc_examples_monster_LDADD = libstateling.la
doc_examples_patrol_SOURCES = doc/examples/patrol.c doc/examples/example.h
doc_examples_patrol_LDADD = libstateling.la
doc_examples_phases_SOURCES = doc/examples/phases.c doc/examples/example.h
doc_examples_phases_LDADD = libstateling.la
doc_examples_rollback_SOURCES = doc/examples/rollback.c doc/examples/example.h
doc_examples_rollback_LDADD = libstateling.la

if HAVE_CXX
check_PROGRAMS += doc/examples/knight
doc_examples_knight_SOURCES = doc/examples/knight.cpp
doc_examples_knight_CXXFLAGS = $(TYPED_CXXFLAGS)
doc_examples_knight_LDADD = libstateling.la
endif

if HAVE_PTHREAD
noinst_PROGRAMS += doc/examples/horde
doc_examples_horde_SOURCES = doc/examples/horde.c doc/examples/example.h
doc_examples_horde_CFLAGS = $(AM_CFLAGS) $(PTHREAD_CFLAGS)
doc_examples_horde_LDADD = libstateling.la $(PTHREAD_LIBS)
endif

if HAVE_EXPAT
noinst_PROGRAMS += doc/examples/reload
doc_examples_reload_SOURCES = doc/examples/reload.c doc/examples/locomotion_bindings.h
doc_examples_reload_LDADD = libstateling-scxml.la libstateling.la
endif
EXTRA_DIST += doc/examples/hero.scenario doc/examples/hero.scxml \
	doc/examples/locomotion.scenario doc/examples/locomotion.scxml \
	doc/examples/warrior/warrior.scenario doc/examples/warrior/warrior.scxml \
	doc/examples/warrior/weapon.scxml

if HAVE_EXPAT
noinst_PROGRAMS += doc/examples/stuck
doc_examples_stuck_LDADD = libstateling-scxml.la libstateling.la
endif
EXTRA_DIST += doc/examples/stuck.scxml
