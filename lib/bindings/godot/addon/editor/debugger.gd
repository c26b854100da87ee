@tool
extends EditorDebuggerPlugin
## Gives each debug session a tab, and carries messages between that and the game.

signal error_selected(path: String, line: int)

const MachinesTab := preload("machines_tab.gd")

var tabs: Dictionary[int, MachinesTab]


func _has_capture(capture: String) -> bool:
	return capture == "stateling"


func _capture(_message: String, data: Array, session_id: int) -> bool:
	tabs[session_id].show_report(data[0])
	return true


func _setup_session(session_id: int) -> void:
	var session: EditorDebuggerSession = get_session(session_id)
	var tab: MachinesTab = MachinesTab.new()
	tab.name = "Stateling"
	tab.report_wanted.connect(_ask.bind(session_id))
	session.started.connect(tab.reset)
	session.add_session_tab(tab)
	tabs[session_id] = tab
	# The session's panel says which line of its Errors tab was clicked.
	var panel: Node = tab.get_parent()
	while panel and not panel.has_signal("error_selected"):
		panel = panel.get_parent()
	if panel:
		panel.connect("error_selected", _on_error_selected)


func _ask(question: Array, session_id: int) -> void:
	if get_session(session_id).is_active():
		get_session(session_id).send_message("stateling:ask", question)


func _on_error_selected(path: String, line: int) -> void:
	error_selected.emit(path, line)
