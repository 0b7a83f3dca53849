"""Places the actors of a Croft export in the level that is open. Run it in Unreal's editor, after each export.

An actor keeps its place in the level, and whatever else was set on it, for as long as Croft gives it the same id.
"""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Any

import unreal

Record = dict[str, Any]

FOLDER = Path(__file__).resolve().parent
# Tells this export's actors from those of another in the same level.
WORLD = (FOLDER.parent.parent if FOLDER.parent.name == "out" else FOLDER.parent).name
# Tags of the actors that this made: which one it is, what it was spawned from, and a hash of all that was set on it.
KEY, SOURCE, VERSION, ATTRIBUTE = f"croft_key={WORLD}/", "croft_source=", "croft_version=", "croft:"


def tag_of(actor: unreal.Actor, start: str) -> str | None:
    return next((str(tag)[len(start) :] for tag in actor.tags if str(tag).startswith(start)), None)


def other_tags(actor: unreal.Actor) -> list[str]:
    return [str(tag) for tag in actor.tags if not str(tag).startswith((KEY, SOURCE, VERSION, ATTRIBUTE))]


def own_actors(level: unreal.EditorActorSubsystem) -> dict[str, unreal.Actor]:
    """A duplicate has its original's tags and another label. It loses the tags, and is then the user's."""
    tagged = [(key, actor) for actor in level.get_all_level_actors() if (key := tag_of(actor, KEY))]
    own: dict[str, unreal.Actor] = {}
    for key, actor in sorted(tagged, key=lambda pair: not pair[1].get_actor_label().endswith(pair[0])):
        if own.setdefault(key, actor) is not actor:
            actor.set_editor_property("tags", other_tags(actor))
    return own


def transform_of(pose: list[float]) -> unreal.Transform:
    transform = unreal.Transform(location=unreal.Vector(*pose[0:3]), scale=unreal.Vector(*pose[7:10]))
    transform.rotation = unreal.Quat(*pose[3:7])
    return transform


def value_of(value: Any) -> Any:
    if isinstance(value, list):
        return unreal.Vector(*value) if len(value) == 3 else unreal.Quat(*value)
    return value


def loaded(path: str) -> unreal.Object:
    asset = unreal.load_asset(path.split(".")[0])
    if asset is None:
        raise LookupError(f"there is no {path} in this project; correct the asset's `unreal` in the world file")
    return asset


def component_of(actor: unreal.Actor, kind: type) -> unreal.ActorComponent:
    if actor.get_component_by_class(kind) is None:
        subobjects = unreal.get_engine_subsystem(unreal.SubobjectDataSubsystem)
        parent = subobjects.k2_gather_subobject_data_for_instance(actor)[0]
        subobjects.add_new_subobject(unreal.AddNewSubobjectParams(parent_handle=parent, new_class=kind))
    return actor.get_component_by_class(kind)


def spawn(level: unreal.EditorActorSubsystem, record: Record) -> unreal.Actor:
    if record["kind"] == "actor":
        return level.spawn_actor_from_object(loaded(record["path"]), unreal.Vector())
    kinds = {"marker": unreal.TargetPoint, "volume": unreal.TriggerBox}
    return level.spawn_actor_from_class(kinds.get(record["kind"], unreal.Actor), unreal.Vector())


def fill_batch(actor: unreal.Actor, record: Record) -> None:
    batch = component_of(actor, unreal.HierarchicalInstancedStaticMeshComponent)
    batch.clear_instances()
    batch.set_static_mesh(loaded(record["path"]))
    batch.set_cull_distances(0, int(record["cull_distance"]))
    batch.set_cast_shadow(record["shadows"])
    batch.set_editor_property("component_tags", record["ids"])
    batch.set_editor_property("num_custom_data_floats", 4 if record["data"] else 0)
    batch.add_instances([transform_of(pose) for pose in record["instances"]], False)
    for index, number in enumerate(record["data"]):
        batch.set_custom_data_value(index // 4, index % 4, number)


def fill_spline(actor: unreal.Actor, record: Record) -> None:
    spline = component_of(actor, unreal.SplineComponent)
    spline.set_spline_points([unreal.Vector(*point) for point in record["points"]], unreal.SplineCoordinateSpace.LOCAL)
    for index in range(len(record["points"])):
        spline.set_spline_point_type(index, unreal.SplinePointType.LINEAR, False)
    spline.set_closed_loop(record["closed"])


def fill(actor: unreal.Actor, record: Record, marks: list[str]) -> None:
    if record["kind"] == "batch":
        fill_batch(actor, record)
    elif record["kind"] == "spline":
        fill_spline(actor, record)
    elif record["kind"] == "volume":
        component_of(actor, unreal.BoxComponent).set_box_extent(unreal.Vector(*record["extent"]))
    for name, value in record.get("properties", {}).items():
        actor.set_editor_property(name, value_of(value))
    actor.set_actor_transform(transform_of(record["pose"]), False, True)
    attributes = [f"{ATTRIBUTE}{name}={value}" for name, value in record.get("attributes", {}).items()]
    actor.set_editor_property("tags", other_tags(actor) + marks + attributes)


def short_hash(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def main() -> None:
    level = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
    old = own_actors(level)
    for file in sorted(FOLDER.glob("actors/**/*.json")):
        for record in json.loads(file.read_text(encoding="utf-8")):
            source, version = short_hash([record["kind"], record.get("path")]), short_hash(record)
            actor = old.pop(record["key"], None)
            if actor is not None and tag_of(actor, SOURCE) != source:
                level.destroy_actor(actor)
                actor = None
            if actor is None:
                actor = spawn(level, record)
                actor.set_actor_label(f"{record['folder']}-{record['key']}")
                actor.set_folder_path(f"Croft/{record['folder']}")
                actor.set_editor_property("tags", [*actor.tags, KEY + record["key"]])
            if tag_of(actor, VERSION) != version:
                fill(actor, record, [KEY + record["key"], SOURCE + source, VERSION + version])
    for actor in old.values():
        level.destroy_actor(actor)


with unreal.ScopedEditorTransaction("Place Croft's actors"):
    main()
