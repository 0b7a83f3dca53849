// The cells as the server sent them. Taking a message only files it: geometry is made at the next frame.

import { Box3, Vector3 } from "three";
import type { Event } from "../../api/client";
import type { Asset, CatalogMessage, CellName, MeshesMessage, ThingsMessage } from "../../api/messages";
import type { StandIn } from "../../api/tools/blocks";
import { HeightGrid } from "./HeightGrid";
import { withStandIns } from "./standIns";

export interface Cell {
  name: CellName;
  origin: Vector3;
  ground: HeightGrid[];
  /** As they are drawn, and as they are with their hidden blocks. */
  meshes: MeshesMessage["meshes"];
  builtMeshes: MeshesMessage["meshes"];
  things?: ThingsMessage;
}

export function keyOf({ size, x, y }: CellName): string {
  return `${size} ${x} ${y}`;
}

/** The keys of the cells that have changed or gone. */
export interface Changes {
  ground: Set<string>;
  meshes: Set<string>;
  things: Set<string>;
  catalog: boolean;
}

function noChanges(): Changes {
  return { ground: new Set(), meshes: new Set(), things: new Set(), catalog: false };
}

export class Cells {
  readonly held = new Map<string, Cell>();
  assets = new Map<string, Asset>();
  materials: CatalogMessage["materials"] = [];
  /** How many messages have brought a cell. */
  arrivals = 0;
  /** That of the cells that have terrain. */
  groundSize?: number;
  private changes = noChanges();
  private standIns: StandIn[] = [];

  /** Returns whether it bears on what is drawn. */
  take(event: Event): boolean {
    switch (event.kind) {
      case "opened":
        this.drop([...this.held.keys()]);
        return true;
      case "drop":
        this.drop(event.cells.map(keyOf));
        return true;
      case "catalog":
        this.takeCatalog(event);
        return true;
      case "ground": {
        const cell = this.arrived(event.cell, this.changes.ground);
        cell.ground = event.patches.map((patch) => new HeightGrid(patch, cell.origin));
        this.groundSize = cell.ground.length > 0 ? event.cell.size : this.groundSize;
        return true;
      }
      case "meshes": {
        const cell = this.arrived(event.cell, this.changes.meshes);
        cell.builtMeshes = event.meshes;
        cell.meshes = withStandIns(event.meshes, cell.origin, this.standIns);
        return true;
      }
      case "things":
        this.arrived(event.cell, this.changes.things).things = event;
        return true;
      default:
        return false;
    }
  }

  setStandIns(standIns: StandIn[]): void {
    this.standIns = standIns;
    for (const [key, cell] of this.held) {
      const meshes = withStandIns(cell.builtMeshes, cell.origin, standIns);
      if (meshes !== cell.meshes) {
        cell.meshes = meshes;
        this.changes.meshes.add(key);
      }
    }
  }

  takeChanges(): Changes {
    const { changes } = this;
    this.changes = noChanges();
    return changes;
  }

  grids(): HeightGrid[] {
    return [...this.held.values()].flatMap((cell) => cell.ground);
  }

  groundBox(): Box3 {
    return this.grids().reduce((box, grid) => box.union(grid.box), new Box3());
  }

  /** Around the meshes, the proxies and the instances' pivots. */
  thingsBox(): Box3 {
    const box = new Box3();
    for (const { origin, meshes, things } of this.held.values()) {
      const { instances = [], proxy = [] } = things ?? {};
      for (const { positions } of [instances, proxy, ...meshes.map(({ shapes }) => shapes)].flat()) {
        box.union(new Box3().setFromArray(positions).translate(origin));
      }
    }
    return box;
  }

  /** Of the highest terrain there, if any is held. */
  readonly heightAt = (x: number, y: number): number | undefined => {
    const size = this.groundSize ?? 1;
    const heights = (place: (metres: number) => number): number[] =>
      (this.held.get(keyOf({ size, x: place(x / size), y: place(y / size) }))?.ground ?? []).flatMap(
        (grid) => grid.heightAt(x, y) ?? [],
      );
    // The world's east and north edges belong to the cells before them.
    const found = [...heights(Math.floor), ...heights((cells) => Math.ceil(cells) - 1)];
    return found.length > 0 ? Math.max(...found) : undefined;
  };

  private arrived(name: CellName, changed: Set<string>): Cell {
    const key = keyOf(name);
    const origin = new Vector3(name.x * name.size, name.y * name.size, 0);
    const cell = this.held.get(key) ?? { name, origin, ground: [], meshes: [], builtMeshes: [] };
    this.held.set(key, cell);
    changed.add(key);
    this.arrivals += 1;
    return cell;
  }

  private drop(keys: string[]): void {
    for (const key of keys) {
      this.held.delete(key);
      this.changes.ground.add(key);
      this.changes.meshes.add(key);
      this.changes.things.add(key);
    }
  }

  private takeCatalog({ assets, materials }: CatalogMessage): void {
    if (JSON.stringify(materials) !== JSON.stringify(this.materials)) {
      this.changes.ground = new Set([...this.changes.ground, ...this.held.keys()]);
    }
    this.materials = materials;
    this.assets = new Map(assets.map((asset) => [asset.name, asset]));
    this.changes.catalog = true;
  }
}
