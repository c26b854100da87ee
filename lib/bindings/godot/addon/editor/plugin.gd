@tool
extends EditorPlugin
## Adds Stateling's parts to the editor, and connects them.

const Debugger := preload("debugger.gd")
const Diagrams := preload("diagrams.gd")
const Inspector := preload("inspector.gd")
const NewChart := preload("new_chart.gd")
const TextPanel := preload("text_panel.gd")

var debugger: Debugger
var diagrams: Diagrams
var inspector: Inspector
var new_chart: NewChart
var text_panel: TextPanel


func _enter_tree() -> void:
	text_panel = TextPanel.new()
	add_control_to_bottom_panel(text_panel, "Chart")

	diagrams = Diagrams.new()
	new_chart = NewChart.new()
	new_chart.created.connect(open_text.bind(1))
	add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_FILESYSTEM_CREATE, new_chart)

	inspector = Inspector.new()
	inspector.text_wanted.connect(open_text)
	inspector.diagram_wanted.connect(open_diagram)
	inspector.chart_wanted.connect(new_chart.ask_for_node)
	inspector.recording_wanted.connect(open_recording)
	text_panel.diagram_wanted.connect(open_diagram)
	add_inspector_plugin(inspector)

	debugger = Debugger.new()
	debugger.error_selected.connect(open_text)
	add_debugger_plugin(debugger)

	resource_saved.connect(_on_resource_saved)
	# Godot follows an error's link only into a script, and has no signal for other files.
	for output: Node in EditorInterface.get_base_control().find_children("*", "EditorLog", true, false):
		for label: RichTextLabel in output.find_children("*", "RichTextLabel", true, false):
			label.meta_clicked.connect(_on_link_clicked)


func _exit_tree() -> void:
	remove_debugger_plugin(debugger)
	remove_inspector_plugin(inspector)
	remove_context_menu_plugin(new_chart)
	remove_control_from_bottom_panel(text_panel)
	text_panel.free()
	diagrams.close_all()
	resource_saved.disconnect(_on_resource_saved)


func _handles(object: Object) -> bool:
	return object is StatelingChart and is_chart_file((object as StatelingChart).resource_path)


## It also runs for a chart that is unfolded in a node's inspector, which should not take the panel.
func _edit(object: Object) -> void:
	if object and object == EditorInterface.get_inspector().get_edited_object():
		open_text((object as StatelingChart).resource_path, 0)


func _get_unsaved_status(for_scene: String) -> String:
	var files: PackedStringArray = text_panel.get_unsaved_files()
	return "" if for_scene or files.is_empty() else "Save the changes to %s?" % ", ".join(files)


func _save_external_data() -> void:
	if is_inside_tree():  # Godot also calls this as it quits, when the panel is gone
		text_panel.save_all()


static func is_chart_file(path: String) -> bool:
	return path.get_extension().to_lower() == "scxml"


## Lines count from 1. With 0, the caret stays where it is.
func open_text(path: String, line: int) -> void:
	if is_chart_file(path) and FileAccess.file_exists(path):
		make_bottom_panel_item_visible(text_panel)
		text_panel.open(path, line)


func open_diagram(path: String) -> void:
	text_panel.save_all()
	diagrams.open("edit", path)


func open_recording(node: StatelingNode) -> void:
	if FileAccess.file_exists(node.recording_path):
		diagrams.open("debug", node.recording_path)
	else:
		var advice: String = "There is no recording yet. Set Recording Path, such as user://game.rec, and run the game."
		EditorInterface.get_editor_toaster().push_toast(advice, EditorToaster.SEVERITY_WARNING)


func _on_link_clicked(link: Variant) -> void:
	var parts: PackedStringArray = str(link).rsplit(":", true, 1)
	if parts.size() == 2:
		open_text(parts[0], parts[1].to_int())


## A host may have gained or lost what its chart uses.
func _on_resource_saved(resource: Resource) -> void:
	var scene: Node = EditorInterface.get_edited_scene_root()
	if scene and resource is Script:
		for node: Node in scene.find_children("*", "StatelingNode", true, false):
			node.update_configuration_warnings()
