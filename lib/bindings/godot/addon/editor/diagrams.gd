@tool
extends RefCounted
## Runs `stateling edit` for a chart or `debug` for a recording, once for each file,
## and shows its page in the browser.

const SECONDS_TO_START: float = 10.0
const RUNNABLE: int = 0x1ED  # rwxr-xr-x

## It gets the page's address.
var browse: Callable = OS.shell_open
var _servers: Dictionary[String, Dictionary]


## The addon's own command if it has one for this system, or else the one on the PATH.
func find_command() -> String:
	var folder: String = (get_script() as Script).resource_path.get_base_dir().path_join("../bin")
	for processor: String in [Engine.get_architecture_name(), "universal"]:
		var file: String = "stateling.%s.%s" % [OS.get_name().to_lower(), processor]
		var path: String = folder.path_join(file + (".exe" if OS.has_feature("windows") else "")).simplify_path()
		if FileAccess.file_exists(path):
			if not OS.has_feature("windows"):  # unpacking an addon loses the permission
				FileAccess.set_unix_permissions(path, RUNNABLE)
			return ProjectSettings.globalize_path(path)
	return "stateling"


func open(verb: String, path: String) -> void:
	if not (_servers.has(path) and OS.is_process_running(_servers[path].pid)):
		await _start(verb, path)
	if _servers.has(path) and _servers[path].has("address"):
		browse.call(_servers[path].address)


func close_all() -> void:
	for server: Dictionary in _servers.values():
		if OS.is_process_running(server.pid):
			OS.kill(server.pid)
	_servers.clear()


func _start(verb: String, path: String) -> void:
	var command: String = find_command()
	var arguments: PackedStringArray = [verb, "--no-open", ProjectSettings.globalize_path(path)]
	var server: Dictionary = OS.execute_with_pipe(command, arguments, false)
	var printed: String = ""
	if server:
		_servers[path] = server
		printed = await _wait_for_address(server)
	if not server.has("address"):
		var advice: String = printed if printed else "Copy the whole addon again, or put stateling on the PATH."
		push_error("%s %s did not start. %s" % [command, verb, advice])


## Returns all that the command has printed.
func _wait_for_address(server: Dictionary) -> String:
	var pattern: RegEx = RegEx.create_from_string(r"(http://\S+)\s")
	var printed: String = ""
	var limit: float = Time.get_ticks_msec() + 1000 * SECONDS_TO_START
	var is_running: bool = true
	while is_running and Time.get_ticks_msec() < limit:
		await (Engine.get_main_loop() as SceneTree).process_frame
		is_running = OS.is_process_running(server.pid)
		for pipe: FileAccess in [server.stdio, server.stderr]:
			printed += pipe.get_buffer(4096).get_string_from_utf8()
		var found: RegExMatch = pattern.search(printed)
		if found and is_running:
			server.address = found.get_string(1)
			break
	return printed
