import { BrickWall } from "lucide-react";
import { Group } from "three";
import { empty } from "../../draw/marks";
import { useSection } from "../../section/section";
import type { Pointer, Tool, ToolContext, ToolType } from "../tool";
import { type ModeName, useWallChoices } from "./choices";
import { cutting } from "./cutting";
import { Drawing } from "./Drawing";
import { takeKeys, viewportHost } from "./host";
import { useLabels } from "./Labels";
import type { Mode } from "./mode";
import { planMarks } from "./outlines";
import { PlanView } from "./PlanView";
import { placingImage } from "./placingImage";
import { watchPlan } from "./plan";
import { uploadImage } from "./reference";
import { Selecting } from "./Selecting";
import { Sheet } from "./Sheet";
import { WallPanel } from "./WallPanel";

/** From further away, a room would be a few pixels across. */
const FURTHEST = 130;

class WallTool implements Tool {
  private readonly view: PlanView;
  private readonly sheet: Sheet;
  private readonly drawn = new Group();
  private readonly listening = new AbortController();
  private readonly stops: (() => void)[];
  private mode: Mode;
  private isDragging = false;

  constructor(private readonly context: ToolContext) {
    const { rig, director, marks } = context;
    director.setMode("top");
    rig.distance = Math.min(rig.distance, FURTHEST);
    director.moved();
    this.view = new PlanView(context);
    this.sheet = new Sheet(context);
    this.mode = this.modeNamed(useWallChoices.getState().mode);
    marks.add(this.drawn, this.sheet.mesh);
    this.stops = [
      watchPlan(() => {
        this.view.follow();
        this.draw();
      }),
      useSection.subscribe(() => this.draw()),
      useWallChoices.subscribe(({ mode }, before) => {
        if (mode !== before.mode) {
          this.mode.cancel?.();
          this.mode = this.modeNamed(mode);
        }
        this.draw();
      }),
    ];
    this.listen();
    this.draw();
  }

  down(pointer: Pointer): boolean {
    this.isDragging = this.drawing(this.mode.down?.(pointer) ?? false);
    return this.isDragging;
  }

  move(pointer: Pointer): void {
    if (!this.isDragging) {
      this.view.follow(this.view.placeOf(pointer));
    }
    this.drawing(this.mode.move?.(pointer));
  }

  up(pointer: Pointer): void {
    this.isDragging = false;
    this.drawing(this.mode.up?.(pointer));
  }

  click(pointer: Pointer): void {
    this.drawing(this.mode.click?.(pointer));
  }

  leave(): void {
    this.drawing(this.mode.leave?.());
  }

  cancel(): void {
    this.isDragging = false;
    this.drawing(this.mode.cancel?.());
  }

  groundChanged(): void {
    this.sheet.update();
  }

  dispose(): void {
    for (const stop of this.stops) {
      stop();
    }
    this.listening.abort();
    this.view.dispose();
    this.sheet.dispose();
    useLabels.setState({ labels: [], rig: undefined });
  }

  private modeNamed(name: ModeName): Mode {
    if (name === "room" || name === "walls") {
      return new Drawing(this.view, name === "room");
    }
    return name === "select"
      ? new Selecting(this.view)
      : name === "image"
        ? placingImage(this.sheet)
        : cutting(this.view, name);
  }

  private listen(): void {
    const { signal } = this.listening;
    takeKeys(({ key }) => (this.mode.key?.(key) ?? false) && this.drawing(true), signal);
    const onDrag = (event: DragEvent): void => {
      const file = event.dataTransfer?.files[0];
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        void (file && uploadImage(file, this.context.rig));
      }
    };
    viewportHost()?.addEventListener("dragover", onDrag, { signal });
    viewportHost()?.addEventListener("drop", onDrag, { signal });
  }

  private drawing<T>(result: T): T {
    this.draw();
    return result;
  }

  private draw(): void {
    const { marks, rig, redraw } = this.context;
    const origin = marks.position.copy(rig.target).round();
    const sketch = this.mode.sketch(origin);
    empty(this.drawn);
    for (const mark of [...planMarks(this.view.runs(), origin), ...sketch.marks]) {
      this.drawn.add(mark);
    }
    this.sheet.update();
    useLabels.setState({ labels: sketch.labels, rig });
    redraw();
  }
}

export const wallTool: ToolType = {
  name: "Walls",
  icon: BrickWall,
  shortcut: "L",
  hint: "Draw rooms and walls, then click doors and windows into them; Ctrl turns snapping off",
  Panel: WallPanel,
  take: (context) => new WallTool(context),
};
