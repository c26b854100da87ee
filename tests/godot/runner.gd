extends SceneTree
## Runs each test_ method of each *_tests.gd, or of the files named after `--`.
## A test also fails if it logs an error that it does not expect, or leaves an object behind.

const Suite := preload("suite.gd")


class Log:
	extends Logger
	var entries: Array[Dictionary] = []
	var lines: PackedStringArray

	func _log_error(
		_function: String, file: String, line: int, code: String, rationale: String,
		_notifies: bool, _type: int, _backtraces: Array[ScriptBacktrace]
	) -> void:
		entries.append({text = code + rationale, file = file, line = line})

	func _log_message(message: String, is_error: bool) -> void:
		if not is_error:
			lines.append(message.strip_edges())


var logged: Log = Log.new()


func _initialize() -> void:
	OS.add_logger(logged)
	await process_frame
	var passed: int = 0
	var failed: int = 0
	var files: Array = OS.get_cmdline_user_args()
	if files.is_empty():
		files = Array(ResourceLoader.list_directory("res://tests")).filter(
			func(file: String) -> bool: return file.ends_with("_tests.gd")
		)
	for file: String in files:
		var script: GDScript = load("res://tests/" + file)
		if not script or not script.can_instantiate():
			print("FAIL: ", file, " does not compile")
			failed += 1
			continue
		for method: Dictionary in script.get_script_method_list():
			if method.name.begins_with("test_"):
				var failures: PackedStringArray = await run_test(script, method.name)
				for failure: String in failures:
					print("FAIL: %s: %s: %s" % [file, method.name, failure])
				failed += int(not failures.is_empty())
				passed += int(failures.is_empty())
	OS.remove_logger(logged)
	print("Godot %s: %d passed, %d failed" % [Engine.get_version_info().string, passed, failed])
	quit(0 if passed and not failed else 1)


func run_test(script: GDScript, method: String) -> PackedStringArray:
	var orphans: int = Node.get_orphan_node_ids().size()
	var suite: Suite = script.new()
	logged.entries.clear()
	logged.lines.clear()
	suite.errors = logged.entries
	suite.printed = func() -> PackedStringArray: return logged.lines
	root.add_child(suite)
	await suite.call(method)
	var failures: PackedStringArray = suite.failures
	if suite.checks == 0:
		failures.append("it checks nothing")
	suite.queue_free()
	await process_frame
	await process_frame
	for entry: Dictionary in logged.entries:
		failures.append("unexpected error at %s:%d: %s" % [entry.file, entry.line, entry.text])
	if Node.get_orphan_node_ids().size() != orphans and not Engine.is_editor_hint():
		failures.append("it leaves a node behind")
	return failures
