import { MathUtils, Vector3 } from "three";
import { send } from "../../../state/editing";
import { toast } from "../../../state/toasts";
import type { Pose } from "../../camera/Rig";
import { empty } from "../../draw/marks";
import { useReadout } from "../../readout";
import { useSection } from "../../section/section";
import type { Tool, ToolContext } from "../tool";
import { useWallChoices } from "../walls/choices";
import { cutOpening } from "../walls/cutting";
import { publish } from "../walls/host";
import { openingPaths, pathMarks } from "../walls/outlines";
import { watchPlan } from "../walls/plan";
import { everyRun, fitted, openingAt, type Spot, spotAimedAt } from "../walls/wallPlaces";
import { Body, STEP_SECONDS } from "./Body";
import { type Controlled, Controls } from "./Controls";
import type { Obstacles } from "./Obstacles";
import { type Listener, Surroundings } from "./Surroundings";
import { type Deed, useWalking } from "./walking";

const SPEEDS = { walking: 3, running: 7 };
const TURN_DEGREES_A_SECOND = 100;
const EYE_BELOW_TOP = 0.15;
const FIELD_DEGREES = 60;
/** The rig's target is this far ahead. */
const FOCUS_METRES = 10;
const ARM_METRES = 6;
const TICK_MILLISECONDS = 12;
/** A tab that has been hidden for longer does not make up the time. */
const LONGEST_PAUSE_MILLISECONDS = 2000;
/** So far under all that is there, it has fallen off the world. */
const LOST_METRES = 40;
/** The share of a step's height that the eye catches up at each step. */
const EYE_EASING = 0.15;
const DEEDS = new Map<string, Deed>([
  ["KeyE", "door"],
  ["KeyQ", "window"],
  ["Delete", "remove"],
  ["Backspace", "remove"],
]);

export class Walk implements Tool, Controlled, Listener {
  private readonly ending = new AbortController();
  private readonly controls = new Controls(this, this.ending.signal);
  private readonly surroundings = new Surroundings(this, this.ending.signal);
  private readonly timer = setInterval(() => this.tick(), TICK_MILLISECONDS);
  private readonly stopWatching = watchPlan(() => this.aim());
  private readonly before: { pose: Pose; field: number };
  private readonly section = useSection.getState().section;
  private body?: Body;
  private time = performance.now();
  private jumps = false;
  private eyeHeight = 0;
  /** Where the rig was last put. */
  private shown?: string;

  constructor(
    private readonly context: ToolContext,
    /** Where it is to start, and then where it last stood. */
    private readonly foothold: Vector3,
    private readonly quit: () => void,
  ) {
    this.before = { pose: context.rig.pose(), field: context.rig.field };
    context.director.moved();
    useReadout.setState({ underPointer: undefined });
    useWalking.setState({
      loading: true,
      problem: undefined,
      aimedAt: undefined,
      perform: (deed) => this.perform(deed),
    });
    this.tick();
  }

  arrived(obstacles: Obstacles): void {
    const { rig } = this.context;
    if (this.body) {
      this.body.meet(obstacles);
    } else {
      this.body = new Body(obstacles, useWalking.getState);
      this.body.dropAt(this.foothold);
      this.eyeHeight = this.body.feet.z;
      this.time = performance.now();
      const heading = rig.mode === "top" ? 0 : rig.heading;
      Object.assign(rig, { mode: "orbit", heading, tilt: 0, distance: FOCUS_METRES, field: FIELD_DEGREES });
      useSection.setState({ section: undefined });
    }
    useWalking.setState({ loading: false, problem: undefined, passable: obstacles.collision.passable });
    this.show();
    publish("collision", obstacles.collision.version);
  }

  failed(problem: string): void {
    useWalking.setState({ problem });
  }

  noteLock(locked: boolean): void {
    useWalking.setState({ locked });
  }

  advance(time: number): void {
    this.time = Math.max(this.time, time - LONGEST_PAUSE_MILLISECONDS);
    for (; this.body && this.time + 1000 * STEP_SECONDS <= time; this.time += 1000 * STEP_SECONDS) {
      this.step(this.body);
    }
  }

  look(right: number, down: number): void {
    if (this.body) {
      this.context.rig.turn(right, down, "eye");
      this.show();
    }
  }

  act(event: KeyboardEvent): boolean {
    const deed = DEEDS.get(event.code);
    if (event.code === "Space") {
      this.advance(event.timeStamp);
      this.jumps = true;
    } else if (deed) {
      void (event.repeat || this.perform(deed));
    } else if (event.key === "Escape" && this.controls.isLocked()) {
      this.controls.unlock();
    } else if (event.key === "Escape" || event.key.toUpperCase() === "G") {
      void (event.repeat || this.quit());
    } else {
      return false;
    }
    return true;
  }

  dispose(): void {
    const { rig, director } = this.context;
    clearInterval(this.timer);
    this.ending.abort();
    this.stopWatching();
    if (!this.hasLostCamera()) {
      rig.take(this.before.pose);
    }
    rig.field = this.before.field;
    director.moved();
    useSection.setState({ section: this.section });
    useWalking.setState({ locked: false, perform: undefined });
    for (const name of ["walker", "standing", "collision"]) {
      publish(name, undefined);
    }
  }

  /** Choosing another camera ends the walk. */
  private hasLostCamera(): boolean {
    const { mode, distance } = this.context.rig;
    return this.body !== undefined && (mode !== "orbit" || distance !== FOCUS_METRES);
  }

  private tick(): void {
    if (this.hasLostCamera()) {
      this.quit();
      return;
    }
    this.surroundings.keepUp(this.body?.feet ?? this.foothold);
    this.advance(performance.now());
    this.show();
  }

  private step(body: Body): void {
    const { controls } = this;
    const { rig } = this.context;
    const turn = TURN_DEGREES_A_SECOND * STEP_SECONDS;
    rig.turn(turn * controls.axis("ArrowRight", "ArrowLeft"), turn * controls.axis("ArrowDown", "ArrowUp"), "target");
    const velocity = new Vector3(controls.axis("KeyD", "KeyA"), controls.axis("KeyW", "KeyS"), 0)
      .applyAxisAngle(new Vector3(0, 0, 1), -MathUtils.degToRad(rig.heading))
      .setLength(controls.runs() ? SPEEDS.running : SPEEDS.walking);
    body.step({ velocity, jumps: this.jumps });
    this.jumps = false;
    const { stepHeight } = useWalking.getState();
    const lag = MathUtils.clamp(this.eyeHeight - body.feet.z, -stepHeight, stepHeight) * (1 - EYE_EASING);
    this.eyeHeight = body.feet.z + (Math.abs(lag) > 0.001 ? lag : 0);
    if (body.standing) {
      this.foothold.copy(body.feet);
    } else if (
      body.feet.z < this.foothold.z - LOST_METRES &&
      this.surroundings.held?.surfacesAt(body.feet).every(({ z }) => z > body.feet.z)
    ) {
      body.dropAt(this.foothold);
    }
  }

  private show(): void {
    const { body } = this;
    const { rig, director } = this.context;
    if (!body) {
      return;
    }
    const eye = body.feet.clone().setZ(this.eyeHeight + useWalking.getState().height - EYE_BELOW_TOP);
    rig.target.copy(eye).addScaledVector(rig.forward(), rig.distance);
    const shown = JSON.stringify([rig.target.toArray(), rig.heading, rig.tilt, body.standing]);
    if (shown !== this.shown) {
      this.shown = shown;
      publish("walker", body.feet.toArray());
      publish("standing", body.standing);
      this.aim();
      director.announce();
    }
  }

  private aimedSpot(): Spot | undefined {
    return this.body && spotAimedAt(everyRun(), this.context.rig.middleRay(), ARM_METRES);
  }

  /** Shows where a door would go. */
  private aim(): void {
    const { marks, rig, redraw } = this.context;
    const spot = this.aimedSpot();
    const aimedAt = spot && (openingAt(spot) < 0 ? "wall" : "opening");
    const { door } = useWallChoices.getState();
    const fit = spot && aimedAt === "wall" ? fitted(spot, door) : undefined;
    empty(marks);
    if (fit && !fit.fault) {
      marks.add(...pathMarks(openingPaths(fit, door), marks.position.copy(rig.target), "accent", 1));
    }
    if (aimedAt !== useWalking.getState().aimedAt) {
      useWalking.setState({ aimedAt });
    }
    redraw();
  }

  private perform(deed: Deed): void {
    this.show();
    const spot = this.aimedSpot();
    if (!spot) {
      toast(`Look at a wall of the plan, from within ${ARM_METRES} m.`);
    } else if (deed !== "remove") {
      cutOpening(spot, useWallChoices.getState()[deed]);
    } else if (openingAt(spot) >= 0) {
      void send({ do: "delete_opening", building: spot.building.name, index: openingAt(spot) });
    }
  }
}
