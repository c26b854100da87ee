extends SceneTree
## The cost of a frame of 1,000 characters, three ways. Each way does the same work, and must end
## with the same values. A fourth has machines with nothing to do. See doc/godot.md.

const COUNT: int = 1000
const FRAMES: int = 60
const ROUNDS: int = 40
const DELTA: float = 1.0 / 64  # exact in a float, so that all ways agree on when a timer ends
const CHART: String = """<scxml xmlns:sling="urn:stateling:1">
  <state id="Idle" sling:update="idle">
    <transition cond="stamina >= 100" target="Walk"/>
  </state>
  <state id="Walk" sling:update="walk">
    <transition cond="stamina &lt;= 0" target="Idle"/>
    <transition cond="distance &lt; 10" target="Attack"/>
  </state>
  <state id="Attack" sling:update="attack">
    <onentry><script>strike()</script></onentry>
    <transition sling:after="500ms" target="Walk"/>
  </state>
</scxml>"""
## The same chart, but it starts in a state that only an event leaves.
const RESTING: String = '<state id="Rest"><transition event="rouse" target="Idle"/></state><state id="Idle"'


class Character:
	extends Node
	var stamina: float
	var distance: float
	var strikes: int

	func _init(index: int) -> void:
		stamina = index % 100
		distance = 20 + index % 64


## The usual way by hand: a class for each state, and the character runs the current one.
class State:
	var body: ByHand

	func _init(character: ByHand) -> void:
		body = character

	func enter() -> void:
		pass

	func exit() -> void:
		pass

	func update(_delta: float) -> State:
		return null


class Idle:
	extends State

	func update(delta: float) -> State:
		body.stamina += 64 * delta
		return body.walk if body.stamina >= 100 else null


class Walk:
	extends State

	func update(delta: float) -> State:
		body.stamina -= 32 * delta
		body.distance -= 32 * delta
		if body.stamina <= 0:
			return body.idle
		return body.attack if body.distance < 10 else null


class Attack:
	extends State
	var time: float

	func enter() -> void:
		time = 0
		body.strikes += 1

	func update(delta: float) -> State:
		time += delta
		if time >= 0.5:
			return body.change(body.walk).update(delta)
		body.distance += 64 * delta
		return null


class ByHand:
	extends Character
	var idle: State = Idle.new(self)
	var walk: State = Walk.new(self)
	var attack: State = Attack.new(self)
	var state: State = idle

	func _physics_process(delta: float) -> void:
		var next: State = state.update(delta)
		if next:
			change(next)

	func change(next: State) -> State:
		state.exit()
		state = next
		state.enter()
		return state


class WithMachine:
	extends Character

	func idle(delta: float) -> void:
		stamina += 64 * delta

	func walk(delta: float) -> void:
		stamina -= 32 * delta
		distance -= 32 * delta

	func attack(delta: float) -> void:
		distance += 64 * delta

	func strike() -> void:
		strikes += 1


class WithCrowd:
	extends Node
	var stamina: PackedFloat64Array
	var distance: PackedFloat64Array
	var strikes: PackedInt32Array

	func _init() -> void:
		for index: int in COUNT:
			stamina.append(index % 100)
			distance.append(20 + index % 64)
			strikes.append(0)

	func idle(agents: PackedInt32Array, delta: float) -> void:
		for agent: int in agents:
			stamina[agent] += 64 * delta

	func walk(agents: PackedInt32Array, delta: float) -> void:
		for agent: int in agents:
			stamina[agent] -= 32 * delta
			distance[agent] -= 32 * delta

	func attack(agents: PackedInt32Array, delta: float) -> void:
		for agent: int in agents:
			distance[agent] += 64 * delta

	func strike(agent: int) -> void:
		strikes[agent] += 1


func _initialize() -> void:
	Engine.physics_ticks_per_second = int(1 / DELTA)
	var chart: StatelingChart = StatelingChart.new()
	chart.source = CHART.to_utf8_buffer()
	var resting: StatelingChart = StatelingChart.new()
	resting.source = CHART.replace('<state id="Idle"', RESTING).to_utf8_buffer()
	var ways: Dictionary[String, Node] = {
		"nothing": Node.new(), "by hand": Node.new(), "machines": Node.new(), "crowd": WithCrowd.new(),
		"idle": Node.new()
	}
	for index: int in COUNT:
		ways["by hand"].add_child(ByHand.new(index))
		for way: String in ["machines", "idle"]:
			var character: Node = WithMachine.new(index)
			character.add_child(with_chart(StatelingMachine.new(), resting if way == "idle" else chart))
			ways[way].add_child(character)
	var crowd: StatelingCrowd = with_chart(StatelingCrowd.new(), chart)
	crowd.size = COUNT
	ways["crowd"].add_child(crowd)

	await process_frame
	var least: Dictionary[String, float] = {}
	for turn: int in ROUNDS:
		for way: String in ways:
			least[way] = minf(least.get(way, INF), await median_frame(ways[way], FRAMES if way == "idle" else 0))
	report(least)
	var agrees: bool = all_agree(ways)
	for way: Node in ways.values():
		way.free()
	quit(0 if agrees else 1)


func with_chart(node: StatelingNode, chart: StatelingChart) -> StatelingNode:
	node.chart = chart
	return node


## In microseconds. Only this way is in the tree, and Godot's own loop runs it.
func median_frame(way: Node, untimed_frames: int) -> float:
	root.add_child(way)
	for frame: int in untimed_frames:
		await process_frame
	var times: PackedInt64Array
	for frame: int in FRAMES:
		var began: int = Time.get_ticks_usec()
		await process_frame
		times.append(Time.get_ticks_usec() - began)
	root.remove_child(way)
	times.sort()
	return times[times.size() >> 1]


func report(least: Dictionary[String, float]) -> void:
	print("Godot %s, %d characters, %s" % [Engine.get_version_info().string, COUNT, OS.get_processor_name()])
	for way: String in ["by hand", "machines", "crowd", "idle"]:
		var cost: float = least[way] - least["nothing"]
		print("%-9s %5.0f us a frame  %.2f" % [way, cost, cost / (least["by hand"] - least["nothing"])])
	var share: float = (least["idle"] - least["nothing"]) / (least["machines"] - least["nothing"])
	print("An idle machine takes %.3f of the time of a busy one." % share)


func all_agree(ways: Dictionary[String, Node]) -> bool:
	var crowd: WithCrowd = ways["crowd"]
	for index: int in COUNT:
		var wanted: Array = [crowd.stamina[index], crowd.distance[index], crowd.strikes[index]]
		for way: String in ["by hand", "machines"]:
			var each: Character = ways[way].get_child(index)
			if [each.stamina, each.distance, each.strikes] != wanted or each.strikes == 0:
				printerr("%s differs from the crowd at %d: %s" % [way, index, wanted])
				return false
		var rested: float = ways["idle"].get_child(index).get_child(0).get_time_in("Rest")
		if rested != 2 * FRAMES * ROUNDS * DELTA:
			printerr("the idle machine %d has counted %s seconds" % [index, rested])
			return false
	return true
