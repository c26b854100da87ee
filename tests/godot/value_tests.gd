extends "suite.gd"
## What a chart reads from its host and from payloads, and what it writes and passes on.


class Loose:
	extends Host
	@warning_ignore("untyped_declaration")
	var anything = 5
	var cell: Vector2i
	var friend: Host
	var items: Array = []


## Sends one event to a row with this script and this condition. Returns whether the row was taken.
func run(host: Host, script: String, payload: Variant = null, cond: String = "true") -> bool:
	if host.get_parent():
		remove_child(host)
	var machine: StatelingMachine = machine_of("""
		<state id="A"><transition event="go" cond="%s" target="B"><script>%s</script></transition></state>
		<state id="B"/>""" % [cond, script], host)
	machine.send("go", payload)
	return machine.get_state() == "B"


func test_a_vectors_number_is_compared_as_a_float() -> void:
	var host: Host = Host.new()
	host.velocity.x = 0.1
	check([run(host, "", null, "velocity.x > 0.1"), run(host, "", null, "velocity.x == 0.1")], [false, true])


func test_any_variant_passes_through_to_a_call() -> void:
	for value: Variant in [self, Vector2(3, 4), Vector2.ZERO, "a name", [1], {}, RefCounted.new(), (1 << 60) + 1, null]:
		var host: Loose = Loose.new()
		host.anything = value
		run(host, "note(_event.data.it); var kept = _event.data.it; note(kept); note(anything); note(get('anything'))", {it = value})
		check([value, host.calls.map(func(got: Variant) -> bool: return is_same(got, value))], [value, [true, true, true, true]])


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
