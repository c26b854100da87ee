EXTRA_DIST += doc/godot.md doc/images/godot.png \
	doc/examples/godot/bat.scxml \
	doc/examples/godot/bats.gd \
	doc/examples/godot/hero.gd \
	doc/examples/godot/hero.scxml \
	doc/examples/godot/hero.tscn \
	doc/examples/godot/main.tscn \
	doc/examples/godot/project.godot \
	doc/examples/godot/walking.scxml \
	tests/godot/addon.sh \
	tests/godot/animation_tests.gd \
	tests/godot/bench.gd \
	tests/godot/bench.sh \
	tests/godot/chart_tests.gd \
	tests/godot/common.sh \
	tests/godot/crowd_tests.gd \
	tests/godot/export_presets.cfg \
	tests/godot/host_tests.gd \
	tests/godot/in_editor.gd \
	tests/godot/lifetime_tests.gd \
	tests/godot/machine_tests.gd \
	tests/godot/manual_tests.gd \
	tests/godot/run.sh \
	tests/godot/runner.gd \
	tests/godot/sample_tests.gd \
	tests/godot/save_tests.gd \
	tests/godot/sleep_tests.gd \
	tests/godot/suite.gd \
	tests/godot/time_tests.gd \
	tests/godot/value_tests.gd \
	tests/godot/warning_tests.gd

EXTRA_PROGRAMS += tests/godot/print_recording
tests_godot_print_recording_SOURCES = tests/godot/print_recording.c
tests_godot_print_recording_LDADD = libstateling.la
CLEANFILES += tests/godot/print_recording$(EXEEXT)

godot_module = lib/bindings/godot/.libs/stateling.so
RUN_GODOT_SCRIPT = GODOT='$(GODOT)' $(RUN_SCRIPT)

## To run only some of the tests: make check-godot GODOT_TESTS=crowd_tests.gd
check-godot: $(godot_header) lib/bindings/godot/stateling.la tests/godot/print_recording$(EXEEXT) \
		stateling$(EXEEXT)
	@$(RUN_GODOT_SCRIPT) $(srcdir)/tests/godot/run.sh $(godot_module) $(GODOT_TESTS)

check-godot-addon: godot-addon
	@$(RUN_GODOT_SCRIPT) $(srcdir)/tests/godot/addon.sh addons/stateling

bench-godot: $(godot_header) lib/bindings/godot/stateling.la
	@$(RUN_GODOT_SCRIPT) $(srcdir)/tests/godot/bench.sh $(godot_module)

.PHONY: check-godot check-godot-addon bench-godot
