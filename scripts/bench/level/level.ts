import { finish } from "@populace/content";
import { Rewinder, type Simulation } from "@populace/simulation";
import { FloorPlan } from "../harness/floor-plan.js";
import { openGenerated, TICK_RATE } from "../harness/generated-world.js";
import { demand } from "../harness/wrong-answer.js";

const NPCS_AN_AREA = 5;
/** A server's, unless it is told otherwise. */
const REWIND_BYTES = 64e6;
/** So long is played, and the rewind goes back a second of it. */
const PLAYED_SECONDS = 30;

/** Times are in seconds. */
class Level {
  private simulation: Simulation | undefined;

  constructor(private readonly plan: FloorPlan) {}

  /** No two of the areas are alike. */
  async load(areas: number): Promise<number> {
    const { plan } = this;
    const spawn = Array.from({ length: areas }, (_, index) => {
      const inset = (index / areas) * (plan.width / 8);
      return { proto: "Wanderer", count: NPCS_AN_AREA, in: [inset, 0, plan.width - inset, plan.height - inset] };
    });
    const start = performance.now();
    this.simulation = await openGenerated({ plan, spawn, workers: 0 });
    return (performance.now() - start) / 1000;
  }

  rewind(): number {
    const simulation = this.simulation as Simulation;
    const rewinder = new Rewinder(simulation, REWIND_BYTES);
    const playUntil = (seconds: number): void => {
      while (simulation.world.tick < seconds * TICK_RATE) simulation.step();
    };
    playUntil(PLAYED_SECONDS - 1);
    const hash = simulation.hash();
    playUntil(PLAYED_SECONDS);
    const start = performance.now();
    finish(rewinder.steps(1));
    const seconds = (performance.now() - start) / 1000;
    demand(simulation.hash() === hash, "the world that was rewound is not as it was");
    return seconds;
  }
}

export function enter({ side }: { side: number }): Level {
  return new Level(FloorPlan.furnished(side));
}
