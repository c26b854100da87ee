@tool
extends CodeEdit
## One file's text. Saving keeps its byte order mark and its line endings.

const BYTE_ORDER_MARK: PackedByteArray = [0xEF, 0xBB, 0xBF]
const CARRIAGE_RETURN: int = 13

var path: String
var _chart: StatelingChart
var _bytes: PackedByteArray  # of the file, when it was last read or saved


func _ready() -> void:
	gutters_draw_line_numbers = true
	highlight_current_line = true
	indent_automatic = true
	indent_use_spaces = true
	indent_size = 2
	var colors: CodeHighlighter = CodeHighlighter.new()
	colors.symbol_color = _color("symbol")
	colors.number_color = _color("number")
	colors.function_color = _color("function")
	colors.member_variable_color = _color("member_variable")
	colors.add_color_region("<!--", "-->", _color("comment"))
	colors.add_color_region('"', '"', _color("string"))
	for word: String in ["scxml", "state", "parallel", "final", "history", "transition"]:
		colors.add_keyword_color(word, _color("keyword"))
	syntax_highlighter = colors
	_chart = load(path)
	read()
	clear_undo_history()
	tag_saved_version()


func is_edited() -> bool:
	return get_version() != get_saved_version()


func has_changed_on_disk() -> bool:
	return FileAccess.file_exists(path) and FileAccess.get_file_as_bytes(path) != _bytes


func read() -> void:
	_bytes = FileAccess.get_file_as_bytes(path)
	var line: int = get_caret_line()
	var decoded: String = _bytes.get_string_from_utf8()
	editable = _encode(decoded) == _bytes
	text = decoded.replace("\r\n", "\n")
	set_caret_line(line)
	tag_saved_version()


func save() -> void:
	var bytes: PackedByteArray = _encode(text.replace("\n", "\r\n") if _bytes.has(CARRIAGE_RETURN) else text)
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if not file or not file.store_buffer(bytes):
		push_error("Cannot write %s; check that it is not read-only." % path)
		return
	file.close()
	_bytes = bytes
	tag_saved_version()
	if _chart:
		_chart.source = bytes


func go_to_line(line: int) -> void:
	deselect()
	set_caret_line(line)
	set_caret_column(get_first_non_whitespace_column(get_caret_line()))
	center_viewport_to_caret.call_deferred()


## Shows what another program has saved. Returns what the user should know of the file.
func follow_file() -> String:
	if has_changed_on_disk():
		if is_edited():
			return "The file has changed on disk. Save overwrites that change, and Revert drops yours."
		read()
	if not editable:
		return "Save the file as UTF-8 in another editor, to edit it here."
	var problems: Array = _chart.call("_get_problems") if _chart else []
	if problems.is_empty():
		return ""
	return "%s:%d: %s" % [problems[0].file.get_file(), problems[0].line, problems[0].text]


func _encode(whole: String) -> PackedByteArray:
	var mark: PackedByteArray = BYTE_ORDER_MARK if _bytes.slice(0, 3) == BYTE_ORDER_MARK else PackedByteArray()
	return mark + whole.to_utf8_buffer()


func _color(kind: String) -> Color:
	return EditorInterface.get_editor_settings().get_setting("text_editor/theme/highlighting/%s_color" % kind)
