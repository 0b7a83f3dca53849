import type { Vector3 } from "three";
import type { MeshesMessage } from "../../api/messages";
import type { StandIn } from "../../api/tools/blocks";

type Meshes = MeshesMessage["meshes"];

/** A cell's meshes as they are to be drawn. It is the same list if none has a stand-in. */
export function withStandIns(meshes: Meshes, origin: Vector3, standIns: StandIn[]): Meshes {
  const shown = meshes.map((mesh) => {
    const standIn = standIns.find(({ node, id }) => id === mesh.id && node === mesh.node);
    const shift = standIn?.origin.map((metres, axis) => metres - origin.getComponent(axis));
    const shapes = standIn?.shapes.map((shape) => ({
      ...shape,
      positions: shape.positions.map((metres, at) => metres + (shift?.[at % 3] ?? 0)),
    }));
    return shapes ? { ...mesh, shapes } : mesh;
  });
  return shown.every((mesh, index) => mesh === meshes[index]) ? meshes : shown;
}
