@tool
extends VBoxContainer
## The bottom panel, with a tab for each open file.
##
## Godot's script editor is not used, because a text that it opens takes its path away from the
## chart. Scenes would then be saved with a copy of the chart inside them.

signal diagram_wanted(path: String)

const ChartText := preload("chart_text.gd")

var tabs: TabContainer = TabContainer.new()
var status: Label = Label.new()
var save_button: Button
var revert_button: Button
var diagram_button: Button


func _init() -> void:
	custom_minimum_size.y = 320 * EditorInterface.get_editor_scale()
	var bar: HBoxContainer = HBoxContainer.new()
	save_button = _add_button(bar, "Save", func() -> void: _current().save())
	revert_button = _add_button(bar, "Revert", func() -> void: _current().read())
	diagram_button = _add_button(bar, "Edit diagram", func() -> void: diagram_wanted.emit(_current().path))
	status.size_flags_horizontal = SIZE_EXPAND_FILL
	status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	bar.add_child(status)
	add_child(bar)

	tabs.size_flags_vertical = SIZE_EXPAND_FILL
	tabs.get_tab_bar().tab_close_display_policy = TabBar.CLOSE_BUTTON_SHOW_ACTIVE_ONLY
	tabs.get_tab_bar().tab_close_pressed.connect(_close)
	add_child(tabs)

	var timer: Timer = Timer.new()
	timer.wait_time = 0.3
	timer.autostart = true
	timer.timeout.connect(refresh)
	add_child(timer)


## Lines count from 1. With 0, the caret stays where it is.
func open(path: String, line: int) -> void:
	var found: Array[Node] = tabs.get_children().filter(func(each: ChartText) -> bool: return each.path == path)
	var text: ChartText = found[0] if found else ChartText.new()
	if not found:
		text.path = path
		tabs.add_child(text)
	tabs.current_tab = text.get_index()
	refresh()
	if line > 0:
		text.go_to_line(line - 1)


func get_unsaved_files() -> PackedStringArray:
	var files: PackedStringArray
	for text: ChartText in tabs.get_children():
		if text.is_edited():
			files.append(text.path)
	return files


## A file that another program has changed too is left for the Save button.
func save_all() -> void:
	for text: ChartText in tabs.get_children():
		if text.is_edited() and text.has_changed_on_disk():
			push_warning("%s was not saved, as it has changed on disk; press Save or Revert in the Chart panel." % text.path)
		elif text.is_edited():
			text.save()


func refresh() -> void:
	var text: ChartText = _current()
	for button: Button in [save_button, revert_button]:
		button.disabled = not (text and text.is_edited())
	diagram_button.disabled = not text
	status.text = text.follow_file() if text else "Double-click a .scxml file to open it here."
	for each: ChartText in tabs.get_children():
		tabs.set_tab_title(each.get_index(), each.path.get_file() + ("(*)" if each.is_edited() else ""))


func _current() -> ChartText:
	return tabs.get_current_tab_control()


func _close(tab: int) -> void:
	var text: ChartText = tabs.get_tab_control(tab)
	if text.is_edited():
		EditorInterface.get_editor_toaster().push_toast("Press Save or Revert first.")
	else:
		text.queue_free()


func _add_button(bar: Control, text: String, action: Callable) -> Button:
	var button: Button = Button.new()
	button.text = text
	button.pressed.connect(action)
	bar.add_child(button)
	return button
