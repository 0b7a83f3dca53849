import { Group, Vector3 } from "three";
import type { CellName } from "../../api/messages";
import { Body, type Piece } from "../draw/looks";
import { empty } from "../draw/marks";
import { keyOf } from "./Cells";
import { merged } from "./pieces";

const BLOCK_CELLS = 4;
/** A larger piece is worth a draw call of its own, and would be slow to merge again at each change beside it. */
const MOST_MERGED_VERTICES = 5000;

interface Block {
  origin: Vector3;
  small: Map<string, Piece[]>;
  joined: Group;
}

/** What stands still in the cells. The small pieces of neighbouring cells are merged, to save draw calls. */
export class Scenery {
  readonly group = new Group();
  private readonly blocks = new Map<string, Block>();
  private readonly placed = new Map<string, { block: Block; large: Group }>();
  private readonly outdated = new Set<Block>();

  remove(key: string): void {
    const held = this.placed.get(key);
    if (held) {
      empty(held.large.removeFromParent());
      if (held.block.small.delete(key)) {
        this.outdated.add(held.block);
      }
      this.placed.delete(key);
    }
  }

  /** The pieces, whose places are from the cell's corner, become its own. */
  add(cell: CellName, pieces: Piece[]): void {
    const block = this.blockOf(cell);
    const large = new Group();
    large.position.set(cell.x * cell.size, cell.y * cell.size, 0);
    const small: Piece[] = [];
    for (const piece of pieces) {
      const positions = piece.geometry.getAttribute("position");
      if (positions.count > MOST_MERGED_VERTICES) {
        this.group.add(large.add(new Body(piece)));
        continue;
      }
      for (let at = 0; at < positions.count; ++at) {
        const [x, y] = [positions.getX(at), positions.getY(at)];
        positions.setXY(at, x + (large.position.x - block.origin.x), y + (large.position.y - block.origin.y));
      }
      small.push(piece);
    }
    if (small.length > 0) {
      block.small.set(keyOf(cell), small);
      this.outdated.add(block);
    }
    this.placed.set(keyOf(cell), { block, large });
  }

  /** To be called after a run of changes. */
  join(): void {
    for (const block of this.outdated) {
      empty(block.joined.removeFromParent());
      // In a fixed order, so that the picture does not depend on which cell came first.
      const pieces = [...block.small.keys()].sort().flatMap((key) => block.small.get(key) ?? []);
      for (const piece of merged(pieces)) {
        this.group.add(block.joined.add(new Body(piece)));
      }
    }
    this.outdated.clear();
  }

  private blockOf({ size, x, y }: CellName): Block {
    const name = { size: size * BLOCK_CELLS, x: Math.floor(x / BLOCK_CELLS), y: Math.floor(y / BLOCK_CELLS) };
    const key = keyOf(name);
    let block = this.blocks.get(key);
    if (!block) {
      block = { origin: new Vector3(name.x, name.y).multiplyScalar(name.size), small: new Map(), joined: new Group() };
      block.joined.position.copy(block.origin);
      this.blocks.set(key, block);
    }
    return block;
  }
}
