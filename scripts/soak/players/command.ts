import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type Area, Client } from "@populace/client";
import { Command } from "commander";
import { wholeNumber } from "../../bench/harness/arguments.js";
import { FloorPlan } from "../../bench/harness/floor-plan.js";
import { progress } from "../../bench/harness/report.js";
import { sum } from "../../bench/harness/statistics.js";
import { demand } from "../../bench/harness/wrong-answer.js";
import { battle } from "../../bench/tick/scenes.js";
import { ServerProcess, TOKENS } from "../server-process.js";
import { Findings } from "./audit.js";
import { ACTS_A_SECOND, Player } from "./player.js";
import { Sight } from "./sight.js";
import { judge, type Round } from "./verdict.js";

const WARM_UP_SECONDS = 5;
/** The clock is stopped this often, to compare the mirrors with the world. */
const ROUND_SECONDS = 15;
/** What a screen shows, around the body. */
const VIEW: Area = [-20, -15, 40, 30];
const GAME = fileURLToPath(new URL("./game.mjs", import.meta.url));
const MAGES = `
- { type: entity, id: RedMage, parent: RedFighter, components: [{ type: Mana }] }
- { type: entity, id: BlueMage, parent: BlueFighter, components: [{ type: Mana }] }
- { type: entity, id: Apprentice, parent: Recruit, components: [{ type: Mana }] }
`;

interface Options {
  readonly seconds: number;
  readonly players: number;
  readonly npcs: number;
  readonly views: boolean;
}

export const playersCommand: Command = new Command("players")
  .description("scripted players in a small game: the server must hold its rate, and tell each only what it may see")
  .option("--seconds <n>", "of measured running", wholeNumber(1, 600_000), 45)
  .option("--players <n>", "in all", wholeNumber(1, 5000), 200)
  .option("--npcs <n>", "in the world", wholeNumber(100, 100_000), 5000)
  .option("--no-views", "all are sent all that they can see, as by default one in ten is, and not a screenful")
  .action(run);

async function run({ seconds, players: count, npcs, views }: Options): Promise<void> {
  const scene = battle(npcs);
  const { Wanderer, RedFighter: RedMage, BlueFighter: BlueMage } = scene.cast;
  const game = { plugin: GAME, prototypes: MAGES, playerProto: "Apprentice" };
  const server = new ServerProcess({ ...scene, cast: { Wanderer, RedMage, BlueMage } }, count, game);
  const [sight, findings] = [new Sight(FloorPlan.pillared(scene.side)), new Findings()];
  const players: Player[] = [];
  let admin: Client | undefined;
  try {
    await server.ready();
    admin = await Client.connect(server.url, { token: TOKENS.admin, view: [0, 0, 1, 1], reconnect: false });
    for (let number = 0; number < count; number++)
      players.push(await Player.join(server.url, number, views && number % 10 > 0 ? VIEW : null, sight, findings));
    const rounds: Round[] = [];
    const total = Math.ceil(seconds / ROUND_SECONDS);
    for (let round = 0; round <= total; round++) {
      progress(round === 0 ? "warming up" : `round ${round} of ${total}`);
      const played = await play(round === 0 ? WARM_UP_SECONDS : seconds / total, server, admin, players, npcs);
      if (round > 0) rounds.push(played);
      else for (const player of players) player.roundTrips.length = 0;
      await compare(server.url, players);
      demand(
        findings.faults.length === 0,
        `${findings.faults.length} faults: ${findings.faults.slice(0, 5).join("\n")}`,
      );
    }
    const status = await server.stop("SIGTERM");
    demand(server.errors.length === 0, `the server logged: ${server.errors[0]}`);
    demand(status === 0, `the server ended with the status ${status}`);
    judge(`${count} players and ${npcs} NPCs for ${seconds} s`, rounds, players, findings);
  } finally {
    admin?.close();
    for (const { client } of players) client.close();
    await server.stop("SIGKILL");
  }
}

/** Of every process, so that a run that had to share the machine can be told from a slow one. */
function machineCpuSeconds(): number {
  return sum(cpus().map(({ times }) => times.user + times.nice + times.sys)) / 1000;
}

async function play(
  length: number,
  server: ServerProcess,
  admin: Client,
  players: readonly Player[],
  npcs: number,
): Promise<Round> {
  const updatesSoFar = (): number => sum(players.map(({ updates }) => updates)) / players.length;
  const before = await server.read();
  const from = Number((await admin.command("resume")).data.tick);
  const [start, updatesBefore, cpuBefore] = [performance.now(), updatesSoFar(), process.cpuUsage()];
  const machineBefore = machineCpuSeconds();
  const acts: Promise<unknown>[] = [];
  // Players take turns, so that their commands come spread out, as people's do.
  for (let turn = 0; performance.now() - start < length * 1000; await sleep(5)) {
    const due = ((performance.now() - start) / 1000) * ACTS_A_SECOND * players.length;
    for (; turn < due; turn++) acts.push(players[turn % players.length].act(npcs).catch(() => undefined));
  }
  const ticks = Number((await admin.command("pause")).data.tick) - from;
  const seconds = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(cpuBefore);
  const after = await server.read();
  await Promise.all(acts);
  return {
    seconds,
    ticks,
    updates: updatesSoFar() - updatesBefore,
    playersCpuSeconds: (user + system) / 1e6,
    machineCpuSeconds: machineCpuSeconds() - machineBefore,
    growthOf: (metric) => Number(after.get(metric)) - (before.get(metric) ?? 0),
  };
}

/** Holds each mirror to an admin's fresh snapshot, which owes nothing to any delta. */
async function compare(url: string, players: readonly Player[]): Promise<void> {
  const catchUp = (): Promise<unknown> => Promise.all(players.map(({ client }) => client.command("help zap")));
  // Once so that every player's commands have run, and again so that every player has heard of them.
  await catchUp();
  await catchUp();
  const admin = await Client.connect(url, { token: TOKENS.admin, reconnect: false });
  for (const { audit } of players) audit.compare(admin.mirror);
  admin.close();
}
