import { Contestant } from "../harness/contestant.js";
import { figure, printTable } from "../harness/report.js";
import { Turn } from "../harness/rounds.js";
import { mean, median, percentile } from "../harness/statistics.js";
import type { Scene } from "./scenes.js";
import type * as Stage from "./stage.js";

const ACTIVITIES = ["moves", "plans", "searches", "hits", "respawns", "events"] as const;
const LEAST_SHOWN_MS = 0.01;

/** One scene on some number of workers, and the spells of it that have been timed. */
export class Showing extends Turn<Stage.Spell> {
  private constructor(
    readonly stage: Contestant<typeof Stage>,
    readonly workers: number,
    seconds: number,
  ) {
    super(() => stage.call("play", seconds));
  }

  static async open(title: string, scene: Scene, workers: number, secondsARound: number): Promise<Showing> {
    const name = `${title}, ${workers} ${workers === 1 ? "worker" : "workers"}`;
    const module = new URL("./stage.ts", import.meta.url);
    return new Showing(await Contestant.enter<typeof Stage>(name, module, { scene, workers }), workers, secondsARound);
  }

  get tickMs(): number[] {
    return this.results.flatMap(({ tickMs }) => tickMs);
  }

  get p50(): number {
    return median(this.tickMs);
  }

  get p99(): number {
    return percentile(this.tickMs, 0.99);
  }
}

export function printShowings(title: string, showings: readonly Showing[]): void {
  printTable(
    `${title}: ms a tick, and counts a simulated second`,
    ["", "p50", "p99", "max", ...ACTIVITIES],
    showings.map(({ stage, p50, p99, tickMs, results }) => {
      const counts = ACTIVITIES.map((key) => mean(results.map(({ activity }) => activity[key])));
      return [stage.name, ...[p50, p99, percentile(tickMs, 1), ...counts].map((value) => figure(value))];
    }),
  );
  printTable(
    "Mean ms a tick, by system",
    ["", ...showings.map(({ stage }) => stage.name)],
    Object.keys(showings[0].results[0].systemMs).flatMap((system) => {
      const means = showings.map(({ results }) => mean(results.map(({ systemMs }) => systemMs[system])));
      return Math.max(...means) < LEAST_SHOWN_MS ? [] : [[system, ...means.map((ms) => ms.toFixed(3))]];
    }),
  );
}
