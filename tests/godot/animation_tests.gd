extends "suite.gd"
## Animations follow the states, the machine's time scale and its loads.

const CLIPS: PackedStringArray = ["idle", "run", "hurt", "swing", "free"]
const FIGHTER: String = """
<state id="Calm" sling:anim="idle">
  <transition event="hit" target="Passed"/>
  <transition event="attack" target="Attack"/>
  <state id="A"><transition event="next" target="B"/></state><state id="B"/>
</state>
<state id="Passed" sling:anim="missing"><transition target="Hurt"/></state>
<state id="Hurt" sling:anim="hurt">
  <transition event="hit" target="Hurt"/>
  <state id="Reel"><transition event="next" target="Rise"/></state><state id="Rise"/>
</state>
<state id="Attack" sling:anim="swing"/>"""
const HERO: String = """
<parallel id="Hero">
  <state id="Legs">
    <state id="Idle" sling:anim="idle"><transition event="go" target="Run" sling:blend="250ms"/></state>
    <state id="Run" sling:anim="run"><transition event="halt" target="Idle" sling:blend="500ms"/></state>
  </state>
  <state id="Arms">
    <state id="Free" sling:anim="free"><transition event="attack" target="Swing"/></state>
    <state id="Busy"><state id="Swing" sling:anim="swing"/></state>
  </state>
</parallel>"""


## Each clip takes a second, and only `idle` loops. A swing calls the host at its start and as it hits.
func with_clips(mixer: AnimationMixer) -> AnimationMixer:
	var library: AnimationLibrary = AnimationLibrary.new()
	for clip: String in CLIPS:
		library.add_animation(clip, Animation.new())
	library.get_animation("idle").loop_mode = Animation.LOOP_LINEAR
	var swing: Animation = library.get_animation("swing")
	swing.track_set_path(swing.add_track(Animation.TYPE_METHOD), ".")
	swing.track_insert_key(0, 0, {method = "note", args = ["whoosh"]})
	swing.track_insert_key(0, 0.3, {method = "note", args = ["strike"]})
	for clip: String in ["idle", "run"]:
		var moving: Animation = library.get_animation(clip)
		moving.track_set_path(moving.add_track(Animation.TYPE_VALUE), ".:speed")
		moving.track_insert_key(0, 0, 100.0 if clip == "run" else 0.0)
	mixer.add_animation_library("", library)
	mixer.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	return mixer


func player() -> AnimationPlayer:
	return with_clips(AnimationPlayer.new())


func clip_machine() -> AnimationNodeStateMachine:
	var machine: AnimationNodeStateMachine = AnimationNodeStateMachine.new()
	for clip: String in CLIPS:
		var node: AnimationNodeAnimation = AnimationNodeAnimation.new()
		node.animation = clip
		machine.add_node(clip, node)
	return machine


func tree() -> AnimationTree:
	var made: AnimationTree = with_clips(AnimationTree.new())
	made.tree_root = clip_machine()
	return made


func layered_tree() -> AnimationTree:
	var blends: AnimationNodeBlendTree = AnimationNodeBlendTree.new()
	blends.add_node("Both", AnimationNodeAdd2.new())
	for region: String in ["Legs", "Arms"]:
		blends.add_node(region, clip_machine())
		blends.connect_node("Both", int(region == "Arms"), region)
	blends.connect_node("output", 0, "Both")
	var made: AnimationTree = with_clips(AnimationTree.new())
	made.tree_root = blends
	made.set("parameters/Both/add_amount", 1)
	return made


func sprite() -> AnimatedSprite2D:
	var made: AnimatedSprite2D = AnimatedSprite2D.new()
	made.sprite_frames = SpriteFrames.new()
	for clip: String in CLIPS:
		made.sprite_frames.add_animation(clip)
		made.sprite_frames.set_animation_loop(clip, clip == "idle")
		for frame: int in 5:
			made.sprite_frames.add_frame(clip, PlaceholderTexture2D.new())
	return made


func animated(body: String, main: Node, layers: Dictionary = {}) -> StatelingMachine:
	var host: Host = Host.new()
	var machine: StatelingMachine = StatelingMachine.new()
	host.add_child(main)
	for region: String in layers:
		layers[region].name = region
		host.add_child(layers[region])
		machine.animation_layers = machine.animation_layers.merged({region: NodePath("../" + region)})
	machine.animation_player = main
	place(machine, chart_of(body), host)
	machine.process_callback = StatelingNode.PROCESS_PHYSICS
	return machine


## The clip and its position, to a tenth of a second.
func shown(node: Node, region: String = "") -> Array:
	if node is AnimationPlayer:
		return [node.assigned_animation, snappedf(node.current_animation_position, 0.1)]
	if node is AnimatedSprite2D:
		return [node.animation, snappedf((node.frame + node.frame_progress) / 5, 0.1)]
	var playback: AnimationNodeStateMachinePlayback = node.get("parameters".path_join(region).path_join("playback"))
	return [playback.get_current_node(), snappedf(playback.get_current_play_position(), 0.1)]


func each_kind() -> Array[Callable]:
	return [player, tree, sprite]


func test_a_tag_plays_once_and_again_when_its_state_enters_again() -> void:
	for kind: Callable in each_kind():
		var node: Node = kind.call()
		var machine: StatelingMachine = animated(FIGHTER, node)
		var seen: Array = []
		for event: String in ["next", "hit", "next", "hit"]:
			machine.send(event)
			await frames(12)
			seen.append(shown(node))
		check([kind, seen], [kind, [["idle", 0.2], ["hurt", 0.2], ["hurt", 0.4], ["hurt", 0.2]]])
		node.free()
		check(machine.send("hit"), StatelingNode.RESULT_DONE)


func test_the_time_scale_slows_the_animation_too() -> void:
	for kind: Callable in each_kind():
		var node: Node = kind.call()
		var machine: StatelingMachine = animated(FIGHTER, node)
		await frames(2)
		machine.send("attack")
		await frames(6)
		for step: Array in [[0, 30, 0.1], [0.1, 60, 0.2], [1, 18, 0.5]]:
			check([kind, "strike" in machine.get_parent().calls], [kind, false])
			machine.time_scale = step[0]
			await frames(step[1])
			check([kind, shown(node), snappedf(machine.get_time_in("Attack"), 0.1)], [kind, ["swing", step[2]], step[2]])


func test_a_player_gets_its_own_speed_back() -> void:
	var node: AnimationPlayer = player()
	node.speed_scale = 2
	var machine: StatelingMachine = animated(FIGHTER, node)
	for scale: float in [0.0, 0.5]:
		machine.time_scale = scale
	check(node.speed_scale, 1.0)
	machine.free()
	check(node.speed_scale, 2.0)


func test_after_a_load_the_animation_is_in_step_and_strikes_once() -> void:
	for kind: Callable in each_kind():
		var owner_machine: StatelingMachine = animated(FIGHTER, kind.call())
		await frames(90)
		var calm: PackedByteArray = owner_machine.save_to_bytes()
		owner_machine.send("attack")
		await frames(12)
		var before_the_hit: PackedByteArray = owner_machine.save_to_bytes()
		await frames(18)
		var after_the_hit: PackedByteArray = owner_machine.save_to_bytes()
		await frames(20)
		for machine: StatelingMachine in [owner_machine, animated(FIGHTER, kind.call())]:
			var calls: Array = machine.get_parent().calls
			var strikes: Array = [] if kind == sprite else ["strike"]
			for step: Array in [[after_the_hit, "swing", 0.5, []], [calm, "idle", 0.5, []], [before_the_hit, "swing", 0.2, strikes]]:
				calls.clear()
				machine.load_from_bytes(step[0])
				check([kind, shown(machine.animation_player)], [kind, step.slice(1, 3)])
				await frames(18)
				check([kind, calls, shown(machine.animation_player)[1]], [kind, step[3], snappedf(step[2] + 0.3, 0.1)])


func test_a_late_joiner_may_load_before_it_is_in_the_tree() -> void:
	var owner_machine: StatelingMachine = animated(FIGHTER, player())
	owner_machine.send("attack")
	await frames(30)
	for kind: Callable in each_kind():
		var host: Host = Host.new()
		var machine: StatelingMachine = StatelingMachine.new()
		machine.chart = owner_machine.chart
		host.add_child(machine)
		host.add_child(kind.call())
		machine.animation_player = host.get_child(1)
		machine.load_from_bytes(owner_machine.save_to_bytes())
		add_child(host)
		check([kind, shown(machine.animation_player), host.calls], [kind, ["swing", 0.5], []])


func test_each_region_has_its_own_player_or_its_own_part_of_a_tree() -> void:
	var arms: AnimationPlayer = player()
	var players: StatelingMachine = animated(HERO, player(), {Arms = arms})
	var one_tree: StatelingMachine = animated(HERO, layered_tree())
	var late_joiner: StatelingMachine = animated(HERO, layered_tree())
	await frames(2)
	for event: String in ["go", "attack"]:
		players.send(event)
		one_tree.send(event)
		await frames(24)
	late_joiner.load_from_bytes(one_tree.save_to_bytes())
	var wanted: Array = [["run", 0.8], ["swing", 0.4]]
	check([shown(players.animation_player), shown(arms)], wanted)
	for machine: StatelingMachine in [one_tree, late_joiner]:
		check([shown(machine.animation_player, "Legs"), shown(machine.animation_player, "Arms")], wanted)


func test_a_row_gives_the_blend_time() -> void:
	for kind: Callable in [player, tree]:
		var machine: StatelingMachine = animated(HERO.replace(' sling:anim="free"', ""), kind.call())
		await frames(2)
		machine.send("go")
		await frames(6)
		check([kind, snappedf(machine.get_parent().speed, 20)], [kind, 40.0])
		await frames(12)
		machine.send("halt")
		await frames(6)
		check([kind, snappedf(machine.get_parent().speed, 20)], [kind, 80.0])
		if kind == tree:
			check(machine.animation_player.tree_root.get_transition_count(), 0)


func test_states_that_are_passed_in_one_step_give_one_fade_with_the_last_rows_time() -> void:
	var chart: StatelingChart = StatelingChart.new()
	for state: Array in [["Idle", "idle"], ["Walk", "hurt"], ["Run", "run"]]:
		chart.add_state(state[0], {tags = {anim = state[1]}})
	chart.add_transition("Idle", "Walk", {cond = "armed", blend = 2})
	chart.add_transition("Walk", "Run", {cond = "armed", blend = 0.25})
	var machine: StatelingMachine = animated('<state id="Idle" sling:anim="idle"/>', player())
	var host: Host = machine.get_parent()
	machine.chart = chart
	await frames(2)
	machine.animation_player.animation_started.connect(host.note)
	host.armed = true
	await frames(7)
	check([host.calls, snappedf(host.speed, 20)], [["run"], 40.0])


func test_a_reload_leaves_the_animation_running() -> void:
	var machine: StatelingMachine = animated(FIGHTER, player())
	await frames(30)
	machine.chart = chart_of('<state id="New"/>' + FIGHTER)
	check(shown(machine.animation_player), ["idle", 0.5])


func test_mistakes_in_the_settings_are_named() -> void:
	for kind: Callable in each_kind():
		animated('<state id="A" sling:anim="dance"/>', kind.call())
		check_errors(['no animation "dance", which the state "A" names'])
	var machine: StatelingMachine = animated(HERO, player())
	machine.animation_layers = {Amrs = ^"..", Legs = ^"../Nothing"}
	machine.animation_player = self
	check_errors(['no state "Amrs"; did you mean "Arms"?', 'no player at "../Nothing"', "animation_player must be"])


func test_a_states_entry_may_set_the_time_scale() -> void:
	var machine: StatelingMachine = animated(FIGHTER, player())
	machine.entered("Hurt").connect(machine.set_time_scale.bind(0))
	machine.send("hit")
	await frames(UNTIL_ASLEEP)
	check(shown(machine.animation_player), ["hurt", 0.0])
	machine.time_scale = 1
	await frames(12)
	check([shown(machine.animation_player), machine.get_time_in("Hurt")], [["hurt", 0.2], 0.2])


func test_a_clip_restarts_after_a_state_without_one_and_after_a_stop() -> void:
	var host: Host = Host.new()
	var clips: AnimationPlayer = player()
	host.add_child(clips)
	var machine: StatelingMachine = machine_of('<state id="Attack" sling:anim="swing"/><state id="Recover"/>', host)
	machine.animation_player = clips
	for steps: Array in [[machine.change.bind("Recover"), machine.change.bind("Attack")], [machine.stop, machine.start]]:
		clips.advance(0)
		clips.advance(0.2)
		steps[0].call()
		check(clips.current_animation_position, 0.2)
		steps[1].call()
		check([clips.current_animation, clips.current_animation_position], ["swing", 0.0])
