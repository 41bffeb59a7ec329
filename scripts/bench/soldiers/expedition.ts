import { readFileSync } from "node:fs";
import type { Simulation } from "@populace/simulation";
import { SubgoalPlanner } from "@populace/subgoals";
import { openGenerated, TICK_RATE } from "../harness/generated-world.js";
import { demand } from "../harness/wrong-answer.js";
import { battlefield } from "./battlefield.js";
import { dungeon } from "./dungeon.js";

const LEVELS = { dungeon, battlefield };

export interface SetUp {
  readonly level: keyof typeof LEVELS;
  readonly soldiers: number;
  readonly workers: number;
}

export interface Outing {
  readonly tickMs: number[];
  /** The mean of a tick. */
  readonly systemMs: Record<string, number>;
  readonly totals: SubgoalPlanner["totals"];
  readonly allowance: number;
  readonly events: Readonly<Record<string, number>>;
  readonly peakMb: number;
}

/** Soldiers on a level, from the tick at which they all ask for their first plans. */
class Expedition {
  constructor(private readonly simulation: Simulation) {}

  play(seconds: number): Outing {
    const { simulation } = this;
    const { systems, last } = simulation.profile;
    const totalMs = new Float64Array(systems.length);
    const tickMs: number[] = [];
    while (tickMs.length < seconds * TICK_RATE) {
      const start = performance.now();
      simulation.step();
      tickMs.push(performance.now() - start);
      for (let system = 0; system < last.length; system++) totalMs[system] += last[system];
    }
    const { totals, allowance } = simulation.world.use(SubgoalPlanner);
    const events = simulation.stats().events as Record<string, number>;
    demand(!events.error, `${events.error} tasks threw`);
    demand(events.pickedUp > 0 && events.damaged > 0, "the soldiers did not both loot and fight");
    return {
      tickMs,
      systemMs: Object.fromEntries(systems.map(({ name }, index) => [name, totalMs[index] / tickMs.length])),
      totals,
      allowance,
      events,
      peakMb: (process.resourceUsage().maxRSS * 1024) / 1e6,
    };
  }
}

export async function enter({ level, soldiers, workers }: SetUp): Promise<Expedition> {
  const prototypes = readFileSync(new URL("./cast.yml", import.meta.url), "utf8");
  const simulation = await openGenerated({ ...LEVELS[level](soldiers), prototypes, workers });
  return new Expedition(simulation);
}
