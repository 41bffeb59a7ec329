// The workload and the measures of the crowd benchmark. Both contestants go through this same code.
import { Dice } from "../harness/dice.js";
import { FloorPlan, type Point } from "../harness/floor-plan.js";
import { TICK_RATE } from "../harness/generated-world.js";
import { mean } from "../harness/statistics.js";

export const RADIUS_METRES = 0.4;
export const METRES_PER_SECOND = 3;
const NEAREST_GOAL_METRES = 25;
const FARTHEST_GOAL_METRES = 35;
const OVERLAP_METRES = 0.6;
/** A trip is given up for a new one before anyone can arrive, so no one stands idle. */
export const TIMED_TICKS_A_TRIP = 4 * TICK_RATE;
const SAMPLE_EVERY_TICKS = 6;
/** With fewer, the middle of the field has no floor far enough away for a goal. */
export const FEWEST_AGENTS = 500;

export interface Agents {
  positions(): Point[];
  send(agent: number, goal: Point): void;
  step(): void;
}

export interface Stretch {
  readonly tickMs: number[];
  /** Metres a second by which the average agent neared its goal. */
  readonly progress: number;
  /** Shares of the agents: within 0.6 m of another, and with their centre in a wall. */
  readonly overlapping: number;
  readonly inWalls: number;
}

export function fieldFor(agents: number): { plan: FloorPlan; starts: Point[] } {
  const plan = FloorPlan.pillared(FloorPlan.sideFor(agents));
  return { plan, starts: plan.scatter(agents, new Dice(1)) };
}

const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Sends a crowd on one trip after another. */
export class Trips {
  private readonly dice = new Dice(2);
  private goals: Point[] = [];
  private ticksLeft = 0;

  constructor(
    private readonly plan: FloorPlan,
    private readonly agents: Agents,
  ) {}

  walk(ticks: number): Stretch {
    const { agents, plan } = this;
    if (this.ticksLeft < ticks) this.setOut();
    this.ticksLeft -= ticks;
    const before = this.metresToGo();
    const tickMs: number[] = [];
    const overlapping: number[] = [];
    const inWalls: number[] = [];
    for (let tick = 0; tick < ticks; tick++) {
      const start = performance.now();
      agents.step();
      tickMs.push(performance.now() - start);
      if (tick % SAMPLE_EVERY_TICKS !== 0) continue;
      const positions = agents.positions();
      overlapping.push(countOverlapping(positions) / positions.length);
      inWalls.push(positions.filter(([x, y]) => plan.isWall(x, y)).length / positions.length);
    }
    const progress = ((before - this.metresToGo()) * TICK_RATE) / ticks;
    return { tickMs, progress, overlapping: mean(overlapping), inWalls: mean(inWalls) };
  }

  /** Gives everyone a new goal, and an untimed second to find a path and get going. */
  private setOut(): void {
    this.ticksLeft = TIMED_TICKS_A_TRIP;
    this.goals = this.agents.positions().map((from) => this.goalFrom(from));
    for (const [agent, goal] of this.goals.entries()) this.agents.send(agent, goal);
    for (let tick = 0; tick < TICK_RATE; tick++) this.agents.step();
  }

  private metresToGo(): number {
    return mean(this.agents.positions().map((at, agent) => distance(at, this.goals[agent])));
  }

  private goalFrom(from: Point): Point {
    for (;;) {
      const [x, y] = from.map(
        (at) => Math.floor(at + this.dice.between(-FARTHEST_GOAL_METRES, FARTHEST_GOAL_METRES)) + 0.5,
      );
      const metres = distance(from, [x, y]);
      if (metres >= NEAREST_GOAL_METRES && metres <= FARTHEST_GOAL_METRES && !this.plan.isWall(x, y)) return [x, y];
    }
  }
}

function countOverlapping(positions: readonly Point[]): number {
  const sorted = positions.toSorted((a, b) => a[0] - b[0]);
  const overlapping = new Set<Point>();
  for (const [index, one] of sorted.entries()) {
    for (let next = index + 1; next < sorted.length && sorted[next][0] - one[0] < OVERLAP_METRES; next++) {
      if (distance(one, sorted[next]) < OVERLAP_METRES) overlapping.add(one).add(sorted[next]);
    }
  }
  return overlapping.size;
}
