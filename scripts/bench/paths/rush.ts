import type { PathQuery, PathTicket } from "@populace/navigation";
import type { Simulation } from "@populace/simulation";
import { Dice } from "../harness/dice.js";
import { FloorPlan, type Point } from "../harness/floor-plan.js";
import { openGenerated, TICK_RATE } from "../harness/generated-world.js";
import { demand } from "../harness/wrong-answer.js";
import { tripsOn } from "./course.js";
import { Navigator } from "./navigator.js";

const WARM_UP_SECONDS = 5;

export interface RushSetUp {
  readonly side: number;
  readonly wanderers: number;
}

export interface Rush {
  readonly tickMs: number[];
  /** The longest that a short request waited, and that a far one did. */
  readonly shortSeconds: number;
  readonly farSeconds: number;
}

/** A furnished level with wanderers on it, in which many far paths are asked for at once. */
class Level {
  private readonly dice = new Dice(6);
  private readonly navigator: Navigator;

  constructor(
    private readonly plan: FloorPlan,
    private readonly simulation: Simulation,
  ) {
    this.navigator = new Navigator(simulation);
  }

  usualTickMs(seconds: number): number[] {
    return Array.from({ length: seconds * TICK_RATE }, () => this.step());
  }

  /** Runs until all are answered, and asks for a short path in every tick meanwhile. */
  rush(count: number, hasOneGoal: boolean): Rush {
    const { navigator, plan, dice } = this;
    const trips = tripsOn(plan, count, dice);
    const far = trips.map(({ from, to }) =>
      navigator.queue.submit(navigator.request(from, hasOneGoal ? trips[0].to : to)),
    );
    const tickMs: number[] = [];
    let [short, shortTicks]: [PathTicket[], number] = [[], 0];
    while (far.some(({ result }) => !result)) {
      short.push(navigator.queue.submit(this.shortRequest()));
      tickMs.push(this.step());
      shortTicks = Math.max(shortTicks, this.simulation.world.tick - short[0].submitted);
      short = short.filter(({ result }) => !result);
    }
    demand(
      far.every(({ result }) => result?.status === "found"),
      "a far path was not found",
    );
    return { tickMs, shortSeconds: shortTicks / TICK_RATE, farSeconds: tickMs.length / TICK_RATE };
  }

  /** Changes the ways across the level. */
  wallUpADoor(): void {
    const doors = this.plan.rows.flatMap((row, y) => Array.from(row.matchAll(/\+/g), ({ index }): Point => [index, y]));
    this.navigator.edit(doors[this.dice.below(doors.length)], "#");
  }

  private shortRequest(): PathQuery {
    const [{ from }] = tripsOn(this.plan, 1, this.dice);
    const to: Point = [from[0] + this.dice.below(11) - 5, from[1] + this.dice.below(11) - 5];
    return this.navigator.request(from, to);
  }

  private step(): number {
    const start = performance.now();
    this.simulation.step();
    return performance.now() - start;
  }
}

export async function enter({ side, wanderers }: RushSetUp): Promise<Level> {
  const plan = FloorPlan.furnished(side);
  const spawn = [{ proto: "Wanderer", count: wanderers, in: [0, 0, side, side] }];
  const level = new Level(plan, await openGenerated({ plan, spawn, workers: 0 }));
  level.usualTickMs(WARM_UP_SECONDS);
  return level;
}
