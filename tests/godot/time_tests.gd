extends "suite.gd"
## Godot's loops, pausing and time scales. The tests run at 60 frames a second.

const CLOCK: String = '<state id="A" sling:update="step" sling:update1="wave"/>'


func running(loop: StatelingNode.ProcessCallback, host: Node = Host.new()) -> StatelingMachine:
	var machine: StatelingMachine = machine_of(CLOCK, host)
	machine.process_callback = loop
	await frames(1)
	return machine


func seconds_in(machine: StatelingMachine, count: int) -> float:
	var before: float = machine.get_time_in("A")
	await frames(count)
	return snappedf(machine.get_time_in("A") - before, 0.01)


func test_update_runs_in_the_chosen_loop_and_update1_in_each_frame() -> void:
	Engine.physics_ticks_per_second = 30
	for loop: StatelingNode.ProcessCallback in [StatelingNode.PROCESS_PHYSICS, StatelingNode.PROCESS_IDLE]:
		var host: Host = Host.new()
		var machine: StatelingMachine = await running(loop, host)
		await frames(4)
		host.calls.clear()
		check(await seconds_in(machine, 30), 0.5)
		var steps: int = 15 if loop == StatelingNode.PROCESS_PHYSICS else 30
		check([host.calls.count("wave"), host.calls.size()], [30, 30 + steps])
	Engine.physics_ticks_per_second = 60


func test_a_manual_machine_waits_for_tick_and_update() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = await running(StatelingNode.PROCESS_MANUAL, host)
	check(await seconds_in(machine, 6), 0.0)
	machine.tick(0.5)
	machine.update(1, 0.5)
	check([host.calls, machine.get_time_in("A")], [[0.5, "wave"], 0.5])
	machine.tick(-1)
	machine.update(8, 0.1)
	check_errors(["tick()", "update()"])


func test_frames_notice_a_connection_to_event_ignored() -> void:
	var ignored: Array = []
	var soon: StatelingMachine = await running(StatelingNode.PROCESS_PHYSICS)
	soon.send_delayed("just after a call", 0.01)
	soon.event_ignored.connect(ignored.append)
	var late: StatelingMachine = await running(StatelingNode.PROCESS_PHYSICS)
	late.send_delayed("eight frames after", 11.0 / 60 - 0.005)
	await frames(3)
	late.event_ignored.connect(ignored.append)
	await frames(10)
	check(ignored, ["just after a call", "eight frames after"])
	check_errors(ignored)


func test_pausing_follows_the_process_mode() -> void:
	var machine: StatelingMachine = await running(StatelingNode.PROCESS_PHYSICS)
	get_tree().paused = true
	check(await seconds_in(machine, 6), 0.0)
	machine.process_mode = Node.PROCESS_MODE_ALWAYS
	check(await seconds_in(machine, 6), 0.1)
	get_tree().paused = false


func test_both_time_scales_apply() -> void:
	var machine: StatelingMachine = await running(StatelingNode.PROCESS_PHYSICS)
	Engine.time_scale = 0.5
	await frames(1)
	check(await seconds_in(machine, 24), 0.2)
	machine.time_scale = 0.5
	check(await seconds_in(machine, 24), 0.1)
	Engine.time_scale = 1
	machine.time_scale = -1
	check_errors(["time_scale must be from 0"])


func test_outside_the_tree_it_keeps_its_state_and_its_clock_stands() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = await running(StatelingNode.PROCESS_PHYSICS, host)
	await frames(6)
	remove_child(host)
	check(await seconds_in(machine, 6), 0.0)
	add_child(host)
	check(machine.get_time_in("A") >= 0.1, true)
	check(await seconds_in(machine, 6), 0.1)


## It runs before its machine, as a parent does.
class Driver:
	extends Host
	var once: Callable

	func _physics_process(_delta: float) -> void:
		var due: Callable = once
		once = Callable()
		if due:
			due.call()


func updates_in_a_stay(row: String, time: String, cause: String, wait: int) -> int:
	var host: Driver = Driver.new()
	var machine: StatelingMachine = machine_of("""
		<state id="A"><transition %s target="B"/></state>
		<state id="B" sling:update="step"><transition sling:after="%s" target="C"/></state>
		<state id="C"/>""" % [row, time], host)
	machine.process_callback = StatelingNode.PROCESS_PHYSICS
	await frames(wait)
	if cause == "between frames":
		machine.send("go")
	else:
		host.once = machine.send.bind("go") if cause == "host" else host.set.bind("armed", true)
	await frames(1)
	check([cause, wait, host.calls.size()], [cause, wait, 1])
	await frames(15)
	return host.calls.size()


func test_a_state_gets_as_many_updates_whatever_entered_it() -> void:
	for stay: Array in [["200ms", 12], ["50ms", 3], ["16ms", 1]]:
		check(await updates_in_a_stay('cond="armed"', stay[0], "condition", 3), stay[1])
		for wait: int in [3, UNTIL_ASLEEP]:
			for cause: String in ["host", "between frames"]:
				check(await updates_in_a_stay('event="go"', stay[0], cause, wait), stay[1])


func test_a_timer_tells_its_time_left() -> void:
	var machine: StatelingMachine = machine_of("""
		<state id="A"><transition sling:after="1s" cond="armed" target="B"/><transition sling:after="3s" target="C"/></state>
		<state id="B"/><state id="C"/>""")
	machine.tick(0.25)
	check([machine.get_time_left("A"), machine.get_time_left("A", "C"), machine.get_time_left("B")], [0.75, 2.75, 0.0])
	check(machine.get_time_left("A", "D"), 0.0)
	check_errors(['no state "D"'])
