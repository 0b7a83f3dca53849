import { Box3, Group, type Vector3 } from "three";
import { Body, keepLooksOf } from "../draw/looks";
import type { Cells, Changes } from "./Cells";
import { Crowd } from "./Crowd";
import { groundPiece } from "./groundPiece";
import { merged, shapePiece } from "./pieces";
import { Scenery } from "./Scenery";

/** The cells as geometry. */
export class WorldScene {
  readonly group = new Group();
  readonly crowd: Crowd;
  /** Around all of it. */
  readonly extent = new Box3();
  /** Rises whenever it would cast another shadow. */
  edition = 0;
  private readonly ground = new Scenery();
  readonly meshes = new Scenery();
  private readonly proxies = new Scenery();

  constructor(private readonly cells: Cells) {
    this.crowd = new Crowd(cells);
    this.group.add(this.ground.group, this.meshes.group, this.proxies.group, this.crowd.group);
  }

  /** Catches up with the cells, and with the eye. */
  update(eye: Vector3): void {
    const changes = this.cells.takeChanges();
    if (changes.catalog || changes.ground.size + changes.meshes.size + changes.things.size > 0) {
      this.apply(changes);
      this.measure();
      this.edition += 1;
    }
    for (const stand of this.crowd.stands()) {
      this.edition += Number(stand.lookFrom(eye));
    }
    if (changes.catalog) {
      keepLooksOf(this.group);
    }
  }

  showInstances(shown: boolean): void {
    this.edition += Number(shown !== this.crowd.group.visible);
    this.crowd.group.visible = shown;
    this.proxies.group.visible = shown;
  }

  counts(): { instances: number; cells: number; proxies: number } {
    const stands = this.crowd.group.visible ? this.crowd.stands() : [];
    return {
      instances: stands.reduce((sum, stand) => sum + stand.shown, 0),
      cells: this.cells.held.size,
      proxies: [...this.cells.held.values()].filter((cell) => cell.things?.proxy).length,
    };
  }

  private apply(changes: Changes): void {
    const { held, materials } = this.cells;
    for (const key of changes.ground) {
      const cell = held.get(key);
      this.ground.remove(key);
      if (cell) {
        this.ground.add(
          cell.name,
          cell.ground.map(({ patch }) => groundPiece(patch, materials)),
        );
      }
    }
    for (const key of changes.meshes) {
      const cell = held.get(key);
      this.meshes.remove(key);
      if (cell) {
        this.meshes.add(cell.name, merged(cell.meshes.flatMap(({ shapes }) => shapes.map((one) => shapePiece(one)))));
      }
    }
    for (const key of changes.things) {
      const things = held.get(key)?.things;
      this.proxies.remove(key);
      if (things?.proxy) {
        this.proxies.add(things.cell, [shapePiece(things.proxy)]);
      }
    }
    for (const scenery of [this.ground, this.meshes, this.proxies]) {
      scenery.join();
    }
    this.crowd.apply(changes);
  }

  private measure(): void {
    this.extent.copy(this.cells.groundBox());
    for (const stand of this.crowd.stands()) {
      this.extent.union(stand.box);
    }
    for (const place of [...this.meshes.group.children, ...this.proxies.group.children]) {
      for (const { geometry } of place.children.filter((child) => child instanceof Body)) {
        if (!geometry.boundingBox) {
          geometry.computeBoundingBox();
        }
        this.extent.union((geometry.boundingBox ?? new Box3()).clone().translate(place.position));
      }
    }
  }
}
