import { Vector3 } from "three";
import { selectBlocks, toggleBlock, useBlockFlags, useBlockSelection } from "../../../state/blockSelection";
import { has, selectedBlocks, useBlocks, watchBlocks } from "../../../state/blocks";
import { Gizmo, type Stance } from "../../gizmo/Gizmo";
import { useSection } from "../../section/section";
import type { Pointer, Tool, ToolContext } from "../tool";
import { BlockMarks } from "./BlockMarks";
import { Drawing } from "./Drawing";
import { type Drag, pushing, transforming } from "./drags";
import { useBlockNotes, useBlockOptions } from "./options";
import { editedBlock, NO_PARTS, type Target, targetAt, toggled } from "./picking";
import { boxAround, middleOf, turnOf, vector } from "./solids";
import { surfaceAt } from "./surface";

const CLICK_PIXELS = 4;
const STEPS = { degrees: 15, factor: 0.05 };

function stanceOfSelection(): Stance | undefined {
  const { shape, gizmo } = useBlockOptions.getState();
  const { parts } = useBlockSelection.getState();
  const [blocks, edited] = [selectedBlocks(), editedBlock()];
  const [first, second] = blocks;
  if (shape || !first || blocks.some((block) => has(block, "locked") || has(block, "hidden"))) {
    return undefined;
  }
  if (edited && parts) {
    const pivot = middleOf(edited, parts);
    return pivot && { pivot, mode: "move", frame: turnOf(edited), without: ["ground"] };
  }
  const box = boxAround(blocks);
  return {
    pivot: second ? box.getCenter(new Vector3()).setZ(box.min.z) : vector(first.pivot),
    mode: gizmo === "scale" && !edited ? "move" : gizmo,
    frame: second ? undefined : turnOf(first),
    without: first.above ? ["ground"] : [],
  };
}

function select(target: Target | undefined, adds: boolean): void {
  const { parts } = useBlockSelection.getState();
  if (target?.part) {
    useBlockSelection.setState({ parts: toggled(adds && parts ? parts : NO_PARTS, target.part) });
  } else if (adds && target) {
    toggleBlock(target.block.id);
  } else if (!adds) {
    selectBlocks(target ? [target.block.id] : []);
  }
}

function stepBack(): void {
  const { blocks, parts } = useBlockSelection.getState();
  useBlockOptions.getState().shape ? useBlockOptions.setState({ shape: undefined }) : selectBlocks(parts ? blocks : []);
}

/** The block tool in hand. */
export class BlockHand implements Tool {
  private readonly marks: BlockMarks;
  private readonly gizmo: Gizmo;
  private readonly stops: (() => void)[];
  private drag?: Drag;
  /** On a part of the selected block. It is a click until it moves. */
  private press?: { pointer: Pointer; target: Target };

  constructor(private readonly context: ToolContext) {
    this.marks = new BlockMarks(context);
    this.gizmo = new Gizmo(context);
    const stores = [useBlocks, useBlockSelection, useBlockFlags, useBlockOptions, useSection];
    this.stops = [watchBlocks(), ...stores.map((store) => store.subscribe(() => this.refresh()))];
    useBlockNotes.setState({ rig: context.rig });
    this.refresh();
  }

  down(pointer: Pointer): boolean {
    const { shape } = useBlockOptions.getState();
    if (this.drag) {
      return true;
    }
    if (shape) {
      const start = pointer.event.shiftKey ? undefined : surfaceAt(pointer);
      this.drag = start && new Drawing(shape, start, this.context, (frame) => this.marks.showDraft(frame));
    } else if (this.gizmo.begin(pointer)) {
      this.drag = transforming(this.gizmo);
    } else {
      const target = targetAt(pointer, this.context.rig);
      this.press = target?.part && { pointer, target };
    }
    return (this.drag ?? this.press) !== undefined;
  }

  move(pointer: Pointer): void {
    const { press } = this;
    if (press && press.pointer.pixel.distanceTo(pointer.pixel) > CLICK_PIXELS) {
      this.press = undefined;
      this.drag = this.dragOfPart(press.target, press.pointer);
    }
    if (this.drag) {
      this.marks.point();
      this.drag.move(pointer);
    } else if (useBlockOptions.getState().shape) {
      this.marks.point(undefined, surfaceAt(pointer)?.place);
    } else if (!press) {
      this.marks.point(this.gizmo.hover(pointer) ? undefined : targetAt(pointer, this.context.rig));
    }
  }

  up(pointer: Pointer): void {
    if (this.press) {
      select(this.press.target, pointer.event.shiftKey);
    }
    this.press = undefined;
    this.drag = this.drag?.advance() ? this.drag : undefined;
  }

  click(pointer: Pointer): void {
    select(useBlockOptions.getState().shape ? undefined : targetAt(pointer, this.context.rig), pointer.event.shiftKey);
  }

  leave(): void {
    this.gizmo.hover();
    this.marks.point();
  }

  /** Each Escape takes back one thing. The selection outlasts the tool, for others to use. */
  cancel(): void {
    const { drag, press } = this;
    [this.drag, this.press] = [undefined, undefined];
    drag?.cancel();
    // If it is being put down, `dispose` comes straight after.
    queueMicrotask(() => drag || press || this.stops.length === 0 || stepBack());
  }

  dispose(): void {
    for (const stop of this.stops.splice(0)) {
      stop();
    }
  }

  /** A face goes in and out, and a vertex or an edge slides level. Those that are selected with it go too. */
  private dragOfPart({ block, part = NO_PARTS, place }: Target, start: Pointer): Drag | undefined {
    const { parts = NO_PARTS } = useBlockSelection.getState();
    const count = (some = NO_PARTS): number => some.vertices.length + some.edges.length + some.faces.length;
    const dragged = count(toggled(parts, part)) < count(parts) ? parts : part;
    const [grabbed] = part.faces;
    if (grabbed !== undefined && place) {
      return pushing({ block, faces: dragged.faces, grabbed, place }, start, this.context.rig);
    }
    useBlockSelection.setState({ parts: dragged });
    return this.gizmo.begin(start, "plane-z") ? transforming(this.gizmo) : undefined;
  }

  private refresh(): void {
    const { grid } = useBlockOptions.getState();
    this.gizmo.snapping = grid > 0 ? { metres: grid, ...STEPS } : { metres: 0.001, degrees: 0.1 };
    this.gizmo.show(stanceOfSelection());
    this.marks.refresh();
  }
}
