// A look is how a surface is drawn: for the eye, and for the sun. Equal looks are shared, so their shapes can be merged.

import { type BufferGeometry, Mesh, type Object3D, type ShaderMaterial, type Texture } from "three";
import { keepTextures } from "./textures";

export interface Look {
  seen: ShaderMaterial;
  /** Absent if it casts no shadow. */
  cast?: ShaderMaterial;
  textures: Texture[];
}

/** Geometry with its look. All pieces of one look have the same attributes. */
export interface Piece {
  geometry: BufferGeometry;
  look: Look;
}

export const CASTERS_LAYER = 1;

export class Body extends Mesh<BufferGeometry, ShaderMaterial> {
  readonly look: Look;

  constructor({ geometry, look }: Piece, casts = true) {
    super(geometry, look.seen);
    this.look = look;
    if (casts && look.cast) {
      this.layers.enable(CASTERS_LAYER);
    }
  }
}

const looks = new Map<string, Look>();

export function sharedLook(description: unknown, make: () => Look): Look {
  const key = JSON.stringify(description);
  const look = looks.get(key) ?? make();
  looks.set(key, look);
  return look;
}

/** Frees the images of the looks that nothing in the scene has. */
export function keepLooksOf(scene: Object3D): void {
  const used = new Set<Look>();
  scene.traverse((object) => object instanceof Body && used.add(object.look));
  for (const [key, look] of looks) {
    if (!used.has(look) && look.textures.length > 0) {
      look.seen.dispose();
      look.cast?.dispose();
      looks.delete(key);
    }
  }
  keepTextures(new Set([...used].flatMap((look) => look.textures)));
}
