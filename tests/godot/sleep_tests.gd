extends "suite.gd"
## An idle machine leaves Godot's loops, and no script can tell.

const CHEST: String = """
<state id="Shut">
  <transition event="open" target="Open"/>
  <transition event="rot" sling:after="2s" target="Rotten"/>
  <transition event="watch" target="Watching"/>
</state>
<state id="Open"><transition sling:after="100ms" target="Shut"/></state>
<state id="Watching"><transition cond="armed" target="Open"/></state>
<state id="Rotten"/>"""


func is_asleep(machine: StatelingMachine) -> bool:
	return not machine.is_physics_processing_internal() and not machine.is_processing_internal()


func chest(body: String = CHEST, loop: int = StatelingNode.PROCESS_PHYSICS) -> StatelingMachine:
	var machine: StatelingMachine = machine_of(body)
	machine.set("process_callback", loop)
	return machine


func sleeping_chest() -> StatelingMachine:
	var machine: StatelingMachine = chest()
	await frames(UNTIL_ASLEEP)
	check(is_asleep(machine), true)
	return machine


func test_a_sleepers_clock_is_that_of_a_machine_that_is_awake() -> void:
	var disturbances: Array[Callable] = [
		func(_machine: StatelingMachine) -> void: pass,
		func(_machine: StatelingMachine) -> void: get_tree().paused = true,
		func(_machine: StatelingMachine) -> void: get_tree().paused = false,
		func(machine: StatelingMachine) -> void: machine.time_scale = 0.3,
		func(_machine: StatelingMachine) -> void: Engine.time_scale = 0.7,
		func(machine: StatelingMachine) -> void: machine.get_parent().process_mode = Node.PROCESS_MODE_DISABLED,
		func(machine: StatelingMachine) -> void: machine.get_parent().process_mode = Node.PROCESS_MODE_INHERIT,
		func(machine: StatelingMachine) -> void: remove_child(machine.get_parent()),
		func(machine: StatelingMachine) -> void: add_child(machine.get_parent()),
		func(machine: StatelingMachine) -> void: machine.load_from_bytes(machine.save_to_bytes()),
		func(_machine: StatelingMachine) -> void: Engine.time_scale = 1,
	]
	for loop: int in [StatelingNode.PROCESS_PHYSICS, StatelingNode.PROCESS_IDLE]:
		var sleeper: StatelingMachine = chest(CHEST, loop)
		var awake: StatelingMachine = chest(CHEST.replace('"Shut">', '"Shut" sling:update="step">'), loop)
		for disturb: Callable in disturbances:
			disturb.call(sleeper)
			disturb.call(awake)
			await frames(UNTIL_ASLEEP + 1)
			check(sleeper.get_time_in("Shut"), awake.get_time_in("Shut"))
		check([is_asleep(sleeper), is_asleep(awake), sleeper.get_time_in("Shut") > 2], [true, false, true])


func test_a_window_opens_during_sleep() -> void:
	var machine: StatelingMachine = await sleeping_chest()
	check(machine.send("rot"), StatelingNode.RESULT_IGNORED)
	await frames(70)
	check([machine.send("rot"), is_asleep(machine)], [StatelingNode.RESULT_DONE, true])


func test_a_timer_a_condition_and_a_delayed_event_wake_it() -> void:
	var machine: StatelingMachine = await sleeping_chest()
	machine.send("open")
	await frames(7)
	check(machine.get_state(), "Shut")
	await frames(UNTIL_ASLEEP)
	machine.send_delayed("watch", 2)
	await frames(130 + UNTIL_ASLEEP)
	check(machine.get_state(), "Watching")
	machine.get_parent().armed = true
	await frames(1)
	check(machine.get_state(), "Open")


func test_an_edit_of_its_chart_wakes_it() -> void:
	var machine: StatelingMachine = await sleeping_chest()
	machine.chart.source = scxml(CHEST.replace('event="rot"', 'cond="speed == 0"').replace("2s", "1s")).to_utf8_buffer()
	await frames(3)
	check(machine.get_state(), "Rotten")


func test_a_sleeper_may_be_freed_as_it_wakes_and_may_outlive_the_timekeeper() -> void:
	var machine: StatelingMachine = await sleeping_chest()
	machine.send("open")
	machine.free()
	machine = await sleeping_chest()
	get_tree().root.get_node("StatelingTimekeeper").free()
	await frames(UNTIL_ASLEEP * 2)
	check([machine.get_time_in("Shut"), is_asleep(machine)], [3.0, true])
