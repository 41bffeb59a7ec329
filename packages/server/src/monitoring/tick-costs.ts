import { defineCommand } from "@populace/content";
import { type CommandResult, table } from "@populace/core";
import type { Simulation } from "@populace/simulation";

const TICKS_A_SAMPLE = 10;
const MAX_SAMPLES = 180;

interface Sample {
  tick: number;
  ticks: number;
  worst: number;
  /** By system. */
  readonly sums: Float64Array;
}

const rounded = (ms: number): number => Math.round(ms * 1e4) / 1e4;

/** Samples the cost of recent ticks, and adds the `costs` command. Returns a function to stop. */
export function watchCosts(simulation: Simulation): () => void {
  const { systems, last } = simulation.profile;
  let samples: Sample[] = [];
  const observer = {
    ticked(): void {
      if ((samples.at(-1)?.ticks ?? TICKS_A_SAMPLE) === TICKS_A_SAMPLE)
        samples.push({ tick: 0, ticks: 0, worst: 0, sums: new Float64Array(last.length) });
      if (samples.length > MAX_SAMPLES) samples.shift();
      const sample = samples[samples.length - 1];
      let total = 0;
      for (let i = 0; i < last.length; i++) {
        sample.sums[i] += last[i];
        total += last[i];
      }
      sample.tick = simulation.world.tick;
      sample.ticks++;
      sample.worst = Math.max(sample.worst, total);
    },
    rewound(): void {
      samples = samples.filter(({ tick }) => tick <= simulation.world.tick);
    },
  };
  simulation.observers.add(observer);
  function report(): CommandResult {
    const costs = systems.map(({ name, phase }, index) => {
      return { name, phase, ms: samples.map(({ sums, ticks }) => rounded(sums[index] / ticks)) };
    });
    const mean = (ms: number[]): string => (ms.reduce((sum, each) => sum + each, 0) / (ms.length || 1)).toFixed(3);
    const [ticks, worst] = [samples.map(({ tick }) => tick), samples.map((sample) => rounded(sample.worst))];
    return {
      text: table([["system", "phase", "mean ms"], ...costs.map(({ name, phase, ms }) => [name, phase, mean(ms)])]),
      data: { budgetMs: 1000 / simulation.world.tickRate, ticks, worst, systems: costs },
    };
  }
  const summary = "Shows what each system has cost over the recent ticks, in milliseconds";
  simulation.addCommand(defineCommand({ name: "costs", summary, readOnly: true, run: report }));
  return () => void simulation.observers.delete(observer);
}
