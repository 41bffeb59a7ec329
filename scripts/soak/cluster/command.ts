import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@populace/client";
import { Command } from "commander";
import { Redis } from "ioredis";
import { wholeNumber } from "../../bench/harness/arguments.js";
import { figure, printTable, progress, type Row } from "../../bench/harness/report.js";
import { demand } from "../../bench/harness/wrong-answer.js";
import { auditStore, takeCensus } from "./census.js";
import { FAULTS, type Stage } from "./faults.js";
import { until } from "./patience.js";
import { Rig } from "./rig.js";
import { type Ring, ring } from "./ring.js";

const NODES = 3;
const CHECKPOINT_SECONDS = 2;
/** What the faults are bound to cause. */
const EXPECTED = new Set(["redisLost", "worldLost", "ticksDropped", "nodeSilent"]);
/** Colyseus prints this by itself when a node is slow to make a room, and then makes the room on the one that asked. */
const SLOW_NODE = "ipc_timeout: create room";

export const clusterCommand: Command = new Command("cluster")
  .description("kills, freezes and drains the nodes of a cluster, and restarts its Redis: every NPC must be there once")
  .option("--rounds <n>", "of all four faults", wholeNumber(1, 1000), 4)
  .option("--worlds <n>", "on three nodes", wholeNumber(6, 100), 12)
  .option("--npcs <n>", "in each at the start", wholeNumber(1, 200), 25)
  .action(async ({ rounds, worlds, npcs }: Record<string, number>) => {
    const cast = ring(worlds, npcs, CHECKPOINT_SECONDS);
    const rig = new Rig(cast.files);
    try {
      await rig.start(NODES);
      await torment(rig, cast, rounds);
    } catch (error) {
      const entries = rig.nodes.flatMap(({ log, url }) => log.map(({ at, msg }) => ({ at, text: `${url} ${msg}` })));
      for (const { at, text } of entries.sort((a, b) => a.at - b.at).slice(-60)) console.error(figure(at), text);
      throw error;
    } finally {
      await rig.close();
    }
  });

/** Colyseus gives each node and each room a channel. A deaf one would look like a slow one, which is passed over. */
async function allListen(redis: Redis, rooms: number): Promise<boolean> {
  const count = async (pattern: string): Promise<number> =>
    (await redis.pubsub("CHANNELS", `populace:1:${pattern}`)).length;
  return (await count("p:*")) === NODES && (await count("$*")) === rooms;
}

async function torment(rig: Rig, cast: Ring, rounds: number): Promise<void> {
  const options = { rate: 10, heartbeatSeconds: 1, timeoutSeconds: 10, reconnect: { longestSeconds: 1 } };
  await rig.settled(await rig.connect("", options));
  const clients: Client[] = await Promise.all(
    cast.worlds.map((world, index) => rig.connect(world, options, rig.living[index % NODES])),
  );
  const stage: Stage = {
    rig,
    watchers: new Map(cast.worlds.map((world, index) => [world, clients[index]])),
    checkpointSeconds: CHECKPOINT_SECONDS,
  };
  let crossings = 0;
  for (const client of clients) {
    client.on("event", ({ type }) => {
      crossings += +(type === "immigrated");
    });
  }
  const redis = new Redis(rig.redis.url, { maxRetriesPerRequest: null, retryStrategy: () => 100 }).on(
    "error",
    () => undefined,
  );
  const audits = { count: 0, inFlight: 0, isOn: true };
  const audit = async (): Promise<void> => {
    await sleep(1000);
    while (audits.isOn) {
      audits.inFlight += +((await auditStore(redis, cast)) > 0);
      audits.count++;
      await sleep(200);
    }
  };
  const rows: Row[] = [];
  const strike = async (): Promise<void> => {
    for (let round = 1; round <= rounds; round++) {
      for (const [name, fault] of Object.entries(FAULTS)) {
        progress(`round ${round} of ${rounds}: ${name}`);
        const before = crossings;
        await until("NPCs to cross", () => crossings > before + 10 && clients.every(({ connected }) => connected));
        const worlds = await rig.settled(clients[0]);
        await until("every node and room to listen", () => allListen(redis, worlds.length), 10);
        const countOn = (url: string): number => worlds.filter(({ node }) => node === url).length;
        const [busiest] = rig.living.sort((a, b) => countOn(b.url) - countOn(a.url));
        const { worlds: count, away, unseen, lost } = await fault(stage, busiest);
        rows.push([name, `${count}`, figure(away), figure(unseen), figure(lost)]);
      }
    }
    await takeCensus(clients, cast);
    audits.isOn = false;
  };
  try {
    await Promise.all([audit(), strike()]);
    await auditStore(redis, cast);
  } finally {
    audits.isOn = false;
    redis.disconnect();
    printTable(
      "Faults, with the worst of each in seconds",
      ["", "worlds", "away", "unseen by its client", "lost"],
      rows,
    );
  }
  const trouble = rig.nodes
    .flatMap(({ log }) => log)
    .find(({ level, event = "", msg }) => level !== "info" && !EXPECTED.has(event) && !msg.startsWith(SLOW_NODE));
  demand(!trouble, `a node said: ${trouble?.msg}`);
  console.log(
    `\nClients saw ${figure(crossings)} crossings, and at the end each of ${cast.couriers.size} NPCs once, with all that it had.`,
  );
  console.log(
    `Redis held each once in all ${figure(audits.count)} audits, ${figure(audits.inFlight)} of them with NPCs between worlds.`,
  );
}
