import { Command, Option } from "commander";
import type * as Detour from "../crowd/detour.js";
import { FEWEST_AGENTS } from "../crowd/trip.js";
import { wholeNumber } from "../harness/arguments.js";
import { Contestant, dismissAll } from "../harness/contestant.js";
import { figure, printTable, printTargets, type Row, target } from "../harness/report.js";
import { interleave, Turn } from "../harness/rounds.js";
import { mean, median, percentile } from "../harness/statistics.js";
import { coreTargets } from "./cores.js";
import { awakeAlone, battle, furnished, furniture, SKIRMISHERS, skirmish, sleepers, wanderers } from "./scenes.js";
import { printShowings, Showing } from "./showing.js";
import type { Ending } from "./stage.js";

const PARTS = ["wanderers", "battle", "growth", "cores", "furnished", "furniture", "sleepers", "grunts"] as const;
type Part = (typeof PARTS)[number];

const DEFAULT_NPCS = 20_000;
const DEFAULT_WORKERS = 1;
const SECONDS_A_ROUND = 2;
const PEER_STEPS_A_ROUND = 6;
/** Memory counts as flat if it ends no more than this above where it stood after the first minute. */
const FLAT_PERCENT = 10;

interface Options {
  readonly npcs?: number;
  readonly workers?: number;
  readonly rounds: number;
  readonly minutes?: number;
  readonly only?: readonly Part[];
  readonly peer: boolean;
}

export const tickCommand: Command = new Command("tick")
  .description("the whole tick of thinking NPCs with a client attached, against DetourCrowd's bare step")
  .option(
    "--npcs <n>",
    `in the battle and the furnished level, in place of ${DEFAULT_NPCS}; leaves out the wanderers, the furniture, the sleepers and the grunts`,
    wholeNumber(FEWEST_AGENTS, 100_000),
  )
  .option("--workers <n>", "worker threads, in place of comparing 1 with 0", wholeNumber(0, 64))
  .option("--rounds <n>", `rounds of ${SECONDS_A_ROUND} simulated seconds`, wholeNumber(1, 1000), 10)
  .addOption(
    new Option("--only <parts...>", "growth includes the battle, and cores both it and the furnished level").choices(
      PARTS,
    ),
  )
  .addOption(
    new Option("--minutes <n>", "run the furnished level alone for so many simulated minutes, and show its memory")
      .argParser(wholeNumber(1, 1440))
      .conflicts(["only", "rounds"]),
  )
  .action(run);

async function run(options: Options): Promise<void> {
  const { npcs = DEFAULT_NPCS, workers = DEFAULT_WORKERS, rounds, minutes } = options;
  if (minutes !== undefined) return printTargets(await runLong(npcs, workers, minutes));
  const parts = new Set(options.only ?? PARTS);
  if (!options.only && options.npcs !== undefined)
    for (const part of ["wanderers", "furniture", "sleepers", "grunts"] as const) parts.delete(part);
  const hasFurnished = parts.delete("furnished") || (options.only?.includes("cores") ?? false);
  const hasFurniture = parts.delete("furniture");
  const hasSleepers = parts.delete("sleepers");
  const hasGrunts = parts.delete("grunts");
  if (!options.only && options.workers !== undefined) parts.delete("cores");
  const targets = parts.delete("wanderers") ? await runWanderers(workers, rounds) : [];
  if (parts.size > 0) targets.push(...(await runBattle(npcs, workers, parts, options)));
  if (hasFurnished) targets.push(...(await runFurnished(npcs, workers, rounds, parts.has("cores"))));
  if (hasFurniture) targets.push(...(await runFurniture(workers, rounds)));
  if (hasSleepers) targets.push(...(await runSleepers(workers, rounds)));
  if (hasGrunts) targets.push(...(await runGrunts(workers, rounds)));
  printTargets(targets);
}

function openFurnished(npcs: number, workers: number, secondsARound = SECONDS_A_ROUND): Promise<Showing> {
  return Showing.open(`${figure(npcs)} furnished`, furnished(npcs), workers, secondsARound);
}

async function runFurnished(npcs: number, workers: number, rounds: number, comparesCores: boolean): Promise<Row[]> {
  await dismissAll();
  const counts = [Math.round(npcs / 10), npcs];
  const showings: Showing[] = [];
  for (const count of counts) showings.push(await openFurnished(count, workers), await openBattle(count, workers));
  const twin = comparesCores ? await openFurnished(npcs, workers === 0 ? 1 : 0) : undefined;
  await interleave("furnished", rounds, [...showings, twin]);
  printShowings("A furnished level and the bare hall, with a client attached", twin ? [...showings, twin] : showings);
  const targets: Row[] = [];
  for (const [at, count] of counts.entries()) {
    const [rooms, hall] = showings.slice(2 * at);
    const title = `${figure(count)} furnished`;
    const ending = await rooms.stage.call("finish");
    await hall.stage.call("finish");
    targets.push(
      target(`${title}, p50 over the bare hall's`, rooms.p50 / hall.p50, "at most", 1.5, "×"),
      target(`${title}, p99 over p50`, rooms.p99 / rooms.p50, "under", 2, "×"),
      ...endingTargets(title, ending),
    );
    if (twin && count === npcs) targets.push(...(await coreTargets(title, rooms, twin, ending.hash)));
  }
  return [...targets, growthTarget("furnished", showings[2], showings[0])];
}

function growthTarget(title: string, full: Showing, tenth: Showing): Row {
  return target(`${title}, growth of p50 with ten times the NPCs`, full.p50 / tenth.p50, "at most", 12, "×");
}

async function runGrunts(workers: number, rounds: number): Promise<Row[]> {
  await dismissAll();
  const open = (kind: "Grunt" | "Fighter"): Promise<Showing> =>
    Showing.open(`${figure(SKIRMISHERS)} ${kind}s`, skirmish(kind), workers, SECONDS_A_ROUND);
  const [grunts, fighters] = [await open("Grunt"), await open("Fighter")];
  await interleave("grunts", rounds, [grunts, fighters]);
  for (const { stage } of [grunts, fighters]) await stage.call("finish");
  printShowings("Grunts, and HTN fighters on the same field, with a client attached", [grunts, fighters]);
  return [
    target(
      "a grunt's cost over an HTN fighter's, by mean tick",
      mean(grunts.tickMs) / mean(fighters.tickMs),
      "at most",
      3,
      "×",
    ),
  ];
}

async function runWanderers(workers: number, rounds: number): Promise<Row[]> {
  const title = `${figure(wanderers.cast.Wanderer)} Wanderers`;
  const showing = await Showing.open(title, wanderers, workers, SECONDS_A_ROUND);
  await interleave(title, rounds, [showing]);
  await showing.stage.call("finish");
  await dismissAll();
  printShowings(`Wanderers on a ${wanderers.side}×${wanderers.side} map`, [showing]);
  return [target(`${title}, p50`, showing.p50, "under", 5, " ms")];
}

async function runFurniture(workers: number, rounds: number): Promise<Row[]> {
  await dismissAll();
  const showing = await Showing.open("furniture", furniture, workers, SECONDS_A_ROUND);
  await interleave("furniture", rounds, [showing]);
  const { entities } = await showing.stage.call("finish");
  printShowings("A furnished level with no one in it, and a client attached", [showing]);
  return [target(`${figure(entities)} pieces of furniture, p50`, showing.p50, "at most", 0.2, " ms")];
}

async function runSleepers(workers: number, rounds: number): Promise<Row[]> {
  await dismissAll();
  const title = `${figure(sleepers.cast.Drowsy)} sleepers`;
  const showing = await Showing.open(title, sleepers, workers, SECONDS_A_ROUND);
  const count = await showing.stage.call("awake");
  const alone = await Showing.open(`${figure(count)} alone`, awakeAlone(count), workers, SECONDS_A_ROUND);
  await interleave(title, rounds, [showing, alone]);
  const awake = await showing.stage.call("awake");
  // The number awake drifts, and the other side's does not.
  const share = mean([count, awake]) / count;
  const { peakMb } = await showing.stage.call("finish");
  await alone.stage.call("finish");
  printShowings("Sleepers round four observers, and as many as are awake alone, with a client attached", [
    showing,
    alone,
  ]);
  return [
    target(`${title}, p50 over that of the awake alone`, showing.p50 / alone.p50 / share, "at most", 1.3, "×"),
    [`${title}, awake at the end`, figure(awake)],
    [`${title}, peak resident memory`, figure(peakMb, " MB")],
  ];
}

function openBattle(npcs: number, workers: number): Promise<Showing> {
  return Showing.open(`${figure(npcs)} NPCs`, battle(npcs), workers, SECONDS_A_ROUND);
}

async function runBattle(
  npcs: number,
  workers: number,
  parts: ReadonlySet<Part>,
  { rounds, peer }: Options,
): Promise<Row[]> {
  const full = await openBattle(npcs, workers);
  const twin = parts.has("cores") ? await openBattle(npcs, workers === 0 ? 1 : 0) : undefined;
  const tenth = parts.has("growth") ? await openBattle(Math.round(npcs / 10), workers) : undefined;
  const detour = peer
    ? await Contestant.enter<typeof Detour>("DetourCrowd", new URL("../crowd/detour.ts", import.meta.url), {
        agents: npcs,
      })
    : undefined;
  const peerTurn = detour && new Turn(() => detour.call("walk", PEER_STEPS_A_ROUND));
  await interleave("battle", rounds, [full, twin, tenth, peerTurn]);
  const ending = await full.stage.call("finish");
  await tenth?.stage.call("finish");
  printShowings(
    "Battle among pillars, with a client attached",
    [full, twin, tenth].filter((showing) => showing !== undefined),
  );

  const targets: Row[] = [];
  if (peerTurn) {
    const stepMs = median(peerTurn.results.flatMap(({ tickMs }) => tickMs));
    targets.push(
      target(`p99 against DetourCrowd's median step of ${figure(stepMs)} ms`, full.p99 / stepMs, "at most", 0.25, "×"),
    );
  }
  if (tenth) targets.push(growthTarget("bare hall", full, tenth));
  targets.push(...endingTargets("bare hall", ending));
  if (twin) targets.push(...(await coreTargets("bare hall", full, twin, ending.hash)));
  return targets;
}

async function runLong(npcs: number, workers: number, minutes: number): Promise<Row[]> {
  const showing = await openFurnished(npcs, workers, 60);
  await interleave("a minute a round", minutes, [showing]);
  const ending = await showing.stage.call("finish");
  printShowings("A furnished level, with a client attached", [showing]);
  printTable(
    "Minute by minute",
    ["minute", "resident MB", "heap MB", "p50 ms", "p99 ms", "moves/s", "hits/s"],
    showing.results.map(({ residentMb, heapMb, tickMs, activity }, index) =>
      [index + 1, residentMb, heapMb, median(tickMs), percentile(tickMs, 0.99), activity.moves, activity.hits].map(
        (value) => figure(value),
      ),
    ),
  );
  const resident = showing.results.map(({ residentMb }) => residentMb);
  const growth = 100 * (resident[minutes - 1] / resident[0] - 1);
  const flat =
    minutes > 1 ? [target("growth of memory after the first minute", growth, "at most", FLAT_PERCENT, "%")] : [];
  return [...endingTargets("furnished", ending), ...flat];
}

function endingTargets(title: string, { planWaitSeconds, pathWaitSeconds, peakMb }: Ending): Row[] {
  return [
    target(`${title}, longest wait for a plan`, planWaitSeconds, "at most", 1, " s"),
    target(`${title}, longest wait for a path`, pathWaitSeconds, "at most", 1, " s"),
    target(`${title}, peak resident memory`, peakMb, "under", 600, " MB"),
  ];
}
