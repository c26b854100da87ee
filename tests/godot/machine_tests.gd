extends "suite.gd"
## A machine's events, signals and queries.

const DOOR: String = """
<state id="Shut"><transition event="push" target="Open"/></state>
<state id="Open">
  <onexit><script>wave()</script></onexit>
  <transition event="pull" target="Shut"/>
  <transition event="break" target="Broken"/>
</state>
<final id="Broken"/>"""


func listen(node: StatelingMachine) -> Array:
	var heard: Array = []
	for each: String in ["state_entered", "state_exited", "event_ignored", "finished"]:
		node.connect(each, func(what: StringName) -> void: heard.append(each + " " + what))
	return heard


func test_signals_follow_the_steps() -> void:
	var door: StatelingMachine = machine_of(DOOR)
	var heard: Array = listen(door)
	check(door.send("push"), StatelingNode.RESULT_DONE)
	check(door.send("push"), StatelingNode.RESULT_IGNORED)
	check(heard, ["state_exited Shut", "state_entered Open", "event_ignored push"])
	heard.clear()
	door.send("break")
	check(heard, ["state_exited Open", "state_entered Broken", "state_exited Broken", "finished Broken"])
	check([door.is_running(), door.send("push")], [false, StatelingNode.RESULT_IGNORED])


func test_ignored_events_are_named_however_they_were_sent() -> void:
	var door: StatelingMachine = machine_of(DOOR)
	var ignored: Array = []
	door.event_ignored.connect(ignored.append)
	door.state_entered.connect(func(_state: StringName) -> void: door.send("queued"))
	door.send("push")
	door.send("push.hard")
	door.send_delayed("delayed", 0.1)
	door.send_buffered("buffered", 0.2)
	check(ignored, ["queued", "push.hard"])
	door.tick(1)
	check(ignored, ["queued", "push.hard", "delayed", "buffered"])
	check_errors(['"queued"', '"delayed"', '"buffered"'])


func test_a_send_from_a_signal_waits_for_the_step() -> void:
	var door: StatelingMachine = machine_of(DOOR)
	var results: Array = []
	door.state_exited.connect(
		func(_state: StringName) -> void: results.append(door.send("pull")), CONNECT_ONE_SHOT
	)
	door.send("push")
	check([results, door.get_state(), door.get_previous_state()], [[StatelingNode.RESULT_QUEUED], "Shut", "Open"])


func test_change_can_skip_the_exit() -> void:
	var host: Host = Host.new()
	var door: StatelingMachine = machine_of(DOOR, host)
	door.change("Open")
	door.change("Shut", false)
	check([door.get_state(), host.calls], ["Shut", []])
	door.change("Open")
	door.change("Shut")
	check(host.calls, ["wave"])


func test_unknown_names_get_a_suggestion() -> void:
	var door: StatelingMachine = machine_of(DOOR)
	check(door.change("Opne"), StatelingNode.RESULT_FAILED)
	check(door.is_in("Nowhere"), false)
	check(door.get_variable("nothing"), null)
	check_errors(['no state "Opne"; did you mean "Open"?', 'no state "Nowhere"', 'no variable "nothing"'])


func test_buffered_and_delayed_events() -> void:
	var door: StatelingMachine = machine_of(DOOR)
	check(door.send_buffered("pull", 0.1), StatelingNode.RESULT_KEPT)
	door.send_delayed("push", 0.05)
	door.tick(0.06)
	check([door.get_state(), door.get_previous_state()], ["Shut", "Open"])
	door.send_buffered("pull", 0.1)
	door.send_delayed("push", 0.2)
	door.tick(0.25)
	check([door.get_state(), door.get_time_in("Open")], ["Open", 0.05])
	door.send_delayed("pull", 0.1)
	check(door.cancel("pull"), StatelingNode.RESULT_DONE)
	door.tick(1)
	check(door.get_state(), "Open")


func test_cancel_tells_apart_names_that_the_chart_lacks() -> void:
	var door: StatelingMachine = machine_of(DOOR)
	var ignored: Array = []
	door.event_ignored.connect(ignored.append)
	for event: String in ["ring", "knock", "pull.hard", "pull.softly"]:
		door.send_delayed(event, 1)
	check(door.cancel("kick"), StatelingNode.RESULT_IGNORED)
	door.cancel("ring")
	door.cancel("pull.hard")
	door.tick(1)
	check(ignored, ["knock", "pull.softly"])
	check_errors(['"ring"', '"knock"'])


func test_a_buffered_event_is_taken_once_its_guard_holds() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_of(
		'<state id="A"><transition event="fire" cond="is_armed()" target="B"/></state><state id="B"/>', host
	)
	check(machine.can_handle("fire"), false)
	machine.send_buffered("fire", 1)
	host.armed = true
	check([machine.can_handle("fire"), machine.get_state()], [true, "A"])
	machine.tick(0.01)
	check(machine.get_state(), "B")


func test_following_the_advice_makes_room_for_more_events() -> void:
	var door: StatelingMachine = machine_of(DOOR)
	for i: int in 17:
		door.send_delayed("push", 1)
	check_errors(["raise the chart's store_length"])
	door.chart.store_length = 32
	check(door.send_delayed("push", 1), StatelingNode.RESULT_KEPT)


const HIT: String = """
<state id="A">
  <transition event="hit" cond="_event.data.power > 5"><script>note(_event.data.power)</script></transition>
  <transition event="say"><script>note(_event.data)</script></transition>
  <transition event="push"><script>note(_event.data.x)</script></transition>
  <transition event="any"><script>run_hook()</script></transition>
  <transition event="echo"><send event="any"><param name="power" expr="3"/></send></transition>
</state>"""


func test_expressions_read_payloads() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_of(HIT, host)
	check(machine.send("hit", {power = 3}), StatelingNode.RESULT_IGNORED)
	check(machine.send("hit", {other = 9}), StatelingNode.RESULT_IGNORED)
	machine.send("hit", {"power": 7})
	machine.send("say", true)
	machine.send("push", Vector2(2, 3))
	check(host.calls, [7.0, true, 2.0])


func test_any_variant_is_a_payload_and_lives_only_while_it_waits() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_of(HIT, host)
	host.hook = func() -> void: host.note([machine.get_event(), str(machine.get_payload())])
	var gift: RefCounted = RefCounted.new()
	var watch: WeakRef = weakref(gift)
	var text: String = str(gift)
	machine.send_delayed("any.thing", 0.1, gift)
	gift = null
	machine.send("echo", "not this")
	check(watch.get_ref() != null, true)
	machine.tick(0.2)
	check([host.calls, watch.get_ref()], [[["any", "<null>"], ["any.thing", text]], null])
	check([machine.get_event(), machine.get_payload()], ["", null])


func test_regions_tags_and_holds() -> void:
	var machine: StatelingMachine = machine_of("""
		<parallel id="All">
		  <state id="Legs"><state id="Stand" game:pace="slow" sling:hold-until-ready="true">
		    <transition event="go" target="Go"/></state><state id="Go" game:pace="fast"/></state>
		  <state id="Arms"><state id="Free"/></state>
		</parallel>""")
	check(machine.get_active_states(), ["All", "Legs", "Stand", "Arms", "Free"])
	check([machine.get_state(), machine.get_state("Arms"), machine.get_tag("pace")], ["Stand", "Free", "slow"])
	check(machine.send("go"), StatelingNode.RESULT_BLOCKED)
	machine.mark_ready("Stand")
	check([machine.get_tag("pace"), machine.get_tag("none")], ["fast", ""])
	check([machine.get_tag("pace", "Legs"), machine.get_tag("pace", "Arms")], ["fast", ""])
	check([machine.get_previous_state("Legs"), machine.get_previous_state("Arms")], ["Stand", ""])


func test_only_cancel_hold_ends_the_time_of_a_hold() -> void:
	var machine: StatelingMachine = machine_of("""
		<state id="A" sling:hold="1s" sling:hold-until-ready="true"><transition event="go" target="B"/></state>
		<state id="B"/>""")
	machine.send("go")
	machine.mark_ready("A")
	check(machine.get_state(), "A")
	machine.cancel_hold("A")
	check([machine.get_state(), machine.cancel_hold("A")], ["B", StatelingNode.RESULT_IGNORED])


func test_without_autostart_it_starts_where_it_is_told() -> void:
	var door: StatelingMachine = StatelingMachine.new()
	door.autostart = false
	place(door, chart_of(DOOR), Host.new())
	door.send("push")
	check_errors(["call start(), or turn on autostart"])
	door.start("Open")
	check(door.get_state(), "Open")
	door.stop()
	check([door.is_running(), door.get_state()], [false, ""])


func test_a_node_without_a_chart_says_so_and_starts_when_it_gets_one() -> void:
	var door: StatelingMachine = machine_on(null)
	check([door.send("push"), door.get_state()], [StatelingNode.RESULT_FAILED, ""])
	check_errors(["set the chart property"])
	door.chart = chart_of(DOOR)
	check(door.get_state(), "Shut")
	door.chart = null
	check(door.is_running(), false)
	door.chart = chart_of(DOOR)
	check(door.get_state(), "Shut")


func test_queries_see_a_new_chart_at_once() -> void:
	var door: StatelingMachine = machine_of(DOOR)
	door.chart = chart_of('<state id="Locked"><state id="Shut"/></state>')
	check([door.is_in("Locked"), door.get_state()], [true, "Shut"])


func test_a_file_logs_and_sends_to_its_parent() -> void:
	var machine: StatelingMachine = machine_of("""<state id="A"><transition event="go">
		<log label="sum" expr="1 + 2"/>
		<send target="#_parent" event="opened"><param name="by" expr="'me'"/></send>
		</transition></state>""")
	var heard: Array = []
	machine.sent_to_parent.connect(func(event: StringName, data: Variant) -> void: heard.append([event, data]))
	machine.send("go")
	check([heard, printed.call()], [[["opened", {"by": "me"}]], ["sum: 3"]])


func test_an_endless_loop_names_its_states() -> void:
	machine_of("""<state id="Ping"><transition cond="speed == 0" target="Pong"/></state>
		<state id="Pong"><transition cond="speed == 0" target="Ping"/></state>""").tick(0.1)
	check(errors.size() > 0 and errors[0].text.contains("Pong"), true)
	errors.clear()


func test_each_machine_draws_its_own_random_numbers() -> void:
	var chart: StatelingChart = chart_of(
		'<state id="A"><onentry><script>var luck = Math.random()</script></onentry></state>'
	)
	seed(7)
	var first: float = machine_on(chart).get_variable("luck")
	check(machine_on(chart).get_variable("luck") != first, true)
	seed(7)
	check(machine_on(chart).get_variable("luck"), first)


func test_calls_without_static_types_check_their_arguments() -> void:
	var door: Object = machine_of(DOOR)
	check([door.call("change", "Open"), door.call("get_state")], [0, "Open"])
	door.callv("send", [])
	door.callv("send", [3])
	door.callv("stop", [3])
	check_errors(["expected 1 argument", "Cannot convert argument 1", "expected 0 argument"])


func test_one_state_has_signals_of_its_own() -> void:
	var door: StatelingMachine = machine_of(DOOR)
	var heard: Array = []
	door.entered("Open").connect(heard.append.bind("in"))
	door.exited("Open").connect(heard.append.bind("out"))
	for event: String in ["push", "pull", "push"]:
		door.send(event)
	check(heard, ["in", "out", "in"])
	door.send.call_deferred("pull")
	await door.entered("Shut")
	check(door.get_state(), "Shut")
	door.entered("Opne")
	check_errors(['no state "Opne"; did you mean "Open"?'])


func test_an_event_that_no_transition_takes_is_named_once() -> void:
	var door: StatelingMachine = machine_of(DOOR)
	check([door.can_handle("kick"), door.send("pull"), door.send("pull.hard")], [false, 1, 1])
	machine_of('<state id="A"><transition event="*"/></state>').send("kick")
	check_errors([])
	door.send("psuh")
	machine_on(door.chart).send_delayed("psuh", 1)
	check_errors(['no transition takes the event "psuh"; did you mean "push"?'])


func test_the_charts_hash_tells_peers_apart_only_by_what_they_would_do() -> void:
	var body: String = '<datamodel><data id="N" expr="1" sling:constant="true"/></datamodel>' + DOOR
	var mine: StatelingMachine = machine_of(body)
	var yours: StatelingMachine = machine_of(body)
	listen(yours)
	yours.send("push")
	check(mine.get_chart_hash() == yours.get_chart_hash(), true)
	yours.set("constants/N", 2)
	check(mine.get_chart_hash() == yours.get_chart_hash(), false)


func test_a_running_node_has_its_state_for_the_remote_inspector() -> void:
	var machine: StatelingMachine = machine_of(
		'<parallel id="All"><state id="Legs"><state id="Walk"/></state><state id="Arms"/></parallel>'
	)
	var listed: Array = machine.get_property_list().filter(
		func(property: Dictionary) -> bool: return property.name == "active_state"
	)
	check([listed[0].usage, machine.get("active_state")], [PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_READ_ONLY, "Walk, Arms"])
