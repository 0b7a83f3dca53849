// Joins the parts of the viewport. There is one for the life of the page, so that it misses no message.

import { Box3, Group, Vector3 } from "three";
import { type Event, listen } from "../api/client";
import { useBlocks } from "../state/blocks";
import { useServer } from "../state/server";
import { useWorkspace } from "../state/workspace";
import { Director } from "./camera/Director";
import { Navigation } from "./camera/Navigation";
import { Rig } from "./camera/Rig";
import { Floor } from "./draw/Floor";
import { markCells, markContours } from "./draw/groundMarks";
import { type Haste, Pacer } from "./draw/Pacer";
import { Painter } from "./draw/Painter";
import { useImages } from "./draw/textures";
import { useInspected } from "./inspection/inspected";
import { NavigationScene } from "./inspection/NavigationScene";
import { boxOf, OutputScene } from "./inspection/OutputScene";
import { useReadout } from "./readout";
import { Caps } from "./section/Caps";
import { useSection } from "./section/section";
import { useViewSettings } from "./settings";
import { Hand } from "./tools/Hand";
import { useTool } from "./tools/tools";
import { Cells } from "./world/Cells";
import { Picker } from "./world/Picker";
import { WorldScene } from "./world/WorldScene";

const DEFAULT_CELL_METRES = 256;

class Stage {
  private readonly canvas = document.createElement("canvas");
  readonly rig = new Rig();
  readonly cells = new Cells();
  private readonly world = new WorldScene(this.cells);
  private readonly output = new OutputScene(this.cells);
  private readonly walkable = new NavigationScene((triangles) => {
    this.publish({ walkable: triangles });
    this.pacer.request("now");
  });
  private readonly floor = new Floor();
  private readonly caps = new Caps();
  private readonly root = new Group();
  private readonly pacer = new Pacer({
    draw: () => this.draw(),
    isStreaming: () => useServer.getState().status?.working ?? true,
    noteDrawn: (drawn) => this.publish({ drawn: drawn && useImages.getState().awaited === 0 }),
  });
  readonly director: Director;
  readonly hand: Hand;
  private host?: HTMLElement;
  private painter?: Painter;
  private groundChanged = false;

  constructor() {
    const { canvas, rig, cells } = this;
    const picker = new Picker(cells, this.world.crowd);
    const redraw = (): void => this.pacer.request("now");
    const marks = new Group();
    this.director = new Director(rig, { cells, picker }, (haste) => this.cameraMoved(haste));
    const navigation = new Navigation(canvas, rig, this.director, { cells, picker });
    this.hand = new Hand(canvas, { marks, rig, director: this.director, cells, redraw }, navigation, picker);
    this.root.add(this.floor.mesh, this.world.group, this.caps.group, this.output.group, this.walkable.group, marks);
    canvas.addEventListener("webglcontextrestored", redraw);
    this.subscribe();
  }

  /** Puts the picture into an element, whose data attributes then say what is drawn. Returns what takes it out. */
  attach(host: HTMLElement): () => void {
    this.host = host;
    host.prepend(this.canvas);
    try {
      this.painter ??= new Painter(this.canvas, this.root);
    } catch {
      useReadout.setState({ unsupported: true });
    }
    const resize = (): void => {
      const { width, height } = host.getBoundingClientRect();
      if (width >= 1 && height >= 1) {
        this.rig.size.set(width, height);
        this.cameraMoved("now");
      }
    };
    const observer = new ResizeObserver(resize);
    observer.observe(host);
    resize();
    return () => {
      observer.disconnect();
      this.canvas.remove();
      this.host = undefined;
    };
  }

  /** What the tool has selected, or the selected node's data, or else the whole world. */
  frameSelection(): void {
    const { message } = useInspected.getState();
    this.director.show(this.hand.tool.selectionBox?.() ?? (message && boxOf(message)));
  }

  private subscribe(): void {
    listen((event) => this.take(event));
    useImages.subscribe(({ awaited }, before) => {
      if (awaited < before.awaited) {
        this.world.edition += 1;
        this.pacer.request("soon");
      }
    });
    useInspected.subscribe(({ message }, before) => message !== before.message && this.pacer.request("now"));
    useBlocks.subscribe(({ standIns }, before) => {
      if (standIns !== before.standIns) {
        this.cells.setStandIns(standIns);
        this.pacer.request("now");
      }
    });
    useSection.subscribe(() => {
      this.world.edition += 1;
      this.pacer.request("now");
    });
    useViewSettings.subscribe(({ budget }, before) =>
      budget === before.budget ? this.pacer.request("now") : this.director.announce(),
    );
    useServer.subscribe(({ status }, before) => {
      if (useViewSettings.getState().workInProgress && status?.pending !== before.status?.pending) {
        this.pacer.request("soon");
      }
    });
    useWorkspace.subscribe(({ showPlace }, before) => {
      if (showPlace && showPlace !== before.showPlace) {
        const at = new Vector3(...showPlace.at);
        this.director.show(new Box3(at, at.clone()).expandByScalar(showPlace.radius));
      }
    });
  }

  private take(event: Event): void {
    if (this.cells.take(event)) {
      this.groundChanged ||= event.kind !== "things" && event.kind !== "meshes";
      this.pacer.request("soon");
    }
    if (event.kind === "state" || event.kind === "status") {
      this.director.follow(event);
      this.pacer.reconsider();
    }
  }

  private cameraMoved(haste: Haste): void {
    const { rig } = this;
    useReadout.setState({ mode: rig.mode, heading: rig.mode === "top" ? 0 : rig.heading });
    this.publish({ camera: JSON.stringify({ ...rig.pose(), metresPerPixel: rig.metresPerPixel(rig.distance) }) });
    this.pacer.request(haste);
  }

  private draw(): WebGL2RenderingContext | undefined {
    const { painter, world, rig } = this;
    if (!painter || !this.host?.clientHeight) {
      return undefined;
    }
    this.arrange();
    painter.paint(rig, useViewSettings.getState(), world);
    const counts = world.counts();
    useReadout.setState({ ...counts, empty: world.extent.isEmpty() });
    this.publish({ ...counts, arrivals: this.cells.arrivals, ...painter.tally() });
    return painter.context;
  }

  private arrange(): void {
    const { rig, cells } = this;
    const eye = rig.eye();
    const settings = useViewSettings.getState();
    const { state, status } = useServer.getState();
    const message = settings.output ? useInspected.getState().message : undefined;
    const instancesShown = !(settings.outputAlone && message?.carries && message.carries !== "table");
    this.world.update(eye);
    this.world.showInstances(instancesShown);
    this.caps.update(this.world.meshes.group, this.world.edition, rig);
    this.output.update(message, eye, instancesShown);
    this.walkable.update(settings.navigation ? rig.target : undefined, state?.version);
    if (this.groundChanged) {
      this.groundChanged = false;
      this.output.groundChanged();
      this.hand.tool.groundChanged?.();
    }
    this.floor.mesh.visible = cells.grids().length === 0;
    this.floor.place(eye, rig.distance, state?.outline?.bounds);
    const written = state?.outline?.settings.find(({ key }) => key === "cell_size")?.value;
    const cellSize = cells.groundSize ?? (typeof written === "number" ? written : DEFAULT_CELL_METRES);
    markContours(eye, useTool.getState().tool.showsContours ? rig.distance : undefined);
    markCells(eye, settings.cellBorders ? cellSize : 0, (settings.workInProgress && status?.pending) || []);
  }

  private publish(data: Record<string, boolean | number | string>): void {
    Object.assign(this.host?.dataset ?? {}, data);
  }
}

export const stage = new Stage();
