extends "suite.gd"

const SHEEP: String = """
<state id="Flock" sling:update="all">
  <state id="Graze" sling:update="graze">
    <transition cond="fear > limit" target="Flee"/>
    <transition event="bark" cond="is_odd" target="Flee"/>
    <transition event="feed"><script>fed += _event.data; places.y += 1; note(fed)</script></transition>
  </state>
  <state id="Flee" sling:update="flee"><transition sling:after="1s" target="Graze"/></state>
</state>"""


class Flock:
	extends Node
	var fear: PackedFloat32Array
	var fed: PackedInt32Array
	var places: Array[Vector2]
	var prey: Array[Node]
	var limit: float = 5
	var calls: Array = []
	var hook: Callable = func() -> void: pass

	func _init(size: int) -> void:
		fear.resize(size)
		fed.resize(size)
		places.resize(size)

	func all() -> void:
		hook.call()

	func graze(agents: PackedInt32Array, delta: float) -> void:
		calls.append(["graze", agents.size(), delta])

	func flee(agents: PackedInt32Array) -> void:
		calls.append(["flee", agents])

	func is_odd(agent: int) -> bool:
		return agent % 2 == 1

	func note(agent: int, value: int) -> void:
		calls.append([agent, value, fed[agent]])


func crowd_of(host: Flock, size: int = host.fear.size()) -> StatelingCrowd:
	var crowd: StatelingCrowd = StatelingCrowd.new()
	crowd.size = size
	return place(crowd, chart_of(SHEEP), host)


func test_a_method_after_a_dot_is_that_of_the_agents_element_and_gets_no_agent() -> void:
	var host: Flock = Flock.new(3)
	host.places[1] = Vector2(3, 4)
	var crowd: StatelingCrowd = StatelingCrowd.new()
	crowd.size = 3
	place(crowd, chart_of("""<state id="A"><transition cond="places.length() > 1" target="B">
		<script>places = places.limit_length(2.5); fear = places.y</script></transition></state><state id="B"/>"""), host)
	check([crowd.get_agents_in("B"), host.fear], [[1], [0.0, 2.0, 0.0]])


func test_agents_whose_elements_are_one_object_see_each_others_assignments() -> void:
	var victim: Host = Host.new()
	add_child(victim)
	var host: Flock = Flock.new(3)
	host.prey = [victim, victim, victim]
	var crowd: StatelingCrowd = StatelingCrowd.new()
	crowd.size = 3
	place(crowd, chart_of('<state id="A"><transition event="bite"><script>prey.health -= 10</script></transition></state>'), host)
	crowd.send_all("bite")
	check(victim.health, 70)


func test_each_state_is_one_call_with_its_agents() -> void:
	var host: Flock = Flock.new(5000)
	var crowd: StatelingCrowd = crowd_of(host)
	host.fear[7] = 6
	host.fear[4999] = 6
	crowd.tick(0.5)
	check(host.calls, [["graze", 4998, 0.5], ["flee", [7, 4999]]])
	host.limit = -1
	crowd.tick(0.25)
	check(crowd.get_agents_in("Flee").size(), 5000)


func test_conditions_see_what_the_updates_did() -> void:
	var host: Flock = Flock.new(3)
	var crowd: StatelingCrowd = crowd_of(host)
	host.hook = func() -> void: host.fear[1] = 9
	crowd.tick(0.5)
	check([crowd.get_state(1), host.calls], ["Flee", [["graze", 3, 0.5]]])


func test_an_agent_that_a_parents_update_moves_skips_its_old_state() -> void:
	var host: Flock = Flock.new(3)
	var crowd: StatelingCrowd = crowd_of(host)
	host.hook = func() -> void:
		crowd.send(1, "bark")
		crowd.stop(2)
		crowd.tick(1)
	crowd.tick(0.5)
	check([host.calls, crowd.get_agents_in("Flock")], [[["graze", 1, 0.5]], [0, 1]])
	check_errors(["tick(): not possible inside a callback"])


func test_guards_actions_and_signals_get_the_agent_first() -> void:
	var host: Flock = Flock.new(4)
	var crowd: StatelingCrowd = crowd_of(host)
	var heard: Array = []
	for each: Signal in [crowd.state_entered, crowd.event_ignored]:
		each.connect(func(agent: int, what: StringName) -> void: heard.append([agent, what]))
	crowd.send(2, "feed", 3)
	check([host.calls, host.fed, host.places[2]], [[[2, 3, 3]], [0, 0, 3, 0], Vector2(0, 1)])
	check(crowd.send_all("bark"), StatelingNode.RESULT_DONE)
	check(heard, [[1, "Flee"], [3, "Flee"], [0, "bark"], [2, "bark"]])


func test_each_agent_has_its_own_events_and_clock() -> void:
	var host: Flock = Flock.new(2)
	var crowd: StatelingCrowd = crowd_of(host)
	crowd.change(1, "Flee")
	crowd.send_delayed(0, "feed", 0.5, 1)
	crowd.send_buffered(1, "feed", 2, 7)
	crowd.tick(0.75)
	check([host.fed, crowd.get_time_in(1, "Flee")], [[1, 0], 0.75])
	crowd.tick(0.25)
	check([host.fed, crowd.get_variable(1, "fed")], [[1, 7], 7.0])


func test_a_crowd_grows_and_saves() -> void:
	var crowd: StatelingCrowd = crowd_of(Flock.new(4), 2)
	crowd.change(1, "Flee")
	crowd.size = 4
	check([crowd.is_running(3), crowd.start(3), crowd.get_agents_in("Graze")], [false, 0, [0, 3]])
	var copy: StatelingCrowd = crowd_of(Flock.new(4))
	check([copy.load_from_bytes(crowd.save_to_bytes()), copy.get_agents_in("Graze")], [true, [0, 3]])
	copy.size = 2
	check([copy.load_from_bytes(crowd.save_to_bytes()), copy.get_agents_in("Flock")], [true, [0, 1]])
	check_errors(["set size before you load it"])


func test_following_the_advice_adds_an_agent_from_an_update() -> void:
	var host: Flock = Flock.new(3)
	var crowd: StatelingCrowd = crowd_of(host, 1)
	var spawn: Callable = func() -> void:
		crowd.size += 1
		crowd.start(crowd.size - 1)
	host.hook = spawn
	crowd.tick(0)
	check_errors(["add agents with call_deferred()"])
	host.hook = func() -> void: spawn.call_deferred()
	crowd.tick(0)
	await frames(2)
	check(crowd.get_agents_in("Graze"), [0, 2])


func test_all_agents_assign_a_property_that_they_share() -> void:
	var host: Flock = Flock.new(3)
	var crowd: StatelingCrowd = crowd_of(host)
	crowd.chart = chart_of(SHEEP.replace("fed += _event.data", "limit += 1"))
	crowd.send_all("feed")
	check([host.limit, crowd.get_variable(0, "limit")], [8.0, 8.0])


func test_wrong_indices_and_short_arrays_are_named() -> void:
	var crowd: StatelingCrowd = crowd_of(Flock.new(2), 3)
	check_errors(["has 2 elements, but the crowd has 3 agents", "has 2", "has 2"])
	for agent: int in [-1, 3, 1 << 32]:
		check([crowd.send(agent, "bark"), crowd.get_state(agent)], [StatelingNode.RESULT_FAILED, ""])
		check_errors(["no such agent", "no such agent"])
	crowd.size = 0
	check_errors(["size must be from 1"])
	crowd.tick(1)
	check(crowd.get_agents_in("Graze"), [0, 1, 2])


class Pack:
	extends Node
	var is_open: bool = false
	var tokens: int = 1
	var hp: PackedInt32Array

	func _init() -> void:
		hp.resize(200)
		hp.fill(1)

	func take(_agent: int) -> void:
		tokens -= 1

	func has_token(_agent: int) -> bool:
		return tokens > 0

	func kill_next(agent: int) -> void:
		hp[(agent + 1) % hp.size()] = 0


## The agents that take one row, for which the cause is a poll, an event and then a timer.
func takers(cond: String, script: String, prepare: Callable = Callable()) -> Array:
	var counts: Array = []
	for cause: String in ['cond="is_open and %s"', 'event="go" cond="%s"', 'sling:after="1s" cond="%s"']:
		var crowd: StatelingCrowd = StatelingCrowd.new()
		crowd.size = 200
		place(crowd, chart_of("""<state id="Wait"><transition %s target="Attack"/></state>
			<state id="Attack"><onentry><script>%s</script></onentry></state>""" % [cause % cond, script]), Pack.new())
		if prepare:
			prepare.call(crowd)
		crowd.get_parent().is_open = true
		if cause.begins_with("event"):
			crowd.send_all("go")
		crowd.tick(1)
		counts.append(crowd.get_agents_in("Attack").size())
	return counts


func test_one_agent_takes_the_one_attack_token() -> void:
	check(takers("tokens > 0", "take()"), [1, 1, 1])
	check(takers("has_token()", "take()"), [1, 1, 1])
	check(takers("tokens > 0", "tokens -= 1"), [1, 1, 1])
	check(takers("tokens > 0", "", func(crowd: StatelingCrowd) -> void:
		crowd.entered("Attack").connect(crowd.get_parent().take)
	), [1, 1, 1])


func test_an_agent_that_its_neighbour_has_killed_does_not_attack() -> void:
	check(takers("hp > 0", "kill_next()"), [100, 100, 100])


func test_a_row_that_a_neighbour_has_made_true_keeps_its_priority() -> void:
	var crowd: StatelingCrowd = StatelingCrowd.new()
	var host: Pack = Pack.new()
	host.tokens = 0
	crowd.size = 200
	place(crowd, chart_of("""
		<state id="Wait"><transition cond="hp &lt;= 0" target="Dead"/><transition cond="tokens > 0" target="Attack"/></state>
		<state id="Attack"><onentry><script>kill_next()</script></onentry></state><state id="Dead"/>"""), host)
	host.tokens = 1
	crowd.tick(0)
	check([crowd.get_agents_in("Attack").size(), crowd.get_agents_in("Dead").size()], [100, 100])


func test_a_save_from_version_1_keeps_fired_timers_waiting_rows_and_payloads() -> void:
	var host: Pack = Pack.new()
	var crowd: StatelingCrowd = StatelingCrowd.new()
	crowd.size = 2
	place(crowd, chart_of("""
		<datamodel><data id="word" expr="'x'"/></datamodel>
		<state id="A" sling:hold="5s">
		  <transition sling:after="100ms" cond="hp > 0"><script>hp += 1</script></transition>
		  <transition event="hit"><script>hp -= _event.data.damage; word = _event.data.w; take()</script></transition>
		  <transition event="go" cond="hp > 0" target="B"/>
		  <transition cond="hp > 900" target="B"/>
		</state><state id="B"/>"""), host)
	host.hp.fill(100)
	# After half a second, agent 1 has had "go", and has a hit of 5 on its way.
	var save: String = (
		"1c000000020000001d00000096000000534c4e4702000200960000000000000044848868b3a08c28a89aeb7cbea3"
		+ "d89709e807000202034100f40300030341000064000d09776f72640001e2faf20e012afbff0002034100f4030003"
		+ "0341000064000803410003420005676f0005676f000000070768697400e807001801000000000000000000000000"
		+ "00edbfa43e295c8a8402000d09776f72640001e2faf20e012afbff0000001c000000040000000200000000000000"
		+ "02000000010000001500000003000000686974001b00000002000000150000000600000064616d61676500000200"
		+ "0000050000001500000001000000770000000400000002000000796f0000c4eadba4"
	)
	check(crowd.load_from_bytes(save.hex_decode()), true)
	crowd.tick(6)
	check([host.hp.slice(0, 2), crowd.get_state(0), crowd.get_state(1)], [[100, 95], "A", "B"])


func test_a_chain_through_ten_thousand_agents_reaches_the_last() -> void:
	var crowd: StatelingCrowd = StatelingCrowd.new()
	crowd.size = 10000
	crowd.bind("pass_on", func(agent: int, word: String) -> void:
		if agent + 1 < crowd.size:
			crowd.send(agent + 1, "alarm", word)
	)
	place(crowd, chart_of("""<state id="Calm"><transition event="alarm" target="Alert"/></state>
		<state id="Alert"><onentry><script>var word = _event.data; pass_on(word)</script></onentry></state>"""), Node.new())
	crowd.send(0, "alarm", "wolf")
	check([crowd.get_agents_in("Alert").size(), crowd.get_variable(9999, "word")], [10000, "wolf"])
