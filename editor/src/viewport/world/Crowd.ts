import { Group, Vector3 } from "three";
import { type Cell, type Cells, type Changes, keyOf } from "./Cells";
import { Model } from "./Model";
import { type Planted, Stand } from "./Stand";

/** A district is this many cells wide, within these limits in metres: few draw calls, yet an edit stays local. */
const DISTRICT = { cells: 8, least: 128, most: 512 };

interface District {
  origin: Vector3;
  cells: Map<string, Cell>;
  stands: Stand[];
}

/** All the instances, gathered by district and asset. */
export class Crowd {
  readonly group = new Group();
  private readonly districts = new Map<string, District>();
  private readonly homes = new Map<string, District>();
  private models = new Map<string, Model>();

  constructor(private readonly cells: Cells) {}

  stands(): Stand[] {
    return [...this.districts.values()].flatMap((district) => district.stands);
  }

  apply(changes: Changes): void {
    const outdated = new Set<District>();
    if (changes.catalog) {
      this.takeAssets();
    }
    for (const key of changes.things) {
      const cell = this.cells.held.get(key);
      const district = this.homes.get(key) ?? (cell && this.districtOf(cell));
      if (!district) {
        continue;
      }
      outdated.add(district);
      if (cell) {
        district.cells.set(key, cell);
        this.homes.set(key, district);
      } else {
        district.cells.delete(key);
        this.homes.delete(key);
      }
    }
    for (const [key, district] of this.districts) {
      if (changes.catalog || outdated.has(district)) {
        this.replant(district);
      }
      if (district.cells.size === 0) {
        this.districts.delete(key);
      }
    }
  }

  private takeAssets(): void {
    const before = this.models;
    this.models = new Map();
    for (const [name, asset] of this.cells.assets) {
      const held = before.get(name);
      this.models.set(name, held?.asset.hash === asset.hash ? held : new Model(asset));
    }
  }

  private districtOf({ name, origin }: Cell): District {
    const size = Math.max(DISTRICT.least, Math.min(DISTRICT.cells * name.size, DISTRICT.most));
    const [x, y] = [Math.floor(origin.x / size), Math.floor(origin.y / size)];
    const key = keyOf({ size, x, y });
    const district = this.districts.get(key) ?? {
      origin: new Vector3(x * size, y * size),
      cells: new Map(),
      stands: [],
    };
    this.districts.set(key, district);
    return district;
  }

  private replant(district: District): void {
    const byModel = new Map<Model, Planted[]>();
    for (const { origin, things } of district.cells.values()) {
      for (const instances of things?.instances ?? []) {
        const model = this.models.get(instances.asset);
        if (model && instances.ids.length > 0) {
          byModel.set(model, [...(byModel.get(model) ?? []), { origin, instances }]);
        }
      }
    }
    const before = district.stands;
    district.stands = [...byModel].map(([model, planted]) => {
      const isSame = (stand: Stand): boolean =>
        stand.model === model &&
        stand.planted.length === planted.length &&
        stand.planted.every(({ instances }, index) => instances === planted[index]?.instances);
      const stand = before.find(isSame) ?? new Stand(model, planted, district.origin);
      this.group.add(stand.group);
      return stand;
    });
    for (const stand of before.filter((old) => !district.stands.includes(old))) {
      stand.dispose();
    }
  }
}
