import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@populace/client";
import { Command } from "commander";
import { Redis } from "ioredis";
import { until } from "../../soak/cluster/patience.js";
import { Rig } from "../../soak/cluster/rig.js";
import { wholeNumber } from "../harness/arguments.js";
import { FloorPlan } from "../harness/floor-plan.js";
import { figure, printTable, printTargets, progress, target } from "../harness/report.js";
import { median, sum } from "../harness/statistics.js";
import { demand } from "../harness/wrong-answer.js";
import { battle } from "../tick/scenes.js";

const WARM_UP_TICKS = 150;

interface Options {
  readonly worlds: number;
  readonly npcs: number;
  readonly seconds: number;
  readonly rounds: number;
}

interface Showing {
  readonly npcTicks: number;
  readonly megabytes: number;
  readonly checkpointBytes: number;
  readonly mostUnsaved: number;
}

export const clusterCommand: Command = new Command("cluster")
  .description("NPC ticks a second on one node and on two, with more worlds than either can keep up with")
  .option("--worlds <n>", "an even number", wholeNumber(2, 100), 8)
  .option("--npcs <n>", "in each", wholeNumber(10, 50_000), 6000)
  .option("--seconds <n>", "timed, in each round", wholeNumber(5, 600), 20)
  .option("--rounds <n>", "of each contestant, in turn", wholeNumber(1, 20), 2)
  .action(run);

function filesOf({ worlds, npcs }: Options): Record<string, string> {
  const { side, cast } = battle(npcs);
  const spawn = Object.entries(cast).map(([proto, count]) => ({ proto, count, in: [0, 0, side, side] }));
  const list = Array.from({ length: worlds }, (_, seed) => ({ name: `w${seed}`, file: "battle.yml", seed }));
  return {
    "cluster.yml": JSON.stringify({ prototypes: ["cast.yml"], rebalance: false, worlds: list }),
    "cast.yml": readFileSync(new URL("../tick/cast.yml", import.meta.url), "utf8"),
    "battle.yml": JSON.stringify({ grids: [{ id: "field", tiles: FloorPlan.pillared(side).rows.join("\n") }], spawn }),
  };
}

/** Each world's ticks a second, by its own count. */
async function rateOf(client: Client, seconds: number): Promise<number> {
  const read = async (): Promise<number[]> => [(await client.command("stats")).data.tick as number, performance.now()];
  const [firstTick, start] = await read();
  await sleep(seconds * 1000);
  const [lastTick, end] = await read();
  return (1000 * (lastTick - firstTick)) / (end - start);
}

async function measure(options: Options, nodes: number): Promise<Showing> {
  const rig = new Rig(filesOf(options));
  let redis: Redis | undefined;
  try {
    await rig.redis.start();
    redis = new Redis(rig.redis.url);
    // As if all had just been left by a dead node, so that none is placed before every node has joined.
    const keys = Array.from({ length: options.worlds }, (_, index) => `populace:1:world:w${index}`);
    for (const key of keys) await redis.hset(key, "expires", Number.MAX_SAFE_INTEGER);
    await Promise.all(Array.from({ length: nodes }, () => rig.addNode()));
    await redis.del(keys);
    await until("every world to open", () => rig.events("worldOpened").length >= options.worlds, 180);
    const view = { view: [0, 0, 1, 1], rate: 1 } as const;
    const clients = await Promise.all(keys.map((_, index) => rig.connect(`w${index}`, view)));
    await until("the warm-up", () => clients.every(({ mirror }) => mirror.tick > WARM_UP_TICKS), 300);
    const rates = await Promise.all(clients.map((client) => rateOf(client, options.seconds)));
    const rows = await rig.settled(clients[0]);
    demand(rig.events("worldOpened").length === options.worlds, "a world changed nodes under the load");
    demand(
      rig.living.every(({ url }) => rows.filter(({ node }) => node === url).length === options.worlds / nodes),
      "the nodes have unequal shares",
    );
    demand(
      rates.every((rate) => rate < 29),
      "a world kept up with the clock, so this is no measure of speed: add NPCs",
    );
    const pages = await Promise.all(
      rig.living.map(async ({ url }) => (await fetch(`${url.replace("ws", "http")}/metrics`)).text()),
    );
    return {
      npcTicks: sum(rates) * options.npcs,
      megabytes: sum(pages.map((page) => Number(/^process_resident_memory_bytes (\d+)/m.exec(page)?.[1]))) / 2 ** 20,
      checkpointBytes: await redis.hstrlen(keys[0], "save"),
      mostUnsaved: Math.max(...rows.map(({ unsaved }) => unsaved)),
    };
  } finally {
    redis?.disconnect();
    await rig.close();
  }
}

async function run(options: Options): Promise<void> {
  const contestants = [1, 2].map((nodes) => ({ nodes, showings: [] as Showing[] }));
  for (let round = 1; round <= options.rounds; round++) {
    for (const { nodes, showings } of contestants) {
      progress(`round ${round}, on ${nodes === 1 ? "one node" : "two nodes"}`);
      showings.push(await measure(options, nodes));
    }
  }
  const middle = (at: number, field: keyof Showing): number =>
    median(contestants[at].showings.map((showing) => showing[field]));
  printTable(
    `${options.worlds} worlds of ${figure(options.npcs)} NPCs in battle`,
    ["nodes", "NPC ticks a second", "MB in all", "checkpoint bytes an NPC", "most unsaved s"],
    contestants.map(({ nodes }, at) => [
      `${nodes}`,
      ...[
        middle(at, "npcTicks"),
        middle(at, "megabytes"),
        middle(at, "checkpointBytes") / options.npcs,
        middle(at, "mostUnsaved"),
      ].map((value) => figure(value)),
    ]),
  );
  printTargets([target("two nodes over one", middle(1, "npcTicks") / middle(0, "npcTicks"), "at least", 1.8, "×")]);
}
