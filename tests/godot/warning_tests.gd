extends "suite.gd"
## Godot's own checks of GDScript, for the editor's plugin, the sample, the manual's examples and these tests.

const WARNINGS: String = "debug/gdscript/warnings/"
enum Level { IGNORE, WARN, ERROR }


func compiles(source: String, path: String) -> bool:
	var script: GDScript = GDScript.new()
	script.source_code = source
	script.set_path_cache(path + ".copy.gd")
	return script.reload() == OK


func set_levels(settings: Array, level: Level) -> void:
	for setting: String in settings:
		ProjectSettings.set_setting(setting, level)
	await frames(2)


func test_no_script_has_a_warning() -> void:
	var raised: Array = []
	for setting: Dictionary in ProjectSettings.get_property_list():
		var is_level: bool = setting.name.begins_with(WARNINGS) and setting.type == TYPE_INT
		if is_level and ProjectSettings.get_setting(setting.name) == Level.WARN:
			raised.append(setting.name)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})  # addons are left out by default
	await set_levels(raised, Level.ERROR)

	check(compiles("var untyped = 1", "res://untyped"), false)
	check(compiles("func f() -> void:\n\tvar unused: int", "res://addons/unused"), false)
	check_errors(["no static type", "never used"])
	for folder: String in ["res://", "res://tests/", "res://manual/", "res://addons/stateling/editor/"]:
		for file: String in ResourceLoader.list_directory(folder):
			if file.ends_with(".gd"):
				var path: String = folder + file
				check([path, compiles(FileAccess.get_file_as_string(path), path)], [path, true])
	await set_levels(raised, Level.WARN)


func test_each_member_of_each_class_has_help() -> void:
	for type: String in ["StatelingChart", "StatelingNode", "StatelingMachine", "StatelingCrowd"]:
		var explained: Array = []
		var help: XMLParser = XMLParser.new()
		help.open("res://addons/stateling/help/%s.xml" % type)
		while help.read() == OK:
			if help.get_node_type() == XMLParser.NODE_ELEMENT and help.has_attribute("name"):
				explained.append(help.get_named_attribute_value("name"))
		var names: Array = Array(ClassDB.class_get_integer_constant_list(type, true)) + [type]
		var properties: Array = ClassDB.class_get_property_list(type, true).map(name_of)
		for member: String in (ClassDB.class_get_method_list(type, true) + ClassDB.class_get_signal_list(type, true)).map(name_of):
			if not member.begins_with("_") and member.substr("get_".length()) not in properties:
				names.append(member)
		names.append_array(properties)
		check(names.filter(func(each: String) -> bool: return each not in explained), [])
		check(explained.filter(func(each: String) -> bool: return each not in names), [])


func name_of(member: Dictionary) -> String:
	return member.name
