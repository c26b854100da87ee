@tool
extends EditorInspectorPlugin
## Puts an outline in a chart's inspector, and buttons under a node's empty `chart` and its `recording_path`.

signal text_wanted(path: String, line: int)
signal diagram_wanted(path: String)
signal chart_wanted(node: StatelingNode)
signal recording_wanted(node: StatelingNode)

const Outline := preload("outline.gd")


func _can_handle(object: Object) -> bool:
	return object is StatelingChart or object is StatelingNode


func _parse_begin(object: Object) -> void:
	var chart: StatelingChart = object as StatelingChart
	if not chart:
		return
	if chart.resource_path.get_extension().to_lower() == "scxml":
		var buttons: HBoxContainer = HBoxContainer.new()
		buttons.add_child(_button("Open as text", text_wanted.emit.bind(chart.resource_path, 0)))
		buttons.add_child(_button("Edit diagram", diagram_wanted.emit.bind(chart.resource_path)))
		add_custom_control(buttons)
	var outline: Outline = Outline.new()
	outline.chart = chart
	outline.place_chosen.connect(text_wanted.emit)
	add_custom_control(outline)


func _parse_property(
	object: Object, _type: Variant.Type, name: String, _hint: PropertyHint, _hint_text: String,
	_usage: int, _is_wide: bool
) -> bool:
	var node: StatelingNode = object as StatelingNode
	if node and name == "chart" and not node.chart:
		add_property_editor(name, _button("New chart...", chart_wanted.emit.bind(node)), true)
	elif node and name == "recording_path":
		add_property_editor(name, _button("Open recording", recording_wanted.emit.bind(node)), true)
	return false


func _button(text: String, action: Callable) -> Button:
	var button: Button = Button.new()
	button.text = text
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	button.pressed.connect(action)
	return button
