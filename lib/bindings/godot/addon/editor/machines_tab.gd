@tool
extends HSplitContainer
## The running game's machines, and what the selected one is doing. node/debugger.c writes the reports.

## The question has the filter, the selected node's id and the agent.
signal report_wanted(question: Array)

const SECONDS_BETWEEN_REPORTS: float = 0.2

var filter: LineEdit = LineEdit.new()
var agent: SpinBox = SpinBox.new()
var machines: Tree
var states: Tree
var variables: Tree
var transitions: Tree

var _selected: int
var _count: Label = Label.new()


func _init() -> void:
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	filter.placeholder_text = "Filter by path"
	filter.size_flags_horizontal = SIZE_EXPAND_FILL
	agent.prefix = "Agent"
	var bar: HBoxContainer = HBoxContainer.new()
	for control: Control in [filter, agent, _count]:
		bar.add_child(control)
	var left: VBoxContainer = VBoxContainer.new()
	left.size_flags_horizontal = SIZE_EXPAND_FILL
	left.add_child(bar)
	machines = _add_table(left, ["Node", "State"])
	machines.set_column_expand_ratio(1, 2)
	machines.item_selected.connect(func() -> void: _selected = machines.get_selected().get_metadata(0))
	add_child(left)

	var right: HBoxContainer = HBoxContainer.new()
	right.size_flags_horizontal = SIZE_EXPAND_FILL
	right.size_flags_stretch_ratio = 2
	states = _add_table(right, ["Active state", "Seconds"])
	variables = _add_table(right, ["Variable", "Value"])
	transitions = _add_table(right, ["Last transitions", "Seconds ago"])
	transitions.size_flags_stretch_ratio = 1.5
	variables.set_column_expand_ratio(1, 2)
	add_child(right)

	var timer: Timer = Timer.new()
	timer.wait_time = SECONDS_BETWEEN_REPORTS
	timer.autostart = true
	timer.timeout.connect(_ask)
	add_child(timer)
	reset()


func reset() -> void:
	_selected = 0
	show_report({total = 0, machines = []})


func show_report(report: Dictionary) -> void:
	_count.text = "%d of %d" % [report.machines.size(), report.total] if report.total > report.machines.size() else ""
	_fill(machines, report.machines)
	var chosen: Dictionary = report.get("chosen", {})
	_selected = _selected if _selected else chosen.get("id", 0)
	for item: TreeItem in machines.get_root().get_children():
		item.set_metadata(0, report.machines[item.get_index()][2])
		if item.get_metadata(0) != _selected:
			item.deselect(0)
		elif not item.is_selected(0):
			item.select(0)
	agent.visible = chosen.get("size", 1) > 1
	agent.max_value = chosen.get("size", 1) - 1
	_fill(states, chosen.get("states", []))
	_fill(variables, chosen.get("variables", []))
	_fill(transitions, chosen.get("transitions", []))


func _ask() -> void:
	if is_visible_in_tree():
		report_wanted.emit([filter.text, _selected, int(agent.value)])


## It keeps the items that it has, so that scrolling and clicking go on.
func _fill(table: Tree, rows: Array) -> void:
	var root: TreeItem = table.get_root()
	while root.get_child_count() > rows.size():
		root.get_child(-1).free()
	for index: int in rows.size():
		var item: TreeItem = root.get_child(index) if index < root.get_child_count() else root.create_child()
		for column: int in table.columns:
			var value: Variant = rows[index][column]
			item.set_text(column, String.num(value, 3) if value is float else str(value))


func _add_table(parent: Control, titles: PackedStringArray) -> Tree:
	var table: Tree = Tree.new()
	table.hide_root = true
	table.hide_folding = true
	table.select_mode = Tree.SELECT_ROW
	table.columns = titles.size()
	table.column_titles_visible = true
	table.size_flags_horizontal = SIZE_EXPAND_FILL
	table.size_flags_vertical = SIZE_EXPAND_FILL
	for column: int in titles.size():
		table.set_column_title(column, titles[column])
		table.set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
	table.set_column_expand_ratio(0, 3)
	table.create_item()
	parent.add_child(table)
	return table
