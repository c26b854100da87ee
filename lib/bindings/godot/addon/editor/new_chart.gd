@tool
extends EditorContextMenuPlugin
## Makes a starter file, from the FileSystem dock's menu or for a node.

signal created(path: String)

const STARTER: String = """<?xml version="1.0" encoding="UTF-8"?>
<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:sling="urn:stateling:1" version="1.0">
  <datamodel>
    <!-- Each node can tune a constant in the inspector. Times are in milliseconds. -->
    <data id="ACT_TIME" expr="500" sling:constant="true"/>
  </datamodel>

  <state id="Idle">
    <!-- Call send("act") on the machine. A cond can use the properties and methods of its parent. -->
    <transition event="act" target="Act"/>
  </state>

  <state id="Act">
    <onentry><log label="Acting"/></onentry>
    <transition sling:after="ACT_TIME" target="Idle"/>
  </state>
</scxml>
"""


func _popup_menu(_paths: PackedStringArray) -> void:
	# Not a preload, as the plugin may start before Godot has imported the icon.
	var icon: Texture2D = load((get_script() as Script).resource_path.get_base_dir() + "/../icons/chart.svg")
	add_context_menu_item("Chart...", _ask_in_folder, icon)


func ask_for_node(node: StatelingNode) -> void:
	var scene: Node = EditorInterface.get_edited_scene_root()
	var folder: String = scene.scene_file_path.get_base_dir() if scene.scene_file_path else "res://"
	_ask(folder.path_join(scene.name.to_snake_case() + ".scxml"), node)


## `node` may be null.
func create(path: String, node: StatelingNode) -> void:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if not file or not file.store_string(STARTER):
		push_error("Cannot write %s; choose a folder that is not read-only." % path)
		return
	file.close()
	EditorInterface.get_resource_filesystem().update_file(path)
	if node:
		var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
		history.create_action("Set chart")
		history.add_do_property(node, &"chart", load(path))
		history.add_undo_property(node, &"chart", node.chart)
		history.commit_action()
	created.emit(path)


func _ask_in_folder(paths: PackedStringArray) -> void:
	var folder: String = paths[0].get_base_dir() if paths else EditorInterface.get_current_directory()
	_ask(folder.path_join("new_chart.scxml"), null)


func _ask(path: String, node: StatelingNode) -> void:
	var dialog: EditorFileDialog = EditorFileDialog.new()
	dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
	dialog.title = "New chart"
	dialog.add_filter("*.scxml", "State chart")
	dialog.file_selected.connect(create.bind(node))
	dialog.file_selected.connect(dialog.queue_free.unbind(1))
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.get_base_control().add_child(dialog)
	dialog.current_path = path
	dialog.popup_file_dialog()
