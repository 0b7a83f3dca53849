"""Prints what OpenUSD makes of a stage, as JSON: its visible triangles, and the ids and attributes of its instances."""

import json
import sys

from pxr import Gf, Usd, UsdGeom

NOW = Usd.TimeCode.Default()
stage = Usd.Stage.Open(sys.argv[1])
assert (UsdGeom.GetStageUpAxis(stage), UsdGeom.GetStageMetersPerUnit(stage)) == ("Z", 1)
found = {"triangles": [], "ids": [], "ages": [], "clips": []}


def add_instances(instancer, matrix):
    prototypes = instancer.GetPrototypesRel().GetTargets()
    for index, own in zip(instancer.GetProtoIndicesAttr().Get(), instancer.ComputeInstanceTransformsAtTime(NOW, NOW), strict=True):
        add(stage.GetPrimAtPath(prototypes[index]), own * matrix)
    found["ids"] += [f"{number % 2**64:016x}" for number in instancer.GetIdsAttr().Get()]
    found["ages"] += list(instancer.GetPrim().GetAttribute("primvars:age").Get()) if instancer.GetPath().name == "letter" else []


def add_mesh(mesh, matrix):
    places = [list(matrix.Transform(Gf.Vec3d(point))) for point in mesh.GetPointsAttr().Get()]
    corners = [places[index] for index in mesh.GetFaceVertexIndicesAttr().Get()]
    order = -1 if matrix.GetDeterminant3() < 0 else 1
    found["triangles"] += [corners[first : first + 3][::order] for first in range(0, len(corners), 3)]


def add(prim, matrix):
    if prim.IsA(UsdGeom.Xformable):
        matrix = UsdGeom.Xformable(prim).GetLocalTransformation() * matrix
    if prim.HasAttribute("userProperties:clip"):
        found["clips"].append(prim.GetAttribute("userProperties:clip").Get())
        found["ids"].append(prim.GetAttribute("userProperties:id").Get())
    if prim.IsA(UsdGeom.PointInstancer):
        add_instances(UsdGeom.PointInstancer(prim), matrix)
    elif prim.IsA(UsdGeom.Mesh) and UsdGeom.Mesh(prim).ComputePurpose() != "guide":
        add_mesh(UsdGeom.Mesh(prim), matrix)
    else:
        for child in prim.GetChildren():
            add(child, matrix)


add(stage.GetDefaultPrim(), Gf.Matrix4d(1))
json.dump(found, sys.stdout)
