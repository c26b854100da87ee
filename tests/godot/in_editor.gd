extends "suite.gd"
## The plugin, in the editor. run.sh starts that with the sample project.

const Plugin := preload("res://addons/stateling/editor/plugin.gd")


func plugin() -> Plugin:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	await wait_until(func() -> bool: return not files.is_scanning() and find_plugin() != null)
	await frames(5)
	return find_plugin()


func find_plugin() -> Plugin:
	for node: Node in get_tree().root.find_children("*", "EditorPlugin", true, false):
		if node is Plugin:
			return node
	return null


func lines_of(tree: Tree, column: int = 0) -> PackedStringArray:
	var lines: PackedStringArray
	var item: TreeItem = tree.get_root().get_next_in_tree()
	while item:
		lines.append(item.get_text(column).strip_edges())
		item = item.get_next_in_tree()
	return lines


func in_inspector(type: String) -> Array[Node]:
	await frames(3)
	return EditorInterface.get_inspector().find_children("*", type, true, false)


func press(text: String) -> void:
	for button: Button in await in_inspector("Button"):
		if button.text == text:
			button.pressed.emit()


## What the Scene dock says of the open scene.
func warnings() -> String:
	var said: String = ""
	var dock: Node = get_tree().root.find_children("*", "SceneTreeDock", true, false)[0]
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		var item: TreeItem = tree.get_root()
		while item:
			for button: int in item.get_button_count(0):
				said += item.get_button_tooltip_text(0, button)
			item = item.get_next_in_tree()
	return " ".join(said.replace("\n", " ").split(" ", false))


func test_the_inspector_lists_states_and_rows_and_leads_to_their_lines() -> void:
	var editor: Plugin = await plugin()
	EditorInterface.edit_resource(load("res://hero.scxml"))
	var outline: Tree = (await in_inspector("Tree"))[0]
	check(lines_of(outline).slice(0, 4), ["Grounded", "Jump   on jump", "Coyote   if not is_on_floor()", "Idle"])
	check("Fall   after COYOTE_TIME" in lines_of(outline), true)
	outline.get_root().get_child(1).select(0)
	var text: CodeEdit = editor.text_panel.tabs.get_current_tab_control()
	check(text.get_line(text.get_caret_line()).strip_edges(), '<state id="Air" sling:anim="fall">')
	outline.get_root().get_child(0).get_child(2).select(0)
	text = editor.text_panel.tabs.get_current_tab_control()
	check([text.path, text.get_line(text.get_caret_line()).contains('id="Idle"')], ["res://walking.scxml", true])


func test_saving_the_text_keeps_the_files_form_and_another_programs_change() -> void:
	var editor: Plugin = await plugin()
	var bytes: PackedByteArray = ("\ufeff" + scxml('\r\n<state id="Ü"/>\r\n')).to_utf8_buffer()
	var path: String = write("res://windows.scxml", bytes)
	var chart: StatelingChart = load(path)
	editor.open_text(path, 2)
	var text: CodeEdit = editor.text_panel.tabs.get_current_tab_control()
	text.insert_text_at_caret('<state id="New"/>\n')
	check(editor._get_unsaved_status(""), "Save the changes to res://windows.scxml?")
	editor._save_external_data()
	bytes = ("\ufeff" + scxml('\r\n<state id="New"/>\r\n<state id="Ü"/>\r\n')).to_utf8_buffer()
	check([FileAccess.get_file_as_bytes(path), chart.get_states(), chart.resource_path], [bytes, ["New", "Ü"], path])

	text.insert_text_at_caret("mine")
	bytes = scxml('<state id="Theirs"/>').to_utf8_buffer()
	write(path, bytes)
	editor._save_external_data()
	check_errors(["has changed on disk"])
	check([FileAccess.get_file_as_bytes(path), text.text.contains("mine")], [bytes, true])
	editor.text_panel.revert_button.pressed.emit()
	check([text.text.contains("Theirs"), editor._get_unsaved_status("")], [true, ""])


func test_an_error_in_the_output_opens_its_line() -> void:
	var editor: Plugin = await plugin()
	load(write("res://wrong.scxml", scxml('\n\n<state id="A"><transition target="B"/></state>').to_utf8_buffer()))
	check_errors(['no state "B"'])
	var output: Node = get_tree().root.find_children("*", "EditorLog", true, false)[0]
	output.find_children("*", "RichTextLabel", true, false)[0].meta_clicked.emit("res://wrong.scxml:3")
	var text: CodeEdit = editor.text_panel.tabs.get_current_tab_control()
	check([text.path, text.get_caret_line()], ["res://wrong.scxml", 2])
	check(editor.text_panel.status.text.begins_with('wrong.scxml:3: no state "B"'), true)
	errors.clear()


func test_a_new_chart_runs_and_the_node_names_what_its_host_lacks() -> void:
	var editor: Plugin = await plugin()
	EditorInterface.open_scene_from_path("res://hero.tscn")
	await wait_until(func() -> bool: return warnings().contains("connection"))
	check(warnings().contains("the host"), false)
	var machine: StatelingMachine = EditorInterface.get_edited_scene_root().get_node("Machine")
	machine.chart = null
	EditorInterface.edit_node(machine)
	await press("New chart...")
	var dialog: EditorFileDialog = EditorInterface.get_base_control().get_child(-1)
	dialog.hide()
	dialog.file_selected.emit("res://starter.scxml")
	check([machine.chart.resource_path, machine.chart.get_states()], ["res://starter.scxml", ["Idle", "Act"]])

	editor.text_panel.tabs.get_current_tab_control().text = scxml("""<state id="A">
		<transition cond="runing or speed > 0 and is_on_floor()"><script>jmup(); jump()</script></transition>
		<transition cond="Input.is_anything_pressed() and velocity.length() > GRAVITY"><script>$Machine.stop(); renamed.emit()</script></transition></state>""")
	editor.text_panel.tabs.get_current_tab_control().save()
	await wait_until(func() -> bool: return warnings().contains("the host"))
	var said: String = warnings()
	check(said.count("the host (res://hero.gd)"), 2)
	check([said.contains('"jmup"; did you mean "jump"?'), said.contains('"runing"; did you mean "running"?')], [true, true])


func test_the_diagram_button_starts_the_addons_command_once() -> void:
	var editor: Plugin = await plugin()
	var addresses: Array = []
	editor.diagrams.browse = addresses.append
	EditorInterface.edit_resource(load("res://bat.scxml"))
	for count: int in [1, 2]:
		await press("Edit diagram")
		await wait_until(func() -> bool: return addresses.size() == count)
	var request: HTTPRequest = HTTPRequest.new()
	add_child(request)
	request.request(addresses[0])
	check([addresses[1], (await request.request_completed)[1]], [addresses[0], HTTPClient.RESPONSE_OK])
	editor.diagrams.close_all()


func test_the_recording_button_opens_what_the_game_has_recorded() -> void:
	var editor: Plugin = await plugin()
	var addresses: Array = []
	editor.diagrams.browse = addresses.append
	var machine: StatelingMachine = StatelingMachine.new()
	machine.recording_path = "res://quest.rec"  # from the tests that ran before
	EditorInterface.inspect_object(machine)
	await press("Open recording")
	await wait_until(func() -> bool: return addresses.size() == 1)
	check(addresses.size(), 1)
	editor.diagrams.close_all()
	EditorInterface.inspect_object(null)
	await frames(3)
	machine.free()


func test_the_debugger_shows_the_running_game() -> void:
	var editor: Plugin = await plugin()
	var port: int = 20000 + OS.get_process_id() % 10000
	EditorInterface.get_editor_settings().set_setting("network/debug/remote_port", port)
	for menu: PopupMenu in get_tree().root.find_children("Debug", "PopupMenu", true, false):
		for item: int in menu.item_count:
			if menu.get_item_text(item) == "Keep Debug Server Open":
				menu.id_pressed.emit(menu.get_item_id(item))
	var game: int = OS.create_process(OS.get_environment("GODOT"), [
		"--headless", "--quiet", "--max-fps", "30", "--quit-after", "1800",
		"--path", ProjectSettings.globalize_path("res://"),
		"--remote-debug", "tcp://127.0.0.1:%d" % port
	])
	tree_exiting.connect(OS.kill.bind(game))
	var tab: Control = editor.debugger.tabs[0]
	await wait_until(func() -> bool:
		tab.report_wanted.emit(["hero", 0, 0])
		return lines_of(tab.machines, 1) == PackedStringArray(["Idle"]) and lines_of(tab.states).size() > 0
	)
	check([lines_of(tab.machines), lines_of(tab.machines, 1)], [["Main/Hero/Machine"], ["Idle"]])
	var hero: int = tab.machines.get_root().get_child(0).get_metadata(0)
	await wait_until(func() -> bool:
		tab.report_wanted.emit(["", hero, 0])
		return "Grounded" in lines_of(tab.states) and lines_of(tab.machines).size() == 2
	)
	check([lines_of(tab.states), lines_of(tab.transitions)], [["Grounded", "Idle"], ["Air -> Idle", "-> Fall"]])
	check(lines_of(tab.variables, 1)[lines_of(tab.variables).find("speed")], 140.0)
	check("1000 of 1000 running" in lines_of(tab.machines, 1), true)
