ACLOCAL_AMFLAGS = -I .aux
AM_CPPFLAGS = -I$(srcdir)/include
AM_CFLAGS = -std=c99 $(WARNING_CFLAGS)

LIBRARY_CFLAGS = $(AM_CFLAGS) $(EXPORT_CFLAGS)
LIBRARY_LDFLAGS = -version-info 0:0:0 -no-undefined

TEST_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests
TEST_CFLAGS = -std=c99 -Wall -Wextra $(CHECK_CFLAGS)
TEST_LIBS = tests/libsupport.la libstateling.la $(CHECK_LIBS)

# What test scripts may use. They run in the build folder.
AM_TESTS_ENVIRONMENT = \
	export srcdir='$(srcdir)' CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)';
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = $(SHELL)

# The sections below add to these.
bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LTLIBRARIES =
check_PROGRAMS =
check_LTLIBRARIES =
check_DATA =
EXTRA_PROGRAMS =
TESTS =
EXTRA_DIST = .autom4te.cfg LICENSE bootstrap doc/architecture.md doc/rules.md
CLEANFILES =

# ---- The core library ----------------------------------------------------------------------------

lib_LTLIBRARIES = libstateling.la
libstateling_la_SOURCES = lib/chart/builder.c lib/chart/builder.h lib/chart/chart.c \
	lib/chart/chart.h lib/chart/compile.c lib/chart/compile.h lib/chart/compile_events.c \
	lib/chart/compile_layout.c lib/chart/compile_rows.c lib/chart/compile_states.c \
	lib/chart/compile_targets.c lib/chart/compile_tree.c lib/chart/description.c \
	lib/chart/description.h lib/chart/edit.c lib/chart/fingerprint.c lib/chart/lookup.c \
	lib/chart/lookup.h lib/chart/memory.c lib/chart/memory.h lib/chart/options.c \
	lib/chart/part.c lib/chart/portable.h lib/chart/status.c lib/chart/text.c lib/chart/text.h
libstateling_la_SOURCES += lib/machine/clock.c lib/machine/clock.h lib/machine/hold.c \
	lib/machine/hold.h lib/machine/machine.c lib/machine/plan.c lib/machine/plan.h \
	lib/machine/preview.c lib/machine/queue.c lib/machine/queue.h lib/machine/request.c \
	lib/machine/run.c lib/machine/run.h lib/machine/select.c lib/machine/select.h \
	lib/machine/selection.c lib/machine/send.c lib/machine/step.c lib/machine/step.h \
	lib/machine/store.c lib/machine/store.h lib/machine/transition.c lib/machine/transition.h \
	lib/machine/update.c lib/machine/update.h lib/machine/view.c lib/machine/view.h
libstateling_la_SOURCES += lib/crowd/agent.c lib/crowd/agent.h lib/crowd/calendar.c \
	lib/crowd/calendar.h lib/crowd/courier.c lib/crowd/courier.h lib/crowd/crowd.c \
	lib/crowd/crowd_send.c lib/crowd/crowd_update.c lib/crowd/grouping.c lib/crowd/grouping.h \
	lib/crowd/grouping_sse2.c lib/crowd/mailbag.c lib/crowd/mailbag.h
libstateling_la_SOURCES += lib/snapshot/configuration.c lib/snapshot/configuration.h \
	lib/snapshot/describe.c lib/snapshot/fact.h lib/snapshot/format.h lib/snapshot/handover.c \
	lib/snapshot/handover.h lib/snapshot/mapping.c lib/snapshot/mapping.h lib/snapshot/party.h \
	lib/snapshot/read.c lib/snapshot/restore.c lib/snapshot/restore.h lib/snapshot/transfer.c \
	lib/snapshot/write.c
libstateling_la_SOURCES += lib/inspect/check.c lib/inspect/check.h lib/inspect/diagram.c \
	lib/inspect/diagram.h lib/inspect/dot.c lib/inspect/label.c lib/inspect/label.h \
	lib/inspect/mermaid.c lib/inspect/outline.c lib/inspect/outline.h lib/inspect/reachable.c \
	lib/inspect/scope.c lib/inspect/shadowed.c lib/inspect/trace_text.c
libstateling_la_CPPFLAGS = $(AM_CPPFLAGS)
libstateling_la_CFLAGS = $(LIBRARY_CFLAGS)
libstateling_la_LDFLAGS = $(LIBRARY_LDFLAGS)

include_HEADERS = include/stateling.h
pkginclude_HEADERS = include/stateling/builder.h include/stateling/chart.h \
	include/stateling/crowd.h include/stateling/inspect.h include/stateling/machine.h \
	include/stateling/snapshot.h include/stateling/timing.h include/stateling/trace.h \
	include/stateling/types.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = stateling.pc
if HAVE_EXPAT
pkgconfig_DATA += stateling-scxml.pc
endif

# ---- What the tests share ------------------------------------------------------------------------

# Random charts and the characters that drive them. They need no Check, so the fuzzers use them too.
RANDOM_SCENARIO_FILES = tests/support/actor.c tests/support/actor.h tests/support/dice.h \
	tests/support/random_build.c tests/support/random_chart.c tests/support/random_chart.h \
	tests/support/request.c tests/support/request.h tests/support/transcript.c \
	tests/support/transcript.h tests/support/validity.c tests/support/validity.h

if HAVE_CHECK
check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/allocator.c tests/support/allocator.h \
	tests/support/cast.c tests/support/cast.h tests/support/random.h tests/support/scene.c \
	tests/support/scene.h tests/support/story.c tests/support/story.h tests/support/suites.c \
	tests/support/suites.h tests/support/ways.c tests/support/ways.h $(RANDOM_SCENARIO_FILES)
tests_libsupport_la_CPPFLAGS = $(TEST_CPPFLAGS)
tests_libsupport_la_CFLAGS = $(TEST_CFLAGS)
else
check_DATA += check-is-missing
endif

check-is-missing:
	@echo 'The tests need Check (Debian: check), which configure did not find.' >&2
	@echo 'Install it and configure again, or run ./bootstrap check in a fresh clone.' >&2
	@exit 1

# As `make check`, but shows Check's counts and failures, which Automake keeps in logs.
check-counted:
	@status=0; rm -f $(TEST_LOGS); \
	$(MAKE) $(AM_MAKEFLAGS) check VERBOSE=1 || status=$$?; \
	grep -sh '^[0-9]*%: Checks: ' $(TEST_LOGS) /dev/null; \
	exit $$status

.PHONY: check-is-missing check-counted

# ---- Tests of charts, machines and crowds --------------------------------------------------------

if HAVE_CHECK
check_PROGRAMS += tests/chart/check_chart
TESTS += tests/chart/check_chart
tests_chart_check_chart_SOURCES = tests/chart/builder.c tests/chart/editing.c \
	tests/chart/limits.c tests/chart/main.c tests/chart/mistakes.c tests/chart/out_of_memory.c \
	tests/chart/reading.c tests/chart/refusal.h
tests_chart_check_chart_CPPFLAGS = $(TEST_CPPFLAGS)
tests_chart_check_chart_CFLAGS = $(TEST_CFLAGS)
tests_chart_check_chart_LDADD = $(TEST_LIBS)

check_PROGRAMS += tests/machine/check_machine
TESTS += tests/machine/check_machine
tests_machine_check_machine_SOURCES = tests/machine/blocks.c tests/machine/events.c \
	tests/machine/freeing.c tests/machine/history.c tests/machine/holds.c tests/machine/main.c \
	tests/machine/misuse.c tests/machine/queries.c tests/machine/regions.c \
	tests/machine/requests.c tests/machine/skip_exit.c tests/machine/store.c \
	tests/machine/timers.c tests/machine/trace.c tests/machine/transitions.c \
	tests/machine/updates.c
tests_machine_check_machine_CPPFLAGS = $(TEST_CPPFLAGS)
tests_machine_check_machine_CFLAGS = $(TEST_CFLAGS)
tests_machine_check_machine_LDADD = $(TEST_LIBS)

check_PROGRAMS += tests/crowd/check_crowd
TESTS += tests/crowd/check_crowd
tests_crowd_check_crowd_SOURCES = tests/crowd/agents.c tests/crowd/batches.c \
	tests/crowd/clock.c tests/crowd/crowd.h tests/crowd/grouping.c tests/crowd/main.c \
	tests/crowd/messages.c
tests_crowd_check_crowd_CPPFLAGS = $(TEST_CPPFLAGS)
tests_crowd_check_crowd_CFLAGS = $(TEST_CFLAGS) $(PTHREAD_CFLAGS)
tests_crowd_check_crowd_LDADD = $(TEST_LIBS) $(PTHREAD_LIBS)
if HAVE_PTHREAD
tests_crowd_check_crowd_SOURCES += tests/crowd/threads.c
endif

## The library's sources are compiled in, without SSE2, and must give the same order of agents.
check_PROGRAMS += tests/crowd/check_portable
TESTS += tests/crowd/check_portable
tests_crowd_check_portable_SOURCES = tests/crowd/grouping.c tests/crowd/main.c \
	$(libstateling_la_SOURCES)
tests_crowd_check_portable_CPPFLAGS = $(TEST_CPPFLAGS) -DSLING_NO_SIMD
tests_crowd_check_portable_CFLAGS = $(TEST_CFLAGS)
tests_crowd_check_portable_LDADD = tests/libsupport.la $(CHECK_LIBS)
endif

# ---- Random charts against a model of the rules --------------------------------------------------

if HAVE_CHECK
check_PROGRAMS += tests/model/model
TESTS += tests/model/model
tests_model_model_SOURCES = tests/model/calls.c tests/model/main.c tests/model/model.h \
	tests/model/parts.h tests/model/queries.c tests/model/scenario.c tests/model/scenario.h \
	tests/model/selection.c tests/model/steps.c tests/model/test_agreement.c \
	tests/model/test_corners.c tests/model/test_crowd.c tests/model/test_invariants.c \
	tests/model/transition.c tests/model/tree.c tests/model/waiting.c
tests_model_model_CPPFLAGS = $(TEST_CPPFLAGS)
tests_model_model_CFLAGS = $(TEST_CFLAGS)
tests_model_model_LDADD = $(TEST_LIBS)
endif

# ---- Tests of saves and moves --------------------------------------------------------------------

TESTS += doc/saves.md
EXTRA_DIST += doc/saves.md tests/snapshot/format-1
if HAVE_CHECK
check_PROGRAMS += tests/snapshot/check_snapshot
TESTS += tests/snapshot/check_snapshot
tests_snapshot_check_snapshot_SOURCES = tests/snapshot/crowds.c tests/snapshot/format_1.c \
	tests/snapshot/main.c tests/snapshot/moves.c tests/snapshot/properties.c \
	tests/snapshot/refusals.c tests/snapshot/saved.c tests/snapshot/saved.h tests/snapshot/saves.c
tests_snapshot_check_snapshot_CPPFLAGS = $(TEST_CPPFLAGS)
tests_snapshot_check_snapshot_CFLAGS = $(TEST_CFLAGS)
tests_snapshot_check_snapshot_LDADD = $(TEST_LIBS)
endif

# ---- The examples, and the code in the manual ----------------------------------------------------

noinst_PROGRAMS += doc/examples/cube doc/examples/fighter doc/examples/locomotion \
	doc/examples/monster doc/examples/patrol doc/examples/phases doc/examples/rollback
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

# A transcript in TESTS is replayed. A page in TESTS has its code extracted, built and run.
TEST_EXTENSIONS += .transcript .md
TRANSCRIPT_LOG_COMPILER = $(SHELL) $(srcdir)/tests/examples/transcript.sh
MD_LOG_COMPILER = $(SHELL) $(srcdir)/tests/examples/page.sh
AM_TESTS_ENVIRONMENT += export CXXFLAGS='$(CXXFLAGS)';

EXAMPLE_TESTS = tests/examples/runners.sh tests/examples/commands.transcript \
	tests/examples/cube.transcript tests/examples/fighter.transcript \
	tests/examples/locomotion.transcript tests/examples/monster.transcript \
	tests/examples/patrol.transcript tests/examples/phases.transcript \
	tests/examples/rollback.transcript README.md doc/crowds.md doc/recipes.md doc/tutorial.md

if HAVE_PTHREAD
noinst_PROGRAMS += doc/examples/horde
doc_examples_horde_SOURCES = doc/examples/horde.c doc/examples/example.h
doc_examples_horde_CFLAGS = $(AM_CFLAGS) $(PTHREAD_CFLAGS)
doc_examples_horde_LDADD = libstateling.la $(PTHREAD_LIBS)
TESTS += tests/examples/horde.transcript
endif

TESTS += $(EXAMPLE_TESTS)
EXTRA_DIST += $(EXAMPLE_TESTS) doc/unity.md tests/examples/extract.awk \
	tests/examples/horde.transcript tests/examples/page.sh tests/examples/transcript.sh

# ---- The SCXML library ---------------------------------------------------------------------------

if HAVE_EXPAT
pkginclude_HEADERS += include/stateling/scxml.h
lib_LTLIBRARIES += libstateling-scxml.la
libstateling_scxml_la_SOURCES = lib/scxml/arena.c lib/scxml/arena.h lib/scxml/bindings.c \
	lib/scxml/code.c lib/scxml/content.c lib/scxml/document.h lib/scxml/encoding.c \
	lib/scxml/events.c lib/scxml/expression.c lib/scxml/grammar.c lib/scxml/load.c \
	lib/scxml/loader.h lib/scxml/messages.c lib/scxml/names.c lib/scxml/names.h \
	lib/scxml/program.c lib/scxml/program.h lib/scxml/room.c lib/scxml/states.c \
	lib/scxml/targets.c lib/scxml/text.h lib/scxml/transitions.c lib/scxml/tree.c \
	lib/scxml/values.c lib/scxml/xml.c
libstateling_scxml_la_CFLAGS = $(LIBRARY_CFLAGS) $(EXPAT_CFLAGS)
libstateling_scxml_la_LDFLAGS = $(LIBRARY_LDFLAGS)
libstateling_scxml_la_LIBADD = libstateling.la $(EXPAT_LIBS)

noinst_PROGRAMS += doc/examples/reload
doc_examples_reload_SOURCES = doc/examples/reload.c doc/examples/locomotion_bindings.h
doc_examples_reload_LDADD = libstateling-scxml.la libstateling.la
TESTS += doc/scxml.md tests/scxml/reload.sh

if HAVE_CHECK
check_PROGRAMS += tests/scxml/scxml
TESTS += tests/scxml/scxml
tests_scxml_scxml_SOURCES = tests/scxml/algorithm.c tests/scxml/bindings.c \
	tests/scxml/conditions.c tests/scxml/content.c tests/scxml/edits.c tests/scxml/extensions.c \
	tests/scxml/failures.c tests/scxml/fixture.c tests/scxml/fixture.h tests/scxml/limits.c \
	tests/scxml/locomotion.c tests/scxml/main.c tests/scxml/messages.c tests/scxml/order.c \
	tests/scxml/random_document.c tests/scxml/random_document.h tests/scxml/reference.c \
	tests/scxml/reference.h tests/scxml/saved_files.c tests/scxml/time.c \
	tests/scxml/write_document.c
tests_scxml_scxml_CPPFLAGS = $(TEST_CPPFLAGS)
tests_scxml_scxml_CFLAGS = $(TEST_CFLAGS)
tests_scxml_scxml_LDADD = libstateling-scxml.la $(TEST_LIBS)
endif
endif

EXTRA_DIST += doc/scxml.md doc/examples/locomotion.scxml tests/scxml/reload.sh

# ---- The stateling command, and tests of checks and diagrams -------------------------------------

if HAVE_CHECK
check_PROGRAMS += tests/inspect/run
TESTS += tests/inspect/run
tests_inspect_run_SOURCES = tests/inspect/main.c tests/inspect/fixture.c tests/inspect/fixture.h \
	tests/inspect/calls.c tests/inspect/diagrams.c tests/inspect/reachable.c \
	tests/inspect/shadowed.c tests/inspect/soundness.c tests/inspect/trace_text.c
tests_inspect_run_CPPFLAGS = $(TEST_CPPFLAGS)
tests_inspect_run_CFLAGS = $(TEST_CFLAGS)
tests_inspect_run_LDADD = $(TEST_LIBS)
endif

EXTRA_DIST += $(COMMAND_TESTS) tests/command/common.sh tests/conformance/run.sh \
	tests/conformance/cases.jq doc/command.md doc/images/locomotion.svg
COMMAND_TESTS = tests/command/usage.sh tests/command/check.sh tests/command/run.sh \
	tests/command/trace.sh tests/command/draw.sh tests/conformance/runner.sh

if HAVE_EXPAT
bin_PROGRAMS += stateling
dist_man_MANS = doc/stateling.1
TESTS += $(COMMAND_TESTS)
stateling_SOURCES = lib/command/chart_file.c lib/command/chart_file.h lib/command/check.c \
	lib/command/command.h lib/command/draw.c lib/command/graphviz.c \
	lib/command/graphviz.h lib/command/main.c lib/command/narrator.c \
	lib/command/narrator.h lib/command/output.c lib/command/output.h lib/command/run.c \
	lib/command/session.c lib/command/session.h lib/command/spelling.c lib/command/spelling.h \
	lib/command/step.c lib/command/step.h lib/command/wording.c lib/command/wording.h
stateling_LDADD = libstateling-scxml.la libstateling.la

# A relative SUITE is looked for from the build folder, and then from the sources.
conformance: stateling$(EXEEXT)
	@test -d "$$SUITE" || test ! -d "$(srcdir)/$${SUITE:-?}" || SUITE="$(srcdir)/$$SUITE"; \
	$(SHELL) $(srcdir)/tests/conformance/run.sh ./stateling$(EXEEXT) "$$SUITE"

update-images: stateling$(EXEEXT)
	./stateling$(EXEEXT) draw --format svg $(srcdir)/doc/examples/locomotion.scxml >locomotion.svg
	mv locomotion.svg $(srcdir)/doc/images/locomotion.svg
else
conformance update-images:
	@echo 'This needs the stateling command, and so expat (Debian: libexpat1-dev).' >&2
	@exit 1
endif

.PHONY: conformance update-images

# ---- The platformer and its replays --------------------------------------------------------------

if HAVE_SDL2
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
	doc/examples/platformer/game.h doc/examples/platformer/hero.c doc/examples/platformer/hero.h \
	doc/examples/platformer/hero_chart.c doc/examples/platformer/hud.c \
	doc/examples/platformer/hud.h doc/examples/platformer/journal.c \
	doc/examples/platformer/journal.h doc/examples/platformer/level.c \
	doc/examples/platformer/level.h doc/examples/platformer/panel.c \
	doc/examples/platformer/panel.h doc/examples/platformer/past.c \
	doc/examples/platformer/past.h doc/examples/platformer/scenery.c \
	doc/examples/platformer/scenery.h doc/examples/platformer/sprites.c \
	doc/examples/platformer/sprites.h doc/examples/platformer/step.h \
	doc/examples/platformer/view.c doc/examples/platformer/view.h \
	doc/examples/platformer/window.c doc/examples/platformer/window.h \
	doc/examples/platformer/world.c doc/examples/platformer/world.h
doc_examples_platformer_libplatformer_la_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
doc_examples_platformer_libplatformer_la_LIBADD = libstateling.la $(SDL2_LIBS) $(LIBM)

noinst_PROGRAMS += doc/examples/platformer/platformer
doc_examples_platformer_platformer_SOURCES = doc/examples/platformer/main.c
doc_examples_platformer_platformer_CFLAGS = $(AM_CFLAGS) $(SDL2_CFLAGS)
doc_examples_platformer_platformer_LDADD = doc/examples/platformer/libplatformer.la
TESTS += tests/game/program.sh

if HAVE_CHECK
check_PROGRAMS += tests/game/replays
TESTS += tests/game/replays
tests_game_replays_SOURCES = tests/game/combat.c tests/game/input.c tests/game/level.c \
	tests/game/motion.c tests/game/replay.c tests/game/replay.h tests/game/rewind.c \
	tests/game/suites.c tests/game/suites.h
tests_game_replays_CPPFLAGS = $(TEST_CPPFLAGS)
tests_game_replays_CFLAGS = $(TEST_CFLAGS) $(SDL2_CFLAGS)
tests_game_replays_LDADD = doc/examples/platformer/libplatformer.la $(TEST_LIBS)

## The README's picture is the screenshot, made small with ImageMagick:
##   convert platformer.bmp -strip -define png:compression-level=9 doc/images/platformer.png
check-game: doc/examples/platformer/platformer$(EXEEXT) tests/game/replays$(EXEEXT)
	@$(SHELL) $(srcdir)/tests/game/program.sh
	SDL_VIDEODRIVER=dummy tests/game/replays$(EXEEXT)
	@echo 'The screenshot is $(abs_builddir)/platformer.bmp'
else
check-game: check-is-missing
endif
else
check-game:
	@echo 'This needs SDL2 (Debian: libsdl2-dev): install it, and configure again.' >&2
	@exit 1
endif

.PHONY: check-game
CLEANFILES += platformer.bmp

EXTRA_DIST += doc/engines.md doc/images/platformer.png tests/game/program.sh
if HAVE_PTHREAD
TESTS += doc/engines.md
endif

# ---- The C# binding ------------------------------------------------------------------------------

csharp_package = lib/bindings/csharp
csharp_runtime = $(csharp_package)/Runtime
csharp_sources = \
	$(csharp_runtime)/Call.cs $(csharp_runtime)/Chart.cs $(csharp_runtime)/ChartBuilder.cs \
	$(csharp_runtime)/Machine.Events.cs $(csharp_runtime)/Machine.Queries.cs \
	$(csharp_runtime)/Machine.Saving.cs $(csharp_runtime)/Machine.Typed.cs \
	$(csharp_runtime)/Machine.cs $(csharp_runtime)/Phase.cs $(csharp_runtime)/State.cs \
	$(csharp_runtime)/StateBuilder.cs $(csharp_runtime)/Status.cs $(csharp_runtime)/Trace.cs \
	$(csharp_runtime)/TransitionBuilder.cs $(csharp_runtime)/Interop/Callbacks.cs \
	$(csharp_runtime)/Interop/Check.cs $(csharp_runtime)/Interop/Compiler.cs \
	$(csharp_runtime)/Interop/Handles.cs $(csharp_runtime)/Interop/Ids.cs \
	$(csharp_runtime)/Interop/Lambdas.cs $(csharp_runtime)/Interop/Messages.cs \
	$(csharp_runtime)/Interop/Native.cs $(csharp_runtime)/Interop/Parcel.cs \
	$(csharp_runtime)/Interop/References.cs $(csharp_runtime)/Interop/Request.cs \
	$(csharp_runtime)/Interop/Rows.cs $(csharp_runtime)/Interop/Scratch.cs \
	$(csharp_runtime)/Interop/Structs.cs
csharp_tests = \
	tests/csharp/BuilderTests.cs tests/csharp/ExceptionTests.cs tests/csharp/Expect.cs \
	tests/csharp/Fixture.cs tests/csharp/GarbageTests.cs tests/csharp/LayoutTests.cs \
	tests/csharp/LifetimeTests.cs tests/csharp/LocomotionTests.cs tests/csharp/MachineTests.cs \
	tests/csharp/ManualTests.cs tests/csharp/PayloadTests.cs tests/csharp/Runner.cs \
	tests/csharp/SaveTests.cs tests/csharp/StateClassTests.cs tests/csharp/TimingTests.cs \
	tests/csharp/UnityEngine.cs
EXTRA_DIST += doc/csharp.md $(csharp_package)/README.md $(csharp_package)/package.json \
	$(csharp_runtime)/Stateling.Runtime.asmdef $(csharp_sources) $(csharp_tests)

# These print what the C# tests must agree with.
EXTRA_PROGRAMS += tests/csharp/layout tests/csharp/timeline
tests_csharp_layout_SOURCES = tests/csharp/layout.c
tests_csharp_layout_LDADD = libstateling.la
tests_csharp_timeline_SOURCES = tests/csharp/timeline.c
tests_csharp_timeline_CPPFLAGS = $(TEST_CPPFLAGS)
tests_csharp_timeline_CFLAGS = $(AM_CFLAGS) -ffp-contract=off
tests_csharp_timeline_LDADD = libstateling.la

CLEANFILES += Stateling.Runtime.dll Stateling.Runtime.xml csharp-ios.dll csharp-manual.cs \
	csharp-tests.exe csharp-tests.exe.mdb csharp-layout.txt csharp-timeline.txt \
	tests/csharp/layout$(EXEEXT) tests/csharp/timeline$(EXEEXT)

if HAVE_MONO
# Compiles the prerequisites that are C# files, wherever make found them.
CSHARP_COMPILE = $(MCS) -langversion:7.2 -warn:4 -warnaserror -out:$@ \
	`for file in $^; do case $$file in *.cs) echo "$$file";; esac; done`

# Not Stateling.dll, which on Windows is the same file as the native library.
Stateling.Runtime.dll: $(csharp_sources)
	$(AM_V_GEN)$(CSHARP_COMPILE) -target:library -unsafe -optimize -doc:Stateling.Runtime.xml

csharp-ios.dll: $(csharp_sources)
	$(AM_V_GEN)$(CSHARP_COMPILE) -target:library -unsafe -define:UNITY_IOS

csharp-manual.cs: doc/csharp.md
	$(AM_V_GEN)$(AWK) '/^```/ { code = $$0 == "```csharp"; next } code' \
		$(srcdir)/doc/csharp.md >$@

csharp-tests.exe: $(csharp_tests) csharp-manual.cs Stateling.Runtime.dll
	$(AM_V_GEN)$(CSHARP_COMPILE) -debug -reference:Stateling.Runtime.dll

csharp: Stateling.Runtime.dll libstateling.la

# Not part of `make check`: Mono cannot load a library that is static or built with sanitizers.
check-csharp: csharp-tests.exe csharp-ios.dll tests/csharp/layout$(EXEEXT) \
		tests/csharp/timeline$(EXEEXT)
	@grep -q "^dlname='..*'" libstateling.la || \
		{ echo 'C# needs the shared library: configure without --disable-shared.' >&2; exit 1; }
	tests/csharp/layout$(EXEEXT) >csharp-layout.txt
	tests/csharp/timeline$(EXEEXT) >csharp-timeline.txt
	srcdir='$(srcdir)' $(LIBTOOL) --mode=execute -dlopen libstateling.la \
		$(MONO) --debug csharp-tests.exe
else
csharp check-csharp:
	@echo 'C# needs mcs and mono (Debian: mono-mcs). Install them and configure again.' >&2
	@exit 1
endif

.PHONY: csharp check-csharp

# ---- The benchmark -------------------------------------------------------------------------------

## Groups of runs go in the order of this list.
bench_sources = tests/bench/main.c tests/bench/bench.h tests/bench/race.c tests/bench/setup.c \
	tests/bench/agent.h tests/bench/callbacks.h tests/bench/workload.c tests/bench/workload.h \
	tests/bench/crowd.c tests/bench/crowd.h tests/bench/locomotion.h \
	tests/bench/locomotion_switch.c tests/bench/locomotion_stateling.c \
	tests/bench/locomotion_actions.h tests/bench/locomotion_table.c
bench_sources += tests/bench/run_events.c tests/bench/run_crowds.c tests/bench/run_memory.c \
	tests/bench/run_regions.c tests/bench/run_leaves.c tests/bench/run_timers.c \
	tests/bench/run_saves.c tests/bench/run_build.c
if HAVE_PTHREAD
bench_sources += tests/bench/run_threads.c
endif

## The library's sources are compiled in, so that every contender gets the same flags.
EXTRA_PROGRAMS += tests/bench/bench
tests_bench_bench_SOURCES = $(bench_sources) $(libstateling_la_SOURCES)
tests_bench_bench_CPPFLAGS = $(AM_CPPFLAGS)
tests_bench_bench_CFLAGS = $(AM_CFLAGS) $(PTHREAD_CFLAGS)
tests_bench_bench_LDADD = $(PTHREAD_LIBS)
tests_bench_bench_LINK = $(bench_linker) $(PTHREAD_CFLAGS) $(LDFLAGS) -o $@
if HAVE_MSM
tests_bench_bench_SOURCES += tests/bench/locomotion_msm.cpp
tests_bench_bench_CPPFLAGS += -DBENCH_MSM
bench_linker = $(CXX)
else
bench_linker = $(CC)
endif

## The same runs at small sizes, for their checksums, on the library as it was configured.
check_PROGRAMS += tests/bench/checksums
TESTS += tests/bench/checksums
tests_bench_checksums_SOURCES = $(bench_sources)
tests_bench_checksums_CPPFLAGS = $(AM_CPPFLAGS) -DBENCH_QUICK=1
tests_bench_checksums_CFLAGS = $(AM_CFLAGS) $(PTHREAD_CFLAGS)
tests_bench_checksums_LDADD = libstateling.la $(PTHREAD_LIBS)

EXTRA_DIST += doc/performance.md doc/images/crowds.svg tests/bench/crowds.gnuplot
CLEANFILES += tests/bench/bench$(EXEEXT) bench.tsv

## For example: make bench BENCH_ARGS='--rounds 9 w1 w2'
BENCH_ARGS =
BENCH_FLAGS = -O2 -DNDEBUG -g

.PHONY: bench bench-program bench-plot
bench-program:
	$(MAKE) $(AM_MAKEFLAGS) CFLAGS='$(BENCH_FLAGS)' CXXFLAGS='$(BENCH_FLAGS)' LDFLAGS= \
		tests/bench/bench$(EXEEXT)

bench: bench-program
	tests/bench/bench$(EXEEXT) --tsv bench.tsv $(BENCH_ARGS)

bench-plot:
	@test -f bench.tsv || { echo 'There is no bench.tsv: run "make bench" first.' >&2; exit 1; }
	$(MKDIR_P) $(srcdir)/doc/images
	gnuplot -c $(srcdir)/tests/bench/crowds.gnuplot bench.tsv $(srcdir)/doc/images/crowds.svg

# ---- Fuzzing -------------------------------------------------------------------------------------

# `make fuzz` runs each libFuzzer target under ASan and UBSan. A FUZZ_SEED of 0 picks a fresh one.
# What a run learns stays in tests/fuzz/out/, as does any input that fails.
FUZZ_CC = clang
FUZZ_SECONDS = 600
FUZZ_SEED = 0
FUZZ_TARGETS = calls saves
FUZZ_LIBRARY_FILES = $(libstateling_la_SOURCES) $(RANDOM_SCENARIO_FILES)
FUZZ_LIBS =
FUZZ_CFLAGS = -std=c99 -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all \
	$(TEST_CPPFLAGS) $(EXPAT_CFLAGS)

if HAVE_EXPAT
FUZZ_TARGETS += scxml
FUZZ_LIBRARY_FILES += $(libstateling_scxml_la_SOURCES)
FUZZ_LIBS += $(EXPAT_LIBS)
endif

EXTRA_DIST += tests/fuzz/calls.c tests/fuzz/fuzz.h tests/fuzz/saves.c tests/fuzz/scxml.c \
	tests/fuzz/scxml.dict

# Only the libraries' coverage guides the search. Tracing comparisons pays only for a parser.
tests/fuzz/out/objects.stamp: $(FUZZ_LIBRARY_FILES) $(pkginclude_HEADERS)
	$(AM_V_GEN)rm -f tests/fuzz/out/*.o && $(MKDIR_P) tests/fuzz/out && \
	for file in $(FUZZ_LIBRARY_FILES); do \
		case $$file in \
		*lib/scxml/*.c) guide=-fsanitize=fuzzer-no-link ;; \
		*lib/*.c) guide='-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp' ;; \
		*.c) guide= ;; \
		*) continue ;; \
		esac; \
		$(FUZZ_CC) $(FUZZ_CFLAGS) $$guide -c $(srcdir)/$$file \
			-o tests/fuzz/out/$$(echo $$file | tr / -).o || exit; \
	done && touch $@

fuzz: tests/fuzz/out/objects.stamp
	@for target in $(FUZZ_TARGETS); do \
		out=tests/fuzz/out/$$target; options=; \
		$(MKDIR_P) $$out-corpus || exit; \
		if test $$target = scxml; then \
			options=-dict=$(srcdir)/tests/fuzz/scxml.dict; \
			find $(srcdir)/doc $(srcdir)/tests -name '*.scxml' ! -path '*/fuzz/out/*' \
				-exec cp -f {} $$out-corpus ';'; \
		fi; \
		echo "  FUZZ     $$target for $(FUZZ_SECONDS) s"; \
		$(FUZZ_CC) $(FUZZ_CFLAGS) -fsanitize=fuzzer $(srcdir)/tests/fuzz/$$target.c \
			tests/fuzz/out/*.o $(FUZZ_LIBS) -o $$out || exit; \
		$$out -max_total_time=$(FUZZ_SECONDS) -seed=$(FUZZ_SEED) -max_len=8192 -len_control=20 \
			-entropic=0 -timeout=60 -artifact_prefix=$$out- $$options $$out-corpus 2>$$out.log || \
			{ tail -n 80 $$out.log >&2; exit 1; }; \
		tail -n 1 $$out.log; \
	done

clean-fuzz:
	rm -rf tests/fuzz/out

.PHONY: fuzz clean-fuzz

# ---- The release: ABI, installing, other platforms, coverage and the reference -------------------

TESTS += tests/release/headers.sh
EXTRA_DIST += doc/Doxyfile doc/compatibility.md \
	tests/release/abi tests/release/abi.sh tests/release/cmake \
	tests/release/common.sh tests/release/headers.sh tests/release/install.sh \
	tests/release/later_library.sh tests/release/layout.awk tests/release/load_door.c \
	tests/release/stack.c tests/release/stack.sh \
	tests/cross/charts.c tests/cross/charts.h tests/cross/check.sh tests/cross/hashes.txt \
	tests/cross/run_wasi.js tests/cross/scenario.c tests/cross/windows.sh

if HAVE_CHECK
check_PROGRAMS += tests/release/older_program
TESTS += tests/release/older_program
tests_release_older_program_CPPFLAGS = $(TEST_CPPFLAGS)
tests_release_older_program_CFLAGS = $(TEST_CFLAGS)
tests_release_older_program_LDADD = $(TEST_LIBS)
endif

RUN_SCRIPT = srcdir='$(srcdir)' WARNING_CFLAGS='$(WARNING_CFLAGS)' $(SHELL)

check-abi: $(lib_LTLIBRARIES)
	@$(RUN_SCRIPT) $(srcdir)/tests/release/abi.sh
	@$(RUN_SCRIPT) $(srcdir)/tests/release/later_library.sh

update-abi: $(lib_LTLIBRARIES)
	@UPDATE=yes $(RUN_SCRIPT) $(srcdir)/tests/release/abi.sh

check-stack:
	@$(RUN_SCRIPT) $(srcdir)/tests/release/stack.sh

check-install: dist doc/examples/locomotion$(EXEEXT)
	@$(RUN_SCRIPT) $(srcdir)/tests/release/install.sh $(distdir).tar.gz

check-cross: dist
	@$(RUN_SCRIPT) $(srcdir)/tests/cross/check.sh
	@$(RUN_SCRIPT) $(srcdir)/tests/cross/windows.sh $(distdir).tar.gz

update-cross:
	@UPDATE=yes $(RUN_SCRIPT) $(srcdir)/tests/cross/check.sh

# In a copy of the sources, so that instrumented objects never mix with this tree's.
coverage:
	@test -n '$(GCOVR)' || { echo 'This needs gcovr: install it, and configure again.' >&2; exit 1; }
	$(MAKE) $(AM_MAKEFLAGS) distdir distdir=.coverage
	cd .coverage && ./configure --quiet --disable-shared --with-check --with-expat --without-sdl2 \
		CC=gcc CFLAGS='-O0 --coverage -fprofile-update=atomic' LDFLAGS=--coverage
	CK_TIMEOUT_MULTIPLIER=5 $(MAKE) $(AM_MAKEFLAGS) -C .coverage check VERBOSE=1
	cd .coverage && $(GCOVR) --filter 'lib/.*\.[ch]$$' --txt --html-details index.html \
		--print-summary --fail-under-line 95 --fail-under-branch 90 lib
	@echo 'Each line and branch is shown in $(abs_builddir)/.coverage/index.html'

doc:
	@test -n '$(DOXYGEN)' || { echo 'This needs Doxygen: install it, and configure again.' >&2; exit 1; }
	VERSION='$(VERSION)' SRCDIR='$(abs_srcdir)' $(DOXYGEN) $(srcdir)/doc/Doxyfile
	@echo 'The reference is in $(abs_builddir)/doc/reference/files.html'

clean-local: clean-fuzz clean-reports
clean-reports:
	rm -rf .coverage doc/reference

.PHONY: check-abi update-abi check-stack check-install check-cross update-cross coverage doc \
	clean-reports
