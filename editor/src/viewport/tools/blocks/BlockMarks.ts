import { Group, type Vector3 } from "three";
import { useBlockSelection } from "../../../state/blockSelection";
import { cuts, familyOf, has, lineOf, selectedBlocks } from "../../../state/blocks";
import { empty, themeColor } from "../../draw/marks";
import { isCutAway } from "../../section/section";
import type { ToolContext } from "../tool";
import { figureAt } from "./figure";
import { inMetres, type Label, useBlockNotes, useBlockOptions } from "./options";
import { frameMark, ghosts, partMarks, spots, wireframe } from "./outlines";
import { editedBlock, shownBlocks, type Target } from "./picking";
import { cornersOf, type Frame, frameOf, vector } from "./solids";

/** A block with more has dots on only those that are pointed at or selected. */
const MOST_DOTS = 64;
const FIGURE_GAP = 0.6;

/** Its lengths go on the lower edges that are nearest to the eye, and its height on the one to the right. */
function dimensionsOf(frame: Frame, eye: Vector3, right: Vector3): Label[] {
  const corners = cornersOf(frame);
  return frame.edges.flatMap((edge, axis) => {
    const isUpright = Math.abs(edge.z) > 0.7 * edge.length();
    const cost = (place: Vector3): number => (isUpright ? -place.dot(right) : 1000 * place.z + place.distanceTo(eye));
    const [place] = corners
      .flatMap((corner, bits) => ((bits >> axis) & 1 ? [] : [corner.clone().addScaledVector(edge, 0.5)]))
      .sort((a, b) => cost(a) - cost(b));
    return place && edge.length() > 1e-4 ? [{ place, axis, text: inMetres(edge.length()) }] : [];
  });
}

/** All that the block tool draws but its gizmo. */
export class BlockMarks {
  private readonly ghosts = new Group();
  private readonly chosen = new Group();
  private readonly pointed = new Group();
  private pointedAt = "";
  private draft?: Frame;

  constructor(private readonly context: ToolContext) {
    context.marks.position.set(0, 0, 0);
    context.marks.add(this.ghosts, this.chosen, this.pointed);
  }

  /** After a change to the blocks, or to what is selected or shown. */
  refresh(): void {
    const cutters = shownBlocks().filter((one) => cuts(one) && one.vertices.some((at) => !isCutAway(vector(at))));
    empty(this.ghosts);
    this.ghosts.add(ghosts(cutters));
    this.point();
    this.choose();
  }

  /** The box of a block that is being drawn. */
  showDraft(frame?: Frame): void {
    this.draft = frame;
    this.choose();
  }

  /** Lights what a click would select, or the place where a drag would start to draw. */
  point(target?: Target, start?: Vector3): void {
    const key = JSON.stringify([target?.block.id, target?.part, start]);
    if (key === this.pointedAt) {
      return;
    }
    const color = themeColor("text");
    this.pointedAt = key;
    empty(this.pointed);
    this.pointed.add(spots(start ? [start] : [], themeColor("accent"), 11));
    if (target) {
      const { block, part } = target;
      this.pointed.add(part ? partMarks(block, part, color) : wireframe(familyOf(block), color, 1.5));
    }
    this.context.redraw();
  }

  private choose(): void {
    const { chosen, draft } = this;
    const { rig } = this.context;
    const color = themeColor("accent");
    const selected = draft ? [] : selectedBlocks().filter((block) => !has(block, "hidden"));
    const edited = draft ? undefined : editedBlock();
    const { parts } = useBlockSelection.getState();
    empty(chosen);
    chosen.add(draft ? frameMark(draft, color) : wireframe(selected.flatMap(familyOf), color, parts ? 0.75 : 1.5));
    if (edited) {
      chosen.add(spots(edited.vertices.length <= MOST_DOTS ? edited.vertices.map(vector) : [], color, 7));
      chosen.add(parts ? partMarks(edited, parts, color) : new Group());
    }
    const measured = draft ?? (edited && frameOf(edited));
    useBlockNotes.setState({ dimensions: measured ? dimensionsOf(measured, rig.eye(), rig.right()) : [] });
    // A window is judged against someone who stands by its wall.
    const host =
      selected[0] && [...lineOf(selected[0]).reverse(), ...familyOf(selected[0])].find((one) => one.faces[0]);
    this.standBeside(draft ?? (host && frameOf(host)));
    this.context.redraw();
  }

  private standBeside(frame?: Frame): void {
    const { rig, cells } = this.context;
    const corners = frame && useBlockOptions.getState().figure ? cornersOf(frame) : [];
    const [foot] = corners.sort((a, b) => a.clone().sub(b).dot(rig.right()));
    if (foot) {
      const low = Math.min(...corners.map(({ z }) => z));
      foot.addScaledVector(rig.right(), -FIGURE_GAP);
      const ground = cells.heightAt(foot.x, foot.y) ?? 0;
      this.chosen.add(figureAt(foot.setZ(Math.abs(low - ground) < 2 ? ground : low), rig.eye()));
    }
  }
}
