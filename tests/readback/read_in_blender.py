"""Imports glTF and FBX files in Blender, and writes their triangles as JSON. After "--": the JSON file, and the files."""

import json
import sys

import bpy
import numpy

# Blender 3.4's glTF importer uses a name that NumPy has since dropped.
numpy.bool = bool

target, *files = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
for file in files:
    (bpy.ops.import_scene.fbx if file.endswith(".fbx") else bpy.ops.import_scene.gltf)(filepath=file)
bpy.context.view_layer.update()

triangles = []
for thing in bpy.context.scene.objects:
    if thing.type == "MESH" and not thing.name.startswith("UCX_"):
        order = -1 if thing.matrix_world.is_negative else 1
        for face in thing.data.polygons:
            triangles.append([list(thing.matrix_world @ thing.data.vertices[index].co) for index in face.vertices][::order])
with open(target, "w", encoding="utf-8") as output:
    json.dump(triangles, output)
