extends "suite.gd"
## What a chart reads from its host and from payloads, and what it writes and passes on.


class Loose:
	extends Host
	@warning_ignore("untyped_declaration")
	var anything = 5
	var cell: Vector2i
	var friend: Host
	var items: Array = []
	var shield: int = 0:
		set(value):
			shield = clampi(value, 0, 10)
			calls.append(value)
	signal died(cause: String)


## Sends one event to a row with this script and this condition. Returns whether the row was taken.
func run(host: Host, script: String, payload: Variant = null, cond: String = "true") -> bool:
	if host.get_parent():
		remove_child(host)
	var machine: StatelingMachine = machine_of("""
		<state id="A"><transition event="go" cond="%s" target="B"><script>%s</script></transition></state>
		<state id="B"/>""" % [cond, script], host)
	machine.send("go", payload)
	return machine.get_state() == "B"


func test_a_missing_key_leaves_the_property_as_it_was() -> void:
	var host: Loose = Loose.new()
	for script: String in ["health -= _event.data.damage", "speed = _event.data.damage", "anything -= _event.data.damage"]:
		run(host, script, {damgae = 3})
		check_errors(["the event has no _event.data.damage"])
	run(host, "anything = _event.data.damage")
	check_errors(['cannot assign "anything"'])
	check([host.health, host.speed, host.anything], [100, 0.0, 5])


func test_an_int_stops_at_its_limits_and_refuses_nan() -> void:
	var host: Loose = Loose.new()
	host.friend = Host.new()
	add_child(host.friend)
	run(host, "health = 1 / 0; cell.x = -1 / 0; friend.health = 1 / 0")
	check([host.health, host.cell.x, host.friend.health], [(1 << 63) - 1024, -(1 << 31), (1 << 63) - 1024])
	run(host, "health = 5e12 + 0.9; note(health); friend.health = 7.9")
	run(host, "health = 0 / 0")
	run(host, "friend.health = 0 / 0")
	check_errors(["health is an integer", 'cannot assign "friend.health"'])
	check([host.health, host.calls, host.friend.health], [5000000000000, [5e12], 7])


func test_what_an_assignment_changes_is_seen_at_once() -> void:
	var enemy: Node2D = Node2D.new()
	enemy.position.x = 7
	add_child(enemy)
	for case: Array in [
		["velocity.y = -5; note(velocity)", null, [Vector2(0, -5)]],
		["velocity = _event.data; velocity.y = 0; note(velocity)", Vector2.ONE, [Vector2(1, 0)]],
		["velocity.y = 4; velocity = _event.data; velocity.y += 1; note(velocity.y)", Vector2.ONE, [2.0]],
		["target = _event.data; note(target.position.x)", enemy, [7.0]],
		["position.x = 3; note(global_position.x)", null, [3.0]],
		["shield += 50; note(shield); shield = 10", null, [50, 10.0, 10]],
	]:
		var host: Loose = Loose.new()
		run(host, case[0], case[1])
		check([case[0], host.calls], [case[0], case[2]])
	var machine: StatelingMachine = machine_of("""
		<state id="Idle"><transition event="see" target="Chase"><script>target = _event.data</script></transition></state>
		<state id="Chase"><transition cond="target.position.x > 5" target="Far"/></state><state id="Far"/>""")
	check([machine.send("see", enemy), machine.get_state()], [StatelingNode.RESULT_DONE, "Far"])


func test_an_assignment_that_fails_ends_its_script() -> void:
	for case: Array in [["title = 3", 'cannot assign "title"'], ["helth = 1", '"health"'], ["target.visible = false", "has no null"]]:
		var host: Host = Host.new()
		var machine: StatelingMachine = machine_of(
			'<state id="A"><transition event="go"><script>%s; wave()</script></transition></state>' % case[0], host
		)
		check([machine.send("go"), host.calls], [StatelingNode.RESULT_FAILED, []])
		check_errors([case[1]])


func test_a_method_after_a_dot_is_called() -> void:
	var host: Loose = Loose.new()
	host.friend = Host.new()
	add_child(host.friend)
	host.velocity = Vector2(3, 4)
	for armed: bool in [false, true]:
		host.friend.armed = armed
		for cond: String in ["friend.is_armed()", "friend.is_armed", "friend.armed", "speed == 0 and friend.is_armed()"]:
			check([cond, run(host, "", null, cond)], [cond, armed])
	host.died.connect(host.note)
	run(host, "note(velocity.length()); friend.note(self); died.emit('fall')")
	check([host.calls, host.friend.calls], [[5.0, "fall"], [host]])


func test_a_name_may_be_a_child_an_autoload_or_a_singleton() -> void:
	var game: Host = Host.new()
	game.name = "Game"
	get_tree().root.add_child(game)
	ProjectSettings.set_setting("autoload/Game", "*res://game.gd")
	var host: Host = Host.new()
	var hat: Node2D = Node2D.new()
	hat.name = "Hat"
	host.add_child(hat)
	var cond: String = "Input.is_action_pressed('left') and Game.health == 100 and $Hat.visible"
	check(run(host, "", null, cond), false)
	Input.action_press("left")
	check(run(host, "Game.health -= 1; $Hat.position.y = -8; $Hat.hide(); self.speed = 2", null, cond), true)
	Input.action_release("left")
	check([game.health, hat.position, hat.visible, host.speed], [99, Vector2(0, -8), false, 2.0])
	ProjectSettings.set_setting("autoload/Game", null)
	game.free()


func test_a_member_that_a_late_object_lacks_is_named() -> void:
	for cond: String in ["not (target.helth > 0)", "not target.armd", "not target.is_armd()", "speed == 0 and not target.is_armd()"]:
		var host: Host = Host.new()
		var machine: StatelingMachine = machine_of(
			'<state id="A"><transition event="go" cond="%s" target="B"/></state><state id="B"/>' % cond, host
		)
		host.target = host
		check([machine.send("go"), machine.get_state()], [StatelingNode.RESULT_FAILED, "A"])
		check_errors(["or to a member that is not there"])


func test_a_property_without_a_type_takes_any_value() -> void:
	var host: Loose = Loose.new()
	for step: Array in [["anything -= 1", 4], ["anything /= 8", 0.5], ["anything = 'hi'", "hi"], ["anything = cell", Vector2i()]]:
		run(host, step[0])
		check([host.anything, typeof(host.anything)], [step[1], typeof(step[1])])


func test_a_vectors_number_is_compared_as_a_float() -> void:
	var host: Host = Host.new()
	host.velocity.x = 0.1
	check([run(host, "", null, "velocity.x > 0.1"), run(host, "", null, "velocity.x == 0.1")], [false, true])


func test_fields_of_vectors_in_a_payload_work_in_files_and_in_scripts() -> void:
	var host: Host = Host.new()
	run(host, "velocity.x = _event.data.dir.x", {dir = Vector2(3, 4)})
	var chart: StatelingChart = StatelingChart.new()
	chart.add_state("A")
	chart.add_transition("A", "", {event = "hit", action = "velocity.y = _event.data.dir.y"})
	remove_child(host)
	machine_on(chart, host).send("hit", {dir = Vector2(3, 4)})
	check(host.velocity, Vector2(3, 4))


func test_any_variant_passes_through_to_a_call() -> void:
	for value: Variant in [self, Vector2(3, 4), Vector2.ZERO, "a name", [1], {}, RefCounted.new(), (1 << 60) + 1, null]:
		var host: Loose = Loose.new()
		host.anything = value
		run(host, "note(_event.data.it); var kept = _event.data.it; note(kept); note(anything); note(get('anything'))", {it = value})
		check([value, host.calls.map(func(got: Variant) -> bool: return is_same(got, value))], [value, [true, true, true, true]])


func test_objects_vectors_and_texts_are_assigned_and_compared() -> void:
	var host: Host = Host.new()
	var enemy: Node2D = Node2D.new()
	add_child(enemy)
	run(host, "target = _event.data.who; velocity = _event.data.dir; title = 'king'", {who = enemy, dir = Vector2.UP})
	check([host.target, host.velocity, host.title], [enemy, Vector2.UP, "king"])
	check([run(host, "", enemy, "_event.data == target"), run(host, "", self, "_event.data == target")], [true, false])
	check([run(host, "", null, "title == 'king'"), run(host, "", null, "title == 'knight'")], [true, false])
	host.title = "jester"
	check([run(host, "", &"jester", "title == _event.data"), run(host, "", null, "title != 'king'")], [true, true])
	run(host, "title = 3")
	check_errors(['cannot assign "title"'])


func test_null_is_tested_and_a_freed_object_is_null() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_of("""
		<state id="Alone"><transition cond="target != null" target="Chase"/></state>
		<state id="Chase"><transition cond="target == null" target="Alone"/></state>""", host)
	var seen: Array = []
	for step: Callable in [func() -> void: pass, func() -> void: host.target = Node2D.new(), func() -> void: host.target.free()]:
		step.call()
		machine.tick(0)
		seen.append(machine.get_state())
	check(seen, ["Alone", "Chase", "Alone"])


func test_what_is_empty_is_false_as_in_gdscript() -> void:
	var host: Loose = Loose.new()
	var cond: String = "speed == 0 and (get('items') or get('velocity'))"
	check(run(host, "", null, cond), false)
	host.items.append(1)
	check(run(host, "", null, cond), true)


func test_a_condition_that_fails_is_false() -> void:
	for case: Array in [
		["not is_on_flor()", "is_on_floor"], ["not armd", '"armed"'], ["not (helth > 0)", '"health"'],
		["speed == 0 and not is_on_flor()", "is_on_floor"], ["not wave(1)", "is called with 1"],
		["velocity == 0", "name one number of it"], ["not (target.position.x > 0)", "leads through null"],
		["speed == 0 and is_armed", "add ()"], ["speed == 0 and self.is_armed", "add ()"],
		["velocity != Vector2.ONE", 'no property or child "Vector2"; before a dot'], ["velocty.x == 0", 'did you mean "velocity"'],
	]:
		check([case[0], run(Host.new(), "", null, case[0])], [case[0], false])
		check_errors([case[1]])
		var chart: StatelingChart = StatelingChart.new()
		chart.add_state("A")
		chart.add_state("B")
		chart.add_transition("A", "B", {cond = case[0]})
		check([case[0], machine_on(chart).get_state()], [case[0], "A"])
		check_errors([case[1]])


const KEEPER: String = """<state id="A">
	<transition event="keep"><script>var kept = _event.data</script></transition>
	<transition event="tell"><script>note(kept); note(_event.data)</script><log expr="kept"/></transition></state>"""


func test_a_variable_keeps_an_object_only_as_long_as_it_holds_it() -> void:
	var machine: StatelingMachine = machine_of(KEEPER)
	var gift: RefCounted = RefCounted.new()
	var watch: WeakRef = weakref(gift)
	machine.send("keep", gift)
	gift = null
	machine.send("other", Vector2.ONE)
	check([watch.get_ref() != null, machine.get_variable("kept") == watch.get_ref()], [true, true])
	machine.send("keep", 1)
	check(watch.get_ref(), null)
	errors.clear()


func test_a_freed_object_is_null_in_a_variable_and_in_an_event_that_waits() -> void:
	var chart: StatelingChart = chart_of("""<state id="A">
		<transition event="keep"><script>var kept = _event.data</script></transition>
		<transition event="tell"><script>self.note(kept == null); self.note(_event.data == null)</script></transition></state>""")
	for is_crowd: bool in [false, true]:
		var host: Host = Host.new()
		var node: StatelingNode = place(StatelingCrowd.new() as StatelingNode if is_crowd else StatelingMachine.new(), chart, host)
		var agent: Array = [0] if is_crowd else []
		var enemy: Node = Node.new()
		node.callv("send", agent + ["keep", enemy])
		node.callv("send_delayed", agent + ["tell", 1, enemy])
		node.callv("send", agent + ["tell", enemy])
		enemy.free()
		node.callv("send", agent + ["tell", self])
		node.tick(1)
		check(host.calls, [false, false, true, false, true, true])


func test_vectors_and_texts_in_variables_and_waiting_events_are_saved() -> void:
	var machine: StatelingMachine = machine_of(KEEPER)
	machine.set_variable("kept", "Zoë")
	machine.send_delayed("tell", 1, Vector2.ONE)
	var host: Host = Host.new()
	var copy: StatelingMachine = machine_of(KEEPER, host)
	copy.send("keep", Color.RED)
	check(copy.load_from_bytes(machine.save_to_bytes()), true)
	copy.tick(1)
	check([host.calls, printed.call()], [["Zoë", Vector2.ONE], ["Zoë"]])


func test_null_is_assigned_and_passed() -> void:
	var host: Host = Host.new()
	for script: String in ["target = null", '</script><assign location="target" expr="null"/><script>']:
		host.target = host
		run(host, script + "; note(target); note(null)")
	check([host.target, host.calls], [null, [null, null, null, null]])


func test_a_method_of_the_payload_is_called() -> void:
	var host: Host = Host.new()
	var other: Host = Host.new()
	add_child(other)
	run(host, "note(_event.data.length())", Vector2(0, 2.5))
	run(host, "_event.data.who.note('hit')", {who = other})
	check([host.calls, other.calls], [[2.5], ["hit"]])
	for is_armed: bool in [false, true]:
		other.armed = is_armed
		check(run(host, "", other, "_event.data.is_armed()"), is_armed)
	check(run(host, "", null, "_event.data.is_armed()"), false)
	check_errors(['"_event.data.is_armed" leads through null'])
	var crowd: StatelingCrowd = place(StatelingCrowd.new(), chart_of("""<state id="A">
		<transition event="go"><script>_event.data.note('agent')</script></transition></state>"""), Host.new())
	crowd.send(0, "go", other)
	check(other.calls, ["hit", "agent"])


func test_a_method_that_frees_the_payload_or_the_host_is_safe() -> void:
	var doomed: Node = Node.new()
	var host: Host = Host.new()
	run(host, "_event.data.free(); note(_event.data); _event.data.get_name()", doomed)
	check([is_instance_valid(doomed), host.calls], [false, [null]])
	check_errors(['"_event.data.get_name" leads through null'])
	var machine: StatelingMachine = machine_of("""<state id="A">
		<transition event="go"><script>self.free(); health = 1; self.wave()</script></transition></state>""")
	var parent: Node = machine.get_parent()
	machine.send("go")
	check(is_instance_valid(parent), false)


func test_a_method_that_was_missing_at_the_start_is_called_once_it_is_there() -> void:
	var host: Host = Host.new()
	host.target = Node2D.new()
	add_child(host.target)
	var machine: StatelingMachine = machine_of("""<state id="A">
		<transition event="go"><script>target.wave(); $Late.wave()</script></transition></state>""", host)
	check(machine.send("go"), StatelingNode.RESULT_FAILED)
	check_errors(['"target.wave"', '"$Late"'])
	var late: Host = Host.new()
	late.name = "Late"
	host.add_child(late)
	host.target = late
	check([machine.send("go"), late.calls], [StatelingNode.RESULT_DONE, ["wave", "wave"]])
