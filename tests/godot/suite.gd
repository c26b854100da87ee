extends Node
## What every file of tests extends.

const HEAD: String = (
	'<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:sling="urn:stateling:1" '
	+ 'xmlns:game="urn:game">'
)
## Frames after which an idle machine has left Godot's loops.
const UNTIL_ASLEEP: int = 60


## A character. Its methods write what they were called with in `calls`.
class Host:
	extends CharacterBody2D
	var calls: Array = []
	var health: int = 100
	var speed: float = 0.0
	var armed: bool = false
	var title: String = "knight"
	var target: Node2D
	var hook: Callable

	func note(what: Variant) -> void:
		calls.append(what)

	func step(delta: float) -> void:
		calls.append(delta)

	func wave() -> void:
		calls.append("wave")

	func is_armed() -> bool:
		return armed

	func get_title() -> String:
		return title

	func run_hook() -> bool:
		hook.call()
		return true


var failures: PackedStringArray
var checks: int = 0
var errors: Array[Dictionary]
var printed: Callable


func check(got: Variant, wanted: Variant) -> void:
	checks += 1
	if str(got).replace("&\"", "\"") != str(wanted).replace("&\"", "\""):  # a StringName is a String
		var line: int = get_stack()[1].line if get_stack() else 0
		failures.append("line %d: got %s, wanted %s" % [line, got, wanted])


## The errors and warnings since the last call must be these, or hold these words.
func check_errors(wanted: PackedStringArray) -> void:
	checks += 1
	var fits: bool = errors.size() == wanted.size()
	for i: int in wanted.size():
		fits = fits and errors[i].text.contains(wanted[i])
	if not fits:
		failures.append("logged %s, wanted %s" % [errors, wanted])
	errors.clear()


func scxml(body: String) -> String:
	return HEAD + body + "</scxml>"


func chart_of(body: String) -> StatelingChart:
	var chart: StatelingChart = StatelingChart.new()
	chart.source = scxml(body).to_utf8_buffer()
	return chart


func write(path: String, bytes: PackedByteArray) -> String:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	file.store_buffer(bytes)
	return path


## Puts a node under a host, and that in the tree. Only tick() moves its clock.
func place(node: StatelingNode, chart: StatelingChart, host: Node) -> StatelingNode:
	node.process_callback = StatelingNode.PROCESS_MANUAL
	node.chart = chart
	host.add_child(node)
	add_child(host)
	return node


func machine_on(chart: StatelingChart, host: Node = Host.new()) -> StatelingMachine:
	return place(StatelingMachine.new(), chart, host)


func machine_of(body: String, host: Node = Host.new()) -> StatelingMachine:
	return machine_on(chart_of(body), host)


func frames(count: int) -> void:
	for i: int in count:
		await get_tree().process_frame


## Frames do not wait in these tests, but a chart's file is watched in real time.
func wait_until(condition: Callable) -> void:
	var limit: int = Time.get_ticks_msec() + 20000
	while not condition.call() and Time.get_ticks_msec() < limit:
		OS.delay_msec(10)
		await get_tree().process_frame
