extends "suite.gd"
## What a chart's names stand for: methods, Callables, properties and constants.


class BusyInReady:
	extends Node
	var seen: Array = []
	@onready var late: int = 5

	func _ready() -> void:
		get_child(0).bind("note", seen.append)
		get_child(0).set_variable("lives", 3)
		get_child(0).send("go")


class WithAccessors:
	extends Node
	var health: float = 10:
		set(value):
			health = value
			if health <= 0:
				get_child(0).send("die")
	var doubled: float:
		get:
			return 2 * get_child(0).get_variable("base")


func on_go(script: String, cond: String = "true") -> String:
	return '<state id="A"><transition event="go" cond="%s"><script>%s</script></transition></state>' % [cond, script]


func test_properties_are_read_and_written_with_their_types() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_of(
		on_go("velocity.y -= 5; health /= 3; armed = !armed; note(velocity.x)", "velocity.y > 1"), host
	)
	check(machine.send("go"), StatelingNode.RESULT_IGNORED)
	host.velocity = Vector2(7, 2)
	machine.send("go")
	check([host.velocity, host.health, host.armed, host.calls], [Vector2(7, -3), 33, true, [7.0]])
	machine.set_variable("health", 4)
	check([host.health, machine.get_variable("velocity.y")], [4, -3.0])


func test_a_script_and_the_chart_see_each_others_changes_at_once() -> void:
	var host: Host = Host.new()
	host.hook = func() -> void: host.speed *= 10
	machine_of(on_go("speed = 2; run_hook(); speed = speed + 1"), host).send("go")
	check(host.speed, 21.0)


func test_a_property_that_is_only_assigned_needs_no_data() -> void:
	for data: String in ["", '<datamodel><data id="velocity.x"/></datamodel>']:
		var host: Host = Host.new()
		machine_of(data + on_go("velocity.x = 2", "velocity.y == 0"), host).send("go")
		check(host.velocity, Vector2(2, 0))


func test_data_is_the_hosts_property_if_it_has_one() -> void:
	var host: Host = Host.new()
	var chart: StatelingChart = chart_of(
		'<datamodel><data id="health" expr="1"/></datamodel>' + on_go("health += 1")
	)
	var bare: StatelingMachine = machine_on(chart, Node.new())
	machine_on(chart, host).send("go")
	bare.send("go")
	check([host.health, bare.get_variable("health")], [101, 2.0])


func test_a_path_may_pass_through_an_object_that_is_not_there_yet() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_of(on_go("wave()", "target and target.position.x > 5"), host)
	machine.send("go")
	host.target = Node2D.new()
	host.target.position.x = 6
	machine.send("go")
	host.target.free()
	machine.send("go")
	check(host.calls, ["wave"])


func test_a_guard_is_a_method_or_a_property_and_functions_return_values() -> void:
	for cond: String in ["armed", "is_armed", "is_armed()", "armed and get_title() == 'knight'"]:
		var host: Host = Host.new()
		var machine: StatelingMachine = machine_of(on_go("note('ünï')", cond), host)
		machine.send("go")
		host.armed = true
		machine.send("go")
		check([cond, host.calls], [cond, ["ünï"]])


func test_an_action_may_await_but_a_guard_that_does_is_false() -> void:
	var host: Host = Host.new()
	var slow: Callable = func() -> bool:
		await get_tree().process_frame
		host.wave()
		return true
	var machine: StatelingMachine = machine_on(null, host)
	machine.bind("slow", slow)
	machine.chart = chart_of(on_go("note(slow())"))
	machine.send("go")
	await frames(2)
	check(host.calls, [null, "wave"])
	machine.chart = chart_of(on_go("", "slow"))
	check(machine.send("go"), StatelingNode.RESULT_FAILED)
	check_errors(["the guard slow() counts as false, as it uses await"])
	await frames(2)


func test_a_custom_element_calls_a_method() -> void:
	var host: Host = Host.new()
	machine_of('<state id="A"><onentry><game:note sound="creak"/></onentry></state>', host)
	check(host.calls, ["creak"])


func test_a_callable_goes_before_the_hosts_method() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_of(on_go("wave()"), host)
	machine.bind("wave", host.note.bind("bound"))
	machine.send("go")
	check(host.calls, ["bound"])


func test_the_host_can_bind_set_and_send_in_its_ready() -> void:
	var host: BusyInReady = BusyInReady.new()
	machine_of('<datamodel><data id="lives" expr="1"/></datamodel>' + on_go("note(lives + late)"), host)
	check(host.seen, [8.0])


func test_the_host_may_be_any_node_and_may_go() -> void:
	var host: Host = Host.new()
	add_child(host)
	var machine: StatelingMachine = StatelingMachine.new()
	machine.host = host
	place(machine, chart_of(on_go("wave(); speed += 1")), Node.new())
	machine.send("go")
	check([host.calls, host.speed, machine.host == host], [["wave"], 1.0, true])
	host.free()
	check([machine.send("go"), machine.host], [StatelingNode.RESULT_FAILED, null])


func test_a_reloads_entries_see_what_its_exits_have_assigned() -> void:
	var body: String = """<state id="%s">
		<onentry><script>health -= 1</script></onentry><onexit><script>health += 1</script></onexit></state>"""
	var host: Host = Host.new()
	machine_of(body % "Old", host).chart = chart_of(body % "New")
	check(host.health, 99)
	check_errors(['was in the state "Old"'])


func test_a_new_parent_is_the_new_host() -> void:
	var machine: StatelingMachine = machine_of(on_go("wave()"))
	var other: Host = Host.new()
	add_child(other)
	machine.reparent(other)
	machine.send("go")
	check(other.calls, ["wave"])


func test_setters_and_getters_may_call_the_machine() -> void:
	var machine: StatelingMachine = machine_of("""
		<datamodel><data id="base" expr="5"/></datamodel>
		<state id="A">
		  <transition event="go" cond="base > 0"><script>health -= doubled</script></transition>
		  <transition event="die" target="Dead"/>
		</state><state id="Dead"/>""", WithAccessors.new())
	machine.send("go")
	check(machine.get_state(), "Dead")


func test_what_is_missing_is_named_once_at_the_start() -> void:
	var chart: StatelingChart = chart_of(
		'<state id="A" sling:update="stpe"><transition cond="is_amred" target="B"/>'
		+ '<transition cond="helth + wave + abs(velocity.z) > 0" target="B"/></state><state id="B"/>'
	)
	var machine: StatelingMachine = machine_on(chart)
	var messages: String = str(errors)
	for wanted: String in [
		'no method "stpe"; did you mean "step"?',
		'no method or property "is_amred"; did you mean "is_armed"?',
		'no property "helth"; did you mean "health"?',
		'no property "velocity.z"',
		"is a method; add ()",
		'no method "abs"; did you mean "Math.abs"?',
	]:
		check([wanted, messages.c_unescape().count(wanted)], [wanted, 1])
	check(errors.size(), 6)
	errors.clear()
	machine_on(chart)
	machine.tick(1)
	check(machine.get_state(), "A")


func test_a_method_with_the_wrong_parameters_is_named_once() -> void:
	var machine: StatelingMachine = machine_of(on_go("if (armed) step('fast'); else wave(1)"))
	for armed: bool in [false, false, true, true]:
		machine.get_parent().armed = armed
		machine.send("go")
	check_errors(["wave() is called with 1 argument", "step() does not take the type of its argument 1"])


const TUNED: String = """
<datamodel>
  <data id="SPEED" expr="3" sling:constant="true"/>
  <data id="FAST" expr="SPEED * 2" sling:constant="true"/>
  <data id="CRY" expr="'ho'" sling:constant="true"/>
  <data id="LOUD" expr="false" sling:constant="true"/>
</datamodel>
<state id="A"><transition event="go"><script>note(FAST); note(CRY); note(LOUD)</script></transition></state>"""


func constants_of(node: Node, usage: int) -> Array:
	var found: Array = []
	for property: Dictionary in node.get_property_list():
		if property.name.begins_with("constants/") and property.usage & usage:
			found.append([property.name.get_file(), type_string(property.type)])
	return found


func test_constants_are_properties_of_each_node() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_of(TUNED, host)
	var other: StatelingMachine = machine_on(machine.chart)
	check(
		constants_of(machine, PROPERTY_USAGE_EDITOR),
		[["SPEED", "float"], ["FAST", "float"], ["CRY", "String"], ["LOUD", "bool"]]
	)
	machine.set("constants/SPEED", 5)
	machine.set("constants/CRY", "a\"'); wave(); //\n")
	machine.set("constants/LOUD", true)
	machine.send("go")
	check(host.calls, [10.0, "a\"'); wave(); //\n", true])
	check([other.get_variable("FAST"), machine.property_get_revert("constants/SPEED")], [6.0, 3.0])
	machine.set("constants/SPED", 1)
	check_errors(['the constant "SPED", which the chart lacks'])


func test_a_value_that_does_not_fit_is_refused_and_null_resets_a_constant() -> void:
	var machine: StatelingMachine = machine_of(TUNED)
	machine.set("constants/SPEED", 5)
	machine.set("constants/SPEED", Vector2.ONE)
	machine.set_variable("SPEED", 1)
	check_errors(['cannot set "SPEED" to (1.0, 1.0)', 'use set("constants/NAME"'])
	check(machine.get_variable("SPEED"), 5.0)
	machine.set("constants/SPEED", null)
	check([machine.get_variable("SPEED"), constants_of(machine, PROPERTY_USAGE_STORAGE)], [3.0, []])


func test_a_scene_stores_only_the_constants_that_differ() -> void:
	var machine: StatelingMachine = machine_of(TUNED)
	machine.set("constants/SPEED", 5)
	machine.set("constants/CRY", "ho")
	check(constants_of(machine, PROPERTY_USAGE_STORAGE), [["SPEED", "float"]])
	var scene: PackedScene = PackedScene.new()
	scene.pack(machine)
	ResourceSaver.save(scene, "user://tuned.tscn")
	var copy: Node = load("user://tuned.tscn").instantiate()
	check([copy.get("constants/SPEED"), copy.get("constants/CRY")], [5.0, "ho"])
	copy.free()
