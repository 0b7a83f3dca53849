@tool
extends Node3D
## Keeps the cells of a Croft world loaded round a viewer, with proxies beyond them.

signal cell_loaded(cell: Node3D)
signal cell_unloading(cell: Node3D)

## What cells are loaded round. If it is empty, the camera is.
@export var viewer: Node3D
## For cells of the world's own grid. A coarser grid is loaded from that many times as far.
@export var load_distance := 500.0
@export var proxy_distance := 5000.0
## Switch it off if something else, such as Terrain3D, draws the ground.
@export var show_terrain := true
## In a debug build, swaps the cells that a new export has changed.
@export var follow_exports := true

# A cell is kept this much further than it is loaded, so that it does not come and go at the edge.
const KEEP_FACTOR := 1.1
# A cell this near is waited for, so that nothing falls through it.
const URGENT_DISTANCE := 16.0
const SECONDS_BETWEEN_LOOKS := 0.2

var _index_text := ""
var _index := {"cells": [], "shared": [], "cell_size": 1.0}
# By the name of each cell: its node, and the [path, version] that it shows or is loading.
var _nodes := {}
var _shown := {}
var _loading := {}
var _seconds_to_look := 0.0


func _ready() -> void:
	_read_index()
	# Once the camera is there too.
	_look.call_deferred()


func _process(delta: float) -> void:
	_seconds_to_look -= delta
	if _seconds_to_look <= 0.0:
		_seconds_to_look = SECONDS_BETWEEN_LOOKS
		if follow_exports and OS.is_debug_build():
			_read_index()
		_look()
	for cell_name: String in _loading.keys():
		if ResourceLoader.load_threaded_get_status(_path(_loading[cell_name])) != ResourceLoader.THREAD_LOAD_IN_PROGRESS:
			_finish_loading(cell_name)


## Takes up a new export now, whatever the build.
func refresh() -> void:
	_read_index()
	_look()


## Loads all that is due at a place in the scene, and returns when it is there. Call it before a teleport.
func load_around(place: Vector3) -> void:
	_update(to_local(place), INF)


func _path(file: Array) -> String:
	return (get_script() as Script).resource_path.get_base_dir().path_join(file[0])


func _read_index() -> void:
	var text := FileAccess.get_file_as_string(_path(["world_index.json"]))
	if text == _index_text or text.is_empty():
		return
	var old := _index
	_index = JSON.parse_string(text)
	_index_text = text
	if not old.has("curves"):
		return
	for file: Array in _index.shared:
		if not old.shared.has(file) and ResourceLoader.has_cached(_path(file)):
			ResourceLoader.load(_path(file), "", ResourceLoader.CACHE_MODE_REPLACE)
			# What was made from it is made again.
			_shown.clear()
	if old.curves != _index.curves and not Engine.is_editor_hint():
		_replace(get_node_or_null("curves"), ResourceLoader.load(_path(_index.curves), "", ResourceLoader.CACHE_MODE_IGNORE).instantiate())


func _look() -> void:
	var eye := viewer
	if Engine.is_editor_hint():
		eye = Engine.get_singleton("EditorInterface").get_editor_viewport_3d().get_camera_3d()
	elif eye == null and is_inside_tree():
		eye = get_viewport().get_camera_3d()
	if is_inside_tree():
		_update(to_local(eye.global_position) if eye != null else Vector3.ZERO, URGENT_DISTANCE)


func _update(place: Vector3, urgent_distance: float) -> void:
	var unwanted := _nodes.merged(_loading)
	var flat := Vector2(place.x, place.z)
	for cell: Dictionary in _index.cells:
		var corner := Vector2(cell.rect[0], cell.rect[1])
		var distance := flat.distance_to(flat.clamp(corner, corner + Vector2(cell.rect[2], cell.rect[3])))
		var file := _file_for(cell, distance)
		if file.is_empty():
			continue
		unwanted.erase(cell.name)
		if _shown.get(cell.name, []) != file and not _loading.has(cell.name):
			_loading[cell.name] = file
			ResourceLoader.load_threaded_request(_path(file), "", false, ResourceLoader.CACHE_MODE_IGNORE)
		if _loading.has(cell.name) and distance <= urgent_distance:
			_finish_loading(cell.name)
	for cell_name: String in unwanted:
		if not _loading.has(cell_name):
			_replace(_nodes[cell_name], null)
			_nodes.erase(cell_name)
			_shown.erase(cell_name)


func _file_for(cell: Dictionary, distance: float) -> Array:
	var near := minf(load_distance * maxf(1.0, cell.size / _index.cell_size), cell.get("view_distance", INF))
	var is_loaded: bool = _shown.get(cell.name, [""])[0] == cell.scene[0]
	if distance <= near * (KEEP_FACTOR if is_loaded else 1.0):
		return cell.scene
	return cell.get("proxy", []) if distance <= proxy_distance and show_terrain else []


func _finish_loading(cell_name: String) -> void:
	var file: Array = _loading[cell_name]
	_loading.erase(cell_name)
	var scene := ResourceLoader.load_threaded_get(_path(file)) as PackedScene
	_shown[cell_name] = file
	# One that cannot be loaded is not tried again until it changes.
	var cell: Node3D = scene.instantiate() if scene != null else null
	if cell == null:
		push_error("%s cannot be loaded; check that this project has each res:// path that it names." % _path(file))
		cell = Node3D.new()
	cell.name = cell_name
	for child in cell.get_children():
		if child.has_meta("terrain") and not show_terrain:
			child.free()
	_replace(_nodes.get(cell_name), cell)
	_nodes[cell_name] = cell


# Within one frame, so that there is never both or neither.
func _replace(old: Node3D, fresh: Node3D) -> void:
	if old != null:
		cell_unloading.emit(old)
		remove_child(old)
		old.queue_free()
	if fresh != null:
		add_child(fresh)
		cell_loaded.emit(fresh)
