extends "suite.gd"
## Charts from files and from scripts, and reloading.

const LAMP: String = """
<state id="Dunkel"><transition event="drück" target="Hell"/></state>
<state id="Hell"/>"""


func load_text(file: String, text: String) -> StatelingChart:
	return load(write("user://" + file, text.to_utf8_buffer()))


func test_a_file_loads_however_it_was_saved() -> void:
	var text: String = scxml(LAMP)
	var forms: Dictionary[String, PackedByteArray] = {
		"plain.scxml": text.to_utf8_buffer(),
		"bom.scxml": PackedByteArray([0xEF, 0xBB, 0xBF]) + text.to_utf8_buffer(),
		"crlf.scxml": text.replace("\n", "\r\n").to_utf8_buffer(),
		"utf16.scxml": PackedByteArray([0xFF, 0xFE]) + text.to_utf16_buffer(),
		"größe und.SCXML": text.to_utf8_buffer(),
	}
	for file: String in forms:
		var chart: StatelingChart = load(write("user://" + file, forms[file]))
		check([file, chart.get_states(), chart.get_events()], [file, ["Dunkel", "Hell"], ["drück"]])


func test_errors_are_logged_with_their_file_and_line() -> void:
	var chart: StatelingChart = load_text("bad.scxml", scxml(LAMP.replace('target="Hell"', 'target="Hel"')))
	check([chart.is_valid(), errors[0].file, errors[0].line], [false, "user://bad.scxml", 2])
	check_errors(['user://bad.scxml:2:20: error: no state "Hel"; did you mean "Hell"?'])
	check(machine_on(chart).is_running(), false)
	check(load_text("empty.scxml", "").is_valid(), false)
	check_errors(["user://empty.scxml"])


func test_a_file_loads_on_a_thread() -> void:
	var path: String = write("user://thread.scxml", scxml(LAMP).to_utf8_buffer())
	ResourceLoader.load_threaded_request(path)
	check(machine_on(ResourceLoader.load_threaded_get(path)).get_state(), "Dunkel")


func test_saving_the_file_reloads_the_running_game() -> void:
	var text: String = scxml("""
		<datamodel><data id="n" expr="0"/></datamodel>
		<state id="A"><transition event="go" target="B"><script>n++</script></transition></state>
		<state id="B"><onexit><script>note('left B')</script></onexit></state>""")
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_on(load_text("live.scxml", text), host)
	machine.process_callback = StatelingNode.PROCESS_PHYSICS
	machine.send("go")
	machine.send_delayed("go", 1000, "kept")

	write("user://live.scxml", text.replace('<state id="A">', "<state").to_utf8_buffer())
	await wait_until(func() -> bool: return not errors.is_empty())
	check_errors(["user://live.scxml:3"])
	check([machine.chart.is_valid(), machine.get_state()], [false, "B"])

	text = text.replace("<onexit>", '<transition cond="n == 1" target="C"/><onexit>')
	write("user://live.scxml", text.replace("</scxml>", '<state id="C"/></scxml>').to_utf8_buffer())
	await wait_until(func() -> bool: return machine.get_state() == "C")
	check([machine.get_state(), machine.get_variable("n"), host.calls], ["C", 1.0, ["left B"]])
	check(machine.cancel("go"), StatelingNode.RESULT_DONE)


func test_fixing_a_file_starts_the_machines_that_waited() -> void:
	var machine: StatelingMachine = machine_on(load_text("fixed.scxml", "<scxml"))
	machine.process_callback = StatelingNode.PROCESS_PHYSICS
	check_errors(["user://fixed.scxml:1"])
	write("user://fixed.scxml", scxml(LAMP).to_utf8_buffer())
	await wait_until(machine.is_running)
	check(machine.get_state(), "Dunkel")


func test_godots_own_reload_reaches_the_machine_and_a_lost_state_exits() -> void:
	var host: Host = Host.new()
	var chart: StatelingChart = load_text(
		"replaced.scxml", scxml('<state id="Old"><onexit><script>wave()</script></onexit></state>')
	)
	var machine: StatelingMachine = machine_on(chart, host)
	write("user://replaced.scxml", scxml(LAMP).to_utf8_buffer())
	ResourceLoader.load("user://replaced.scxml", "", ResourceLoader.CACHE_MODE_REPLACE)
	machine.tick(0)
	check([machine.get_state(), host.calls], ["Dunkel", ["wave"]])
	check_errors(['was in the state "Old"'])
	write("user://replaced.scxml", "<scxml".to_utf8_buffer())
	ResourceLoader.load("user://replaced.scxml", "", ResourceLoader.CACHE_MODE_REPLACE)
	machine.tick(0)
	check_errors(["user://replaced.scxml:1"])


func test_a_script_builds_with_names_expressions_and_callables() -> void:
	var host: Host = Host.new()
	var chart: StatelingChart = StatelingChart.new()
	chart.add_transition("Idle", "Walk", {cond = "speed > LIMIT", action = "steps += 1"})
	chart.add_state("Ground", {enter = "wave", tags = {anim = "ground"}})
	chart.add_state("Idle", {parent = "Ground", exit = host.note.bind("bye")})
	chart.add_state("Walk", {parent = "Ground", update = "step", update1 = host.note})
	chart.add_state("Hurt", {enter = "health -= _event.data.power"})
	chart.add_transition("", "Hurt", {event = "hit", cond = func() -> bool: return not host.armed})
	chart.add_transition("Hurt", "Ground", {after = 0.5})
	chart.add_constant("LIMIT", 2)
	chart.add_variable("steps", 10)
	var machine: StatelingMachine = machine_on(chart, host)
	host.speed = 3
	machine.tick(0.25)
	machine.update(1, 0.5)
	check([host.calls, machine.get_variable("steps")], [["wave", "bye", 0.25, 0.5], 11.0])
	host.armed = true
	check(machine.send("hit", {power = 30}), StatelingNode.RESULT_IGNORED)
	host.armed = false
	machine.send("hit", {power = 30})
	machine.tick(0.499)
	check([machine.get_state(), host.health], ["Hurt", 70])
	machine.tick(0.001)
	check([machine.get_state(), machine.get_tag("anim")], ["Walk", "ground"])


func test_a_script_builds_regions_history_and_holds() -> void:
	var chart: StatelingChart = StatelingChart.new()
	chart.add_state("Both", {kind = "parallel", done = "over"})
	for side: String in ["L", "R"]:
		chart.add_state(side, {parent = "Both", initial = side + "1"})
		chart.add_state(side + "End", {parent = side, kind = "final"})
		chart.add_state(side + "1", {parent = side})
		chart.add_transition(side + "1", side + "End", {event = side})
	chart.add_state("Back", {parent = "Both", kind = "deep_history"})
	chart.add_state("Menu", {hold = "50 * 2"})
	chart.add_state("Over")
	chart.add_transition("Both", "Menu", {event = "menu"})
	chart.add_transition("Menu", "", {event = "R", defer = true})
	chart.add_transition("Menu", "Back", {event = "*"})
	chart.add_transition("Both", "Over", {event = "over"})
	var machine: StatelingMachine = machine_on(chart)
	machine.send("L")
	machine.send("menu")
	check([machine.send("R"), machine.send("anything")], [StatelingNode.RESULT_KEPT, StatelingNode.RESULT_BLOCKED])
	machine.tick(0.1)
	check(machine.get_state(), "Over")


func test_mistakes_in_building_are_named() -> void:
	var chart: StatelingChart = StatelingChart.new()
	chart.add_state("A", {entr = "wave"})
	chart.add_state("B", {kind = "paralel"})
	chart.add_transition("A", "B", {after = -1})
	chart.add_variable("v", Vector2.ZERO)
	check_errors(['no option "entr"; did you mean "enter"?', '"kind" must be', '"after" must be', "must be a number"])
	chart.add_state("C", {enter = Callable()})
	check_errors(['"enter" must be a String or a valid Callable'])
	check(chart.is_valid(), false)

	chart = StatelingChart.new()
	chart.add_state("Walk")
	chart.add_transition("Walk", "Wlak", {event = "go"})
	chart.add_state("Walk")
	check(chart.is_valid(), false)
	check_errors(['cannot add a state named "Walk"', 'no state "Wlak"; did you mean "Walk"?'])

	chart = StatelingChart.new()
	chart.add_state("Walk")
	chart.add_transition("Walk", "Walk", {cond = "speed >"})
	check(chart.is_valid(), false)
	chart_of(LAMP).add_state("More")
	check_errors(["Walk -> Walk", "this chart is from a file"])


func test_a_built_chart_can_be_saved_and_can_grow_while_it_runs() -> void:
	var chart: StatelingChart = StatelingChart.new()
	chart.add_state("A")
	ResourceSaver.save(chart, "user://built.tres")
	var machine: StatelingMachine = machine_on(load("user://built.tres").duplicate())
	machine.chart.add_state("B")
	machine.chart.add_transition("A", "B", {event = "go"})
	machine.send("go")
	check([machine.get_state(), chart.get_states()], ["B", ["A"]])


func test_a_states_own_variable_starts_afresh_and_is_never_the_hosts() -> void:
	var built: StatelingChart = StatelingChart.new()
	built.add_state("Combo")
	built.add_variable("health", 10, "Combo")
	built.add_transition("Combo", "", {event = "hit", action = "health++"})
	built.add_transition("Combo", "Combo", {event = "again"})
	for chart: StatelingChart in [built, chart_of("""<state id="Combo">
		<datamodel><data id="health" expr="10" sling:local="true"/></datamodel>
		<transition event="hit"><script>health++</script></transition>
		<transition event="again" target="Combo"/></state>""")]:
		var host: Host = Host.new()
		var machine: StatelingMachine = machine_on(chart, host)
		for event: String in ["hit", "hit", "again", "hit"]:
			machine.send(event)
		check([machine.get_variable("health"), host.health], [11.0, 100])


func test_saving_a_part_reloads_the_charts_that_use_it() -> void:
	DirAccess.make_dir_absolute("user://parts")
	DirAccess.remove_absolute("user://parts/gun.scxml")
	var machine: StatelingMachine = machine_on(load_text("armed.scxml", scxml("""
		<state id="Right"><sling:part src="parts/gun.scxml" prefix="Right."/></state>""")))
	machine.process_callback = StatelingNode.PROCESS_PHYSICS
	check_errors(["parts/gun.scxml"])
	var gun: String = scxml('<state id="Ready">\n<transition event="fire" target="Empty"/></state><state id="Empty"/>')
	write("user://parts/gun.scxml", gun.to_utf8_buffer())
	await wait_until(machine.is_running)
	machine.send("fire")
	check([machine.get_state(), ResourceLoader.get_dependencies("user://armed.scxml")], ["Right.Empty", ["user://parts/gun.scxml"]])

	write("user://parts/gun.scxml", gun.replace('"Empty"/></state>', '"Emtpy"/></state>').to_utf8_buffer())
	await wait_until(func() -> bool: return not errors.is_empty())
	check([errors[0].file, errors[0].line, machine.get_state()], ["user://parts/gun.scxml", 2, "Right.Empty"])
	errors.clear()
	gun = gun.replace('id="Empty"/>', 'id="Empty"><transition cond="speed == 0" target="Ready"/></state>')
	write("user://parts/gun.scxml", gun.to_utf8_buffer())
	await wait_until(machine.is_in.bind("Right.Ready"))
	check(machine.get_state(), "Right.Ready")
