import type { Diagnostic } from "@populace/content";
import { type Entity, length, type Place, type Point } from "@populace/core";
import { lineOf } from "../commands/command-line.js";
import type { Fault } from "../faults/kinds.js";
import { FaultMonitor } from "../faults/monitor.js";
import type { Scene } from "../faults/scene.js";
import type { Simulation } from "../simulation.js";
import type { Level } from "./level.js";
import type { Line, Trial } from "./trial.js";

/** Scripted players decide this often. */
export const TURN_SECONDS = 0.2;

export interface TimedFault extends Fault {
  readonly proto: string;
  /** How the entity is named to people. */
  readonly label: string;
  readonly time: number;
}

export interface Outcome {
  /** The trial as it was played. Its script has gained the players' lines, and lost the lines that failed. */
  readonly trial: Trial;
  /** The first of each kind, for each prototype. */
  readonly faults: readonly TimedFault[];
  /** Where the creatures were at each turn. */
  readonly visited: readonly Place[];
  /** Errors in the content, such as an operator that threw. */
  readonly errors: readonly Diagnostic[];
}

/** What a scripted player has: a view of the world, and the console. */
export class Controls {
  readonly lines: Line[] = [];
  private readonly held = new Map<string, string>();

  constructor(
    private readonly simulation: Simulation,
    readonly scene: Scene,
  ) {}

  get time(): number {
    return this.simulation.world.time;
  }

  /** True in the first turn at or after that time. */
  isAt(time: number): boolean {
    const { world } = this.simulation;
    return world.tick >= world.ticks(time) && world.tick < world.ticks(time) + world.ticks(TURN_SECONDS);
  }

  find(name: string): Entity {
    return this.simulation.world.find(name);
  }

  placeOf(name: string): Place {
    return this.scene.placeOf(this.find(name));
  }

  run(...words: readonly (string | number)[]): void {
    const run = lineOf(words.map(String));
    // Rounded down, because a script line runs at the first tick that is not before its time.
    const digits = this.simulation.world.tickRate < 100 ? 100 : 10_000;
    if (this.simulation.execute(run).ok) this.lines.push({ time: Math.floor(this.time * digits + 1e-6) / digits, run });
  }

  /** Holds a direction at a share of top speed. Holding the same again adds nothing to the script. */
  drive(name: string, { x, y }: Point, throttle = 1): void {
    const scale = throttle / (length(x, y) || 1);
    const [dx, dy] = [x, y].map((part) => Number((part * scale).toFixed(2)) || 0);
    if ((this.held.get(name) ?? "0 0") !== `${dx} ${dy}`) this.run("drive", name, dx, dy);
    this.held.set(name, `${dx} ${dy}`);
  }
}

export interface PlayOptions {
  /** Called at each turn, to move the players. */
  readonly turn?: (controls: Controls) => void;
  /** Ends the run at the first fault that passes. */
  readonly until?: (fault: TimedFault) => boolean;
}

/** Runs a trial, and watches it for faults. */
export function play(level: Level, trial: Trial, { turn, until }: PlayOptions = {}): Outcome {
  // The script is run from here, so that it and the players' lines come in the order in which they are recorded.
  const simulation = level.load({ ...trial, script: [] });
  const { world } = simulation;
  const monitor = new FaultMonitor(world);
  const { scene } = monitor;
  const controls = new Controls(simulation, scene);
  const pending = trial.script.toReversed();
  const faults: TimedFault[] = [];
  const visited: Place[] = [];
  const errors: Diagnostic[] = [];
  simulation.onProblem((problem) => problem.severity === "error" && errors.push(problem));
  let isOver = false;
  while (!isOver && world.tick < world.ticks(trial.seconds)) {
    for (let line = pending.at(-1); line && world.ticks(line.time) <= world.tick; line = pending.at(-1)) {
      pending.pop();
      if (simulation.execute(line.run).ok) controls.lines.push(line);
    }
    if (world.tick % world.ticks(TURN_SECONDS) === 0) {
      turn?.(controls);
      for (const body of scene.bodies.members()) visited.push(scene.placeOf(body));
    }
    simulation.step();
    for (const { entity, kind, message } of monitor.update()) {
      const proto = world.prototypes[entity];
      if (faults.some((known) => known.kind === kind && known.proto === proto)) continue;
      const fault = { kind, message, proto, label: world.label(entity), time: world.time };
      faults.push(fault);
      isOver ||= until?.(fault) === true;
    }
  }
  simulation.close();
  return { trial: { ...trial, script: controls.lines }, faults, visited, errors };
}
