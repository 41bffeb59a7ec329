import { fileURLToPath } from "node:url";
import { openWorld, type Simulation, type WorldEvent } from "@populace/toolkit";
import { Command } from "commander";
import { wholeNumber } from "../bench/harness/arguments.js";
import { figure, printTable, progress, type Row } from "../bench/harness/report.js";
import { mean, sum } from "../bench/harness/statistics.js";
import { demand } from "../bench/harness/wrong-answer.js";

const WORLD = fileURLToPath(new URL("../../prototypes/demo/dungeon.yml", import.meta.url));
const TEAMS = ["RedFreebooter", "BlueFreebooter"];
/** One that holds a goal, and for so long neither gets this far nor does any deed, is stuck. */
const STUCK_SECONDS = 30;
const STUCK_METRES = 3;
const DEEDS = ["pickedUp", "searched", "traded", "shot"];

interface Account {
  readonly held: number;
  readonly broughtIn: number;
  readonly usedUp: number;
  readonly lost: number;
}

interface Soldier {
  readonly id: number;
  readonly proto: string;
  readonly x: number;
  readonly y: number;
  readonly wealth: number;
  readonly stacks: string;
}

export const dungeonCommand: Command = new Command("dungeon")
  .description("the demo dungeon on many seeds: wealth must rise, goods and money be conserved, and no one be stuck")
  .option("--seeds <n>", "how many, from 1", wholeNumber(1, 1000), 20)
  .option("--minutes <n>", "simulated, for each", wholeNumber(5, 600), 10)
  .action(async ({ seeds, minutes }: { seeds: number; minutes: number }) => {
    const [rows, faults]: [Row[], string[]] = [[], []];
    for (let seed = 1; seed <= seeds; seed++) {
      progress(`seed ${seed} of ${seeds}`);
      const { simulation } = await openWorld(WORLD, { seed, workers: 0 });
      rows.push([
        `${seed}`,
        ...play(simulation, minutes, (fault) => faults.push(`seed ${seed}: ${fault}`)).map((value) => figure(value)),
      ]);
      simulation.close();
    }
    const head = [
      "seed",
      "wealth at start",
      "first half",
      "second half",
      "reds",
      "blues",
      "taken",
      "sold",
      "fights",
      "resumed",
      "deaths",
      "idle %",
    ];
    printTable(`${minutes} minutes in the dungeon`, head, rows);
    demand(faults.length === 0, faults.join("\n"));
  });

function dataOf<T>(simulation: Simulation, line: string): T {
  return simulation.execute(line).data as T;
}

function livingSoldiers(simulation: Simulation): Soldier[] {
  return Array.from(simulation.world.entities()).flatMap((entity) => {
    if (!TEAMS.includes(simulation.world.prototypes[entity])) return [];
    const { id, proto, x, y, health } = simulation.summarize(entity);
    if (!health) return [];
    const { wealth, subgoals } = dataOf<{ wealth: number; subgoals: { summary: string } }>(
      simulation,
      `inspect #${id}`,
    );
    return { id, proto, x, y, wealth, stacks: subgoals.summary };
  });
}

function unbalanced(simulation: Simulation): string[] {
  const { money, rounds, goods } = dataOf<{ money: Account; rounds: Account; goods: Record<string, Account> }>(
    simulation,
    "ledger",
  );
  return Object.entries({ money, rounds, ...goods }).flatMap(([name, { held, broughtIn, usedUp, lost }]) =>
    held === broughtIn - usedUp - lost ? [] : name,
  );
}

function play(simulation: Simulation, minutes: number, report: (fault: string) => void): number[] {
  const { world } = simulation;
  const counts = { taken: 0, sold: 0, fights: 0, resumed: 0, deaths: 0 };
  const anchors = new Map<number, { x: number; y: number; time: number }>();
  /** Those whose mission has a stack, and those whose mission a fight has covered. */
  const [busy, covered] = [new Set<unknown>(), new Set<unknown>()];
  world.events.listen((event: WorldEvent) => {
    const { type, entity, goal, state } = event;
    if (DEEDS.includes(type)) anchors.delete(entity ?? 0);
    if (type === "error") report(`${event.task} threw: ${event.message}`);
    counts.taken += +(type === "pickedUp");
    counts.sold += +(type === "traded" && Number(event.amount) > 0);
    counts.deaths += +(type === "died" && TEAMS.includes(world.prototypes[world.withId(entity ?? 0)]));
    counts.fights += +(goal === "Survive" && state === "requested");
    if (goal === "Survive" && state === "requested" && busy.has(entity)) covered.add(entity);
    if (goal !== "IncreaseWealth") return;
    if (type === "stack") busy.add(entity);
    if (type === "task") counts.resumed += +covered.delete(entity);
    if (type === "goal") for (const set of [busy, covered]) set.delete(entity);
  });
  const samples: Soldier[][] = [livingSoldiers(simulation)];
  while (samples.length <= minutes * 60) {
    for (let tick = 0; tick < world.tickRate; tick++) simulation.step();
    samples.push(livingSoldiers(simulation));
    for (const { id, x, y, stacks } of samples[samples.length - 1]) {
      const anchor = anchors.get(id);
      const isStuck = anchor && world.time - anchor.time >= STUCK_SECONDS;
      if (isStuck) report(`#${id} is stuck at (${x}, ${y}) at ${figure(world.time)} s, with ${stacks}`);
      if (!anchor || isStuck || stacks === "" || Math.hypot(x - anchor.x, y - anchor.y) > STUCK_METRES)
        anchors.set(id, { x, y, time: world.time });
    }
  }
  const wealthOf = (soldiers: readonly Soldier[]): number => sum(soldiers.map(({ wealth }) => wealth));
  // Means, since a death takes a fortune off the books until someone loots it.
  const meanWealth = (from: number, to: number, team?: string): number =>
    mean(samples.slice(from, to).map((sample) => wealthOf(sample.filter(({ proto }) => !team || proto === team))));
  const [middle, last] = [samples.length >> 1, samples.length];
  const [start, early, late] = [wealthOf(samples[0]), meanWealth(0, middle), meanWealth(middle, last)];
  if (!(start < early && early < late)) report("wealth did not rise");
  for (const name of unbalanced(simulation)) report(`${name} was not conserved`);
  for (const [name, count] of Object.entries(counts)) if (count === 0 && name !== "deaths") report(`none ${name}`);
  const all = samples.flat();
  const idle = (100 * all.filter(({ stacks }) => stacks === "").length) / all.length;
  return [start, early, late, ...TEAMS.map((team) => meanWealth(middle, last, team)), ...Object.values(counts), idle];
}
