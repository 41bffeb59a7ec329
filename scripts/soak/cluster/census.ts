import { gunzipSync } from "node:zlib";
import type { Client } from "@populace/client";
import { unpackSave } from "@populace/simulation";
import type { Redis } from "ioredis";
import { demand } from "../../bench/harness/wrong-answer.js";
import { until } from "./patience.js";
import type { Ring } from "./ring.js";

/** The first of a few that are missing, or there more than once. */
function faultsIn(names: readonly (string | null)[], { couriers }: Ring): string[] {
  const counts = new Map<string | null, number>([...couriers.keys()].map((name) => [name, 0]));
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const isWrong = ([name, count]: [string | null, number]): boolean => count !== 1 || !couriers.has(name ?? "");
  return [...counts]
    .filter(isWrong)
    .map(([name, count]) => `${name} ${count} times`)
    .slice(0, 5);
}

/**
 * Reads all that Redis holds in one transaction. Were every node to die at that instant, this is what would be left, so
 * it must have each courier once. Gives how many are between worlds.
 */
export async function auditStore(redis: Redis, ring: Ring): Promise<number> {
  const reads = redis.multi();
  for (const world of ring.worlds)
    reads.hgetBuffer(`populace:1:world:${world}`, "save").hvals(`populace:1:inbox:${world}`);
  const results = ((await reads.exec()) ?? []).map(([, result]) => result);
  const saved = ring.worlds.flatMap((world, index) => {
    const { name, proto } = unpackSave(world, results[2 * index] as Buffer, gunzipSync).state.entities;
    return name.filter((_, at) => proto[at] === "Courier");
  });
  const passing = ring.worlds.flatMap((_, index) =>
    (results[2 * index + 1] as string[]).map((text) => JSON.parse(text).migrant.name),
  );
  const faults = faultsIn([...saved, ...passing], ring);
  demand(faults.length === 0, `Redis holds ${faults.join(", ")}`);
  return passing.length;
}

/** Stops every world, lets those on their way arrive, and asks after each courier. `clients` are admins, one to a world. */
export async function takeCensus(clients: readonly Client[], ring: Ring): Promise<void> {
  const ask = async (client: Client, line: string): Promise<Readonly<Record<string, unknown>>> =>
    (await until(`an answer to ${line}`, () => client.command(line).catch(() => undefined))).data;
  const present = (client: Client): (string | null)[] =>
    [...client.mirror.entities.values()].flatMap(({ proto, name }) => (proto === "Courier" ? [name ?? null] : []));
  await Promise.all(clients.map((client) => ask(client, "pause")));
  const isWhole = (): boolean => faultsIn(clients.flatMap(present), ring).length === 0;
  await until("every courier to be seen once", isWhole, 20).catch(() => undefined);
  demand(isWhole(), `the clients see ${faultsIn(clients.flatMap(present), ring).join(", ")}`);
  await Promise.all(
    clients.map(async (client) => {
      for (const name of present(client)) {
        const { health, inventory, blackboard } = (await ask(client, `inspect ${name}`)) as {
          health: number;
          inventory: string[];
          blackboard: { Seal: number };
        };
        const [found, marks] = [
          { health, jewels: inventory.length, seal: blackboard.Seal },
          ring.couriers.get(name ?? ""),
        ];
        demand(
          JSON.stringify(found) === JSON.stringify(marks),
          `${name} has ${JSON.stringify(found)}, not ${JSON.stringify(marks)}`,
        );
      }
    }),
  );
  demand(isWhole(), `the clients came to see ${faultsIn(clients.flatMap(present), ring).join(", ")}`);
}
