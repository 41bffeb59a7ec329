import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@populace/client";
import type { EntitySummary } from "@populace/toolkit";
import { demand } from "../../bench/harness/wrong-answer.js";
import type { Member } from "./crowd.js";

/** Half of the wire's step of 1/32 m, and a little for floating point. */
const ROUNDING_METRES = 1 / 64 + 1e-9;
const CATCH_UP_MS = 20_000;

/** The first way in which a client's mirror is not the listed world, if there is one. */
function discrepancy({ client, view }: Member, world: readonly EntitySummary[], tick: number): string | undefined {
  const { mirror } = client;
  if (!client.connected) return "is not connected";
  if (!mirror.paused || mirror.tick !== tick) return `is at tick ${mirror.tick}, not paused at ${tick}`;
  if (view !== undefined && String(view) !== String(mirror.view)) return `sees ${mirror.view}, not ${view}`;
  if (view === undefined && client.body !== null && !mirror.entities.has(client.body)) return "does not see its body";
  const [left, top, width, height] = mirror.view ?? [-1e9, -1e9, 2e9, 2e9];
  let matched = 0;
  for (const real of world) {
    const depth = Math.min(real.x - left, left + width - real.x, real.y - top, top + height - real.y);
    const seen = mirror.entities.get(real.id);
    if (!seen && depth > ROUNDING_METRES) return `lacks ${JSON.stringify(real)}`;
    if (!seen) continue;
    const isNear = Math.max(Math.abs(seen.x - real.x), Math.abs(seen.y - real.y), -depth) <= ROUNDING_METRES;
    const isSame = (["name", "proto", "health", "task"] as const).every((field) => seen[field] === real[field]);
    if (!isNear || !isSame) return `holds ${JSON.stringify(seen)} for ${JSON.stringify(real)}`;
    matched++;
  }
  return matched === mirror.entities.size ? undefined : `holds ${mirror.entities.size - matched} that do not exist`;
}

/** What a player's own `list` names, as the admin's has it. A player is told only its team's tasks. */
async function knownTo(client: Client, world: readonly EntitySummary[]): Promise<readonly EntitySummary[]> {
  if (client.role !== "player") return world;
  const reply = await client.command("list").catch(() => undefined);
  const tasks = new Map(((reply?.data.entities ?? []) as EntitySummary[]).map(({ id, task }) => [id, task]));
  return world.flatMap((real) => (tasks.has(real.id) ? { ...real, task: tasks.get(real.id) ?? null } : []));
}

/** Holds every mirror against `list`, which is made by other code than the deltas are. Gives the entities compared. */
export async function audit(admin: Client, members: readonly Member[], tick: number): Promise<number> {
  for (const until = performance.now() + CATCH_UP_MS; ; await sleep(250)) {
    // Listed anew each time, since a player's last command may come in after the pause.
    const world = (await admin.command("list")).data.entities as EntitySummary[];
    const faults: string[] = [];
    for (const member of members) {
      const fault = discrepancy(member, await knownTo(member.client, world), tick);
      if (fault) faults.push(`${member.label} ${fault}`);
    }
    if (faults.length === 0) return members.reduce((sum, { client }) => sum + client.mirror.entities.size, 0);
    demand(performance.now() < until, `${faults.length} mirrors are wrong at tick ${tick}: ${faults[0]}`);
  }
}
