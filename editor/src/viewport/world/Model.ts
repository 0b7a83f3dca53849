import { Box3, Color, OctahedronGeometry, Vector3 } from "three";
import type { Asset, Shape } from "../../api/messages";
import type { Piece } from "../draw/looks";
import { merged, plainMaterial, shapePiece } from "./pieces";

/** A piece, and how many batches share its buffers. */
export interface Part extends Piece {
  users: number;
}

/** A small diamond on its tip, in a colour that goes with the kind of marker. */
function glyph(marker: string): Shape {
  const positions = new OctahedronGeometry(0.5).scale(0.55, 0.55, 1).translate(0, 0, 0.5).getAttribute("position");
  const hue = [...marker].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0) / 360;
  const { r, g, b } = new Color().setHSL(hue, 0.9, 0.3);
  return {
    positions: Float32Array.from(positions.array),
    indices: Uint32Array.from({ length: positions.count }, (_, index) => index),
    material: plainMaterial(marker, [r, g, b], [r / 2, g / 2, b / 2]),
  };
}

/** An asset, ready to be drawn. A level's geometry is made when it is first needed. */
export class Model {
  readonly levels: Asset["lods"];
  /** Of a sphere about its pivot that holds it. */
  readonly radius: number;
  readonly casts: boolean;
  private readonly height: number;
  private readonly made: Part[][] = [];

  constructor(readonly asset: Asset) {
    this.levels = asset.marker ? [{ distance: 0, shapes: [glyph(asset.marker)] }] : asset.lods;
    const box = new Box3();
    for (const { positions } of this.levels[0]?.shapes ?? []) {
      box.union(new Box3().setFromArray(positions));
    }
    box.expandByPoint(new Vector3());
    this.height = box.max.z;
    this.radius = box.max.max(box.min.negate()).length();
    this.casts = asset.shadows && !asset.marker;
  }

  /** Or -1, if it is too far to be drawn. */
  levelAt(distance: number): number {
    if (distance > (this.asset.cullDistance ?? distance)) {
      return -1;
    }
    let level = this.levels.length - 1;
    while (level > 0 && distance < (this.levels[level]?.distance ?? 0)) {
      level -= 1;
    }
    return level;
  }

  parts(level: number): Part[] {
    const shapes = this.levels[level]?.shapes ?? [];
    this.made[level] ??= merged(shapes.map((shape) => shapePiece(shape, this.height))).map((piece) => ({
      ...piece,
      users: 0,
    }));
    return this.made[level];
  }
}
