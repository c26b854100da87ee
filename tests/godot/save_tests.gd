extends "suite.gd"
## Saves and recordings. run.sh reads the recording back.

const QUEST: String = """
<datamodel><data id="gold" expr="0"/></datamodel>
<state id="Town"><transition event="leave" target="Road"><script>gold += 5</script></transition></state>
<state id="Road">
  <onentry><script>wave()</script></onentry>
  <transition event="gift"><script>run_hook()</script></transition>
  <transition sling:after="2s" target="Town"/>
</state>"""
## What saved_on_the_road() gave in version 1.1.0.
const FROM_VERSION_1: String = (
	"1c000000020000001d0000005b000000534c4e47020001005b00000000000000111fb4731d0976b408ce62e7c2c7"
	+ "a19b03e80700010109546f776e000209526f616400e8070007096769667400f4030004010000000d09676f6c6400"
	+ "0100000000000014401300a0fe0a00001c0000000400000002000000000000000200000000000000150000000400"
	+ "0000676966741b00000001000000150000000500000073776f7264000000050000000000803f00000040e52dcc1a"
)


func saved_on_the_road() -> PackedByteArray:
	var machine: StatelingMachine = machine_of(QUEST)
	machine.send("leave")
	machine.send_delayed("gift", 1.5, {sword = Vector2(1, 2)})
	machine.tick(1)
	machine.time_scale = 0.5
	return machine.save_to_bytes()


func test_a_save_has_states_clocks_variables_and_waiting_payloads() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_of(QUEST, host)
	host.hook = func() -> void: host.note(machine.get_payload())
	check(machine.load_from_bytes(saved_on_the_road()), true)
	check([machine.get_time_in("Road"), machine.get_variable("gold"), machine.time_scale], [1.0, 5.0, 0.5])
	machine.tick(2)
	check([machine.get_state(), host.calls], ["Town", [{sword = Vector2(1, 2)}]])


func test_the_save_of_a_stopped_machine_leaves_the_time_scale() -> void:
	var machine: StatelingMachine = machine_of(QUEST)
	machine.time_scale = 0.5
	machine.stop()
	check([machine.load_from_bytes(machine.save_to_bytes()), machine.time_scale], [true, 0.5])


func test_a_save_loads_before_the_node_is_in_the_tree() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = StatelingMachine.new()
	machine.chart = chart_of(QUEST)
	host.add_child(machine)
	machine.load_from_bytes(saved_on_the_road())
	add_child(host)
	check([machine.get_state(), host.calls], ["Road", []])


func test_a_damaged_save_changes_nothing() -> void:
	var machine: StatelingMachine = machine_of(QUEST)
	var save: PackedByteArray = saved_on_the_road()
	var bad: Array[PackedByteArray] = [PackedByteArray(), "hello".to_utf8_buffer(), save.slice(0, -1)]
	for at: int in [9, 30, save.size() - 12]:
		bad.append(save.duplicate())
		bad[-1][at] ^= 1
	bad.append(place(StatelingCrowd.new(), chart_of('<state id="Road"/>'), Node.new()).save_to_bytes())
	for bytes: PackedByteArray in bad:
		check([machine.load_from_bytes(bytes), machine.get_state()], [false, "Town"])
		check_errors(["load_from_bytes()"])


func test_a_save_from_an_older_chart_loads_with_a_warning() -> void:
	var machine: StatelingMachine = machine_of(QUEST.replace("Road", "Path"))
	check([machine.load_from_bytes(saved_on_the_road()), machine.get_variable("gold")], [true, 5.0])
	check_errors(['was in the state "Road"'])


func test_nodes_share_a_recording_which_grows_as_they_run() -> void:
	var machines: Array[StatelingMachine] = []
	for title: String in ["Alice", "Bob"]:
		var host: Host = Host.new()
		host.name = title
		machines.append(machine_of(QUEST, host))
		machines[-1].recording_path = "res://quest.rec"
	var ignored: Array = []
	machines[0].event_ignored.connect(ignored.append)
	for frame: int in 30:
		for machine: StatelingMachine in machines:
			machine.send("leave" if frame == 5 else "gift" if frame == 0 else "none")
			machine.tick(0.1)
	var size: int = FileAccess.get_file_as_bytes("res://quest.rec").size()
	check([size > 500, ignored.size()], [true, 29])
	check_errors(['"none"', '"none"'])
	for machine: StatelingMachine in machines:
		machine.recording_path = ""
	size = FileAccess.get_file_as_bytes("res://quest.rec").size()
	machines[0].send("leave")
	machines[0].tick(1)
	check(FileAccess.get_file_as_bytes("res://quest.rec").size(), size)


func test_a_recording_that_cannot_be_written_is_named() -> void:
	var machine: StatelingMachine = machine_of(QUEST)
	machine.recording_path = "user://no/such/folder.rec"
	machine.tick(1)
	check_errors(['cannot write "user://no/such/folder.rec"'])


func test_a_save_from_version_1_loads_whole() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_of(QUEST, host)
	host.hook = func() -> void: host.note(machine.get_payload())
	check(machine.load_from_bytes(FROM_VERSION_1.hex_decode()), true)
	check([machine.get_time_in("Road"), machine.get_variable("gold"), machine.time_scale], [1.0, 5.0, 0.5])
	machine.tick(2)
	check([machine.get_state(), host.calls], ["Town", [{sword = Vector2(1, 2)}]])


func test_a_late_joiner_can_run_the_entries_of_the_saved_states() -> void:
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_of(QUEST, host)
	machine.exited("Town").connect(host.note.bind("left town"))
	check(machine.load_from_bytes(saved_on_the_road(), true), true)
	check([host.calls, machine.get_time_in("Road")], [["left town", "wave"], 1.0])


func test_a_load_is_done_though_a_step_after_it_fails() -> void:
	var failing: String = """<transition cond="gold == 5"><script>gold = 6; word = 'a'; word += word</script></transition>
  <transition event="gift">"""
	var edited: String = QUEST.replace('<transition event="gift">', failing)
	var host: Host = Host.new()
	var machine: StatelingMachine = machine_of(
		edited.replace("</datamodel>", """<data id="word" expr="0"/></datamodel>"""), host
	)
	host.hook = func() -> void: host.note(machine.get_payload())
	machine.set_variable("gold", 1)
	machine.send("leave")
	check(machine.load_from_bytes(saved_on_the_road(), true), true)
	check_errors(["cannot join texts"])
	machine.tick(2)
	check(host.calls, ["wave", {sword = Vector2(1, 2)}])
