@tool
extends Tree
## A chart's mistakes, and its states with their transitions.

signal place_chosen(path: String, line: int)

const ICONS: Dictionary[String, StringName] = {
	plain = &"KeyValue",
	parallel = &"HSplitContainer",
	final = &"Stop",
	history = &"History",
	deep_history = &"History",
}
const MOST_LINES_SHOWN: int = 22

var chart: StatelingChart


func _ready() -> void:
	hide_root = true
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	item_selected.connect(_on_item_selected)
	chart.changed.connect(_fill, CONNECT_DEFERRED)
	_fill()


func _fill() -> void:
	clear()
	var items: Dictionary[String, TreeItem] = {"": create_item()}
	var lines: int = 1
	for problem: Dictionary in chart.call("_get_problems"):
		var icon: StringName = &"StatusError" if problem.is_error else &"StatusWarning"
		_add(get_root(), problem, icon)
		lines += 1
	for state: Dictionary in chart.call("_get_outline"):
		if state.text:
			items[state.text] = _add(items[state.parent], state, ICONS[state.kind])
		for row: Dictionary in state.rows:
			var item: TreeItem = _add(items[state.text], row, &"ArrowRight")
			item.set_custom_color(0, get_theme_color(&"readonly_color", &"Editor"))
		lines += 1 + state.rows.size()
	if get_root().get_child_count() > 0:
		var line_height: float = get_item_area_rect(get_root().get_child(0)).size.y
		custom_minimum_size.y = mini(lines, MOST_LINES_SHOWN) * (line_height + get_theme_constant(&"v_separation"))


func _add(parent: TreeItem, entry: Dictionary, icon: StringName) -> TreeItem:
	var item: TreeItem = create_item(parent)
	item.set_text(0, entry.text)
	item.set_icon(0, get_theme_icon(icon, &"EditorIcons"))
	item.set_metadata(0, entry)
	return item


func _on_item_selected() -> void:
	var entry: Dictionary = get_selected().get_metadata(0)
	if entry.has("file"):
		place_chosen.emit(entry.file, entry.line)
