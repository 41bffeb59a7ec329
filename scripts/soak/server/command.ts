import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@populace/client";
import { Command, InvalidArgumentError } from "commander";
import { wholeNumber } from "../../bench/harness/arguments.js";
import { progress } from "../../bench/harness/report.js";
import { demand } from "../../bench/harness/wrong-answer.js";
import { battle } from "../../bench/tick/scenes.js";
import { type Readings, ServerProcess, TOKENS } from "../server-process.js";
import { audit } from "./audit.js";
import { ACTS_A_SECOND, Crowd } from "./crowd.js";
import { judge, type Round } from "./verdict.js";

/** The clock is stopped this often, to compare the mirrors. */
const ROUND_SECONDS = 60;
const SAMPLE_MS = 1000;

interface Options {
  readonly minutes: number;
  readonly clients: number;
  readonly npcs: number;
}

function minutes(text: string): number {
  if (Number(text) >= 0.25 && Number(text) <= 10_000) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0.25 to 10000.");
}

export const serverCommand: Command = new Command("server")
  .description("holds many clients with views on a busy world, while some stall, drop and send malformed frames")
  .option("--minutes <n>", "of running", minutes, 5)
  .option("--clients <n>", "in all", wholeNumber(5, 5000), 200)
  .option("--npcs <n>", "in the world", wholeNumber(10, 100_000), 5000)
  .action(run);

async function run({ minutes, clients, npcs }: Options): Promise<void> {
  const scene = battle(npcs);
  const server = new ServerProcess(scene, clients);
  let crowd: Crowd | undefined;
  let admin: Client | undefined;
  try {
    await server.ready();
    admin = await Client.connect(server.url, { token: TOKENS.admin, view: [0, 0, 1, 1], reconnect: false });
    crowd = new Crowd(server.url, scene.side);
    await crowd.gather(clients);
    // The server's process figures count from their first reading.
    await server.read();
    const count = Math.ceil((minutes * 60) / ROUND_SECONDS);
    const rounds: Round[] = [];
    const samples: Readings[] = [];
    while (rounds.length < count) {
      progress(`round ${rounds.length + 1} of ${count}`);
      rounds.push(await runRound((minutes * 60) / count, server, admin, crowd, samples));
      demand(crowd.mishaps.length === 0, crowd.mishaps[0]);
    }
    const status = await server.stop("SIGTERM");
    demand(server.errors.length === 0, `the server logged: ${server.errors[0]}`);
    demand(status === 0, `the server ended with the status ${status}`);
    judge(`${clients} clients and ${npcs} NPCs for ${minutes} min`, rounds, samples, crowd);
  } finally {
    admin?.close();
    crowd?.close();
    await server.stop("SIGKILL");
  }
}

async function runRound(
  length: number,
  server: ServerProcess,
  admin: Client,
  crowd: Crowd,
  samples: Readings[],
): Promise<Round> {
  const from = Number((await admin.command("resume")).data.tick);
  const start = performance.now();
  const acting = setInterval(() => crowd.act(), 1000 / ACTS_A_SECOND);
  try {
    while (performance.now() - start < length * 1000) {
      await sleep(SAMPLE_MS);
      samples.push(await server.read());
    }
  } finally {
    clearInterval(acting);
  }
  const tick = Number((await admin.command("pause")).data.tick);
  const seconds = (performance.now() - start) / 1000;
  crowd.endStalls();
  return { seconds, ticks: tick - from, compared: await audit(admin, crowd.members, tick) };
}
