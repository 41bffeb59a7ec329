import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@populace/client";
import { demand } from "../../bench/harness/wrong-answer.js";
import type { Entry, NodeProcess } from "./node-process.js";
import { until } from "./patience.js";
import type { Rig } from "./rig.js";

const MAX_SECONDS_AWAY = 10;
const OUTAGE_SECONDS = 7;

export interface Stage {
  readonly rig: Rig;
  /** By world. */
  readonly watchers: ReadonlyMap<string, Client>;
  readonly checkpointSeconds: number;
}

export interface Outcome {
  readonly worlds: number;
  /** Seconds until the last of them ran again, and until its client had it again. */
  readonly away?: number;
  readonly unseen?: number;
  /** The most seconds of a world's run that were lost. */
  readonly lost?: number;
}

type Fault = (stage: Stage, node: NodeProcess) => Promise<Outcome>;

/** Whether the node has lost the world, or handed it over, since it last opened it before that time. */
function hasLetGo(node: NodeProcess, world: string, before: number): boolean {
  const entries = node.log.filter((entry) => entry.world === world);
  const opening = entries.findLastIndex(({ event, at }) => event === "worldOpened" && at < before);
  return entries.slice(opening + 1).some(({ event }) => event === "worldLost" || event === "worldHandedOver");
}

/** A client stays connected for a moment after its world has been handed over, and is then left out. */
const watchersOn = ({ watchers }: Stage, node: NodeProcess): [string, Client][] =>
  [...watchers].filter(
    ([world, client]) =>
      client.connected && client.address.startsWith(`${node.url}/`) && !hasLetGo(node, world, Infinity),
  );

/** Does the deed, and waits for the node's worlds to run elsewhere, and for their clients to follow. */
async function displace(
  stage: Stage,
  node: NodeProcess,
  signal: NodeJS.Signals,
): Promise<Outcome & { openings: Entry[] }> {
  const own = watchersOn(stage, node);
  const since = performance.now();
  node.signal(signal);
  const others = stage.rig.nodes.filter((other) => other !== node);
  const moves = await Promise.all(
    own.map(async ([world, client]) => {
      let seen = client.mirror.tick;
      const stopCounting = client.on("delta", ({ tick }) => {
        if (client.address.startsWith(`${node.url}/`)) seen = tick;
      });
      const opening = await until(`${world} to resume`, () =>
        others.flatMap((other) => other.events("worldOpened", since)).find((entry) => entry.world === world),
      );
      await until(
        `the client of ${world} to follow`,
        () => client.connected && !client.address.startsWith(`${node.url}/`),
      );
      stopCounting();
      return {
        opening,
        unseen: performance.now() - since,
        lost: (seen - (opening.tick ?? 0)) / client.mirror.tickRate,
      };
    }),
  );
  const most = (values: number[]): number => Math.max(0, ...values);
  const [away, lost] = [
    most(moves.map(({ opening }) => opening.at - since)) / 1000,
    most(moves.map((move) => move.lost)),
  ];
  demand(away <= MAX_SECONDS_AWAY, `after ${signal}, a world was away for ${away.toFixed(1)} s`);
  demand(lost <= stage.checkpointSeconds, `after ${signal}, a world lost ${lost.toFixed(1)} s`);
  return {
    worlds: own.length,
    away,
    lost,
    unseen: most(moves.map(({ unseen }) => unseen)) / 1000,
    openings: moves.map(({ opening }) => opening),
  };
}

const kill: Fault = async (stage, node) => {
  const outcome = await displace(stage, node, "SIGKILL");
  await stage.rig.addNode();
  return outcome;
};

const freeze: Fault = async (stage, node) => {
  const outcome = await displace(stage, node, "SIGSTOP");
  const since = performance.now();
  node.signal("SIGCONT");
  // The freeze may have caught it handing a world over, and then it has no copy to drop.
  for (const { world = "" } of outcome.openings)
    await until(`the thawed node to drop ${world}`, () => hasLetGo(node, world, since), 5);
  return outcome;
};

const drain: Fault = async (stage, node) => {
  const outcome = await displace(stage, node, "SIGTERM");
  demand((await node.exited) === 0, "a node that was asked to stop did not end well");
  for (const { world, tick } of outcome.openings) {
    const last = node.events("worldHandedOver").findLast((entry) => entry.world === world)?.tick;
    demand(last === tick, `${world} was handed over at tick ${last}, and resumed at ${tick}`);
  }
  await stage.rig.addNode();
  return outcome;
};

/** For longer than a lease. */
const restartRedis: Fault = async ({ rig, watchers }) => {
  await rig.redis.kill();
  await sleep(OUTAGE_SECONDS * 500);
  // One that was between nodes waits for Redis.
  const running = [...watchers].filter(([, client]) => client.connected);
  const before = running.map(([, { mirror }]) => mirror.tick);
  await sleep(OUTAGE_SECONDS * 500);
  running.forEach(([world, { mirror }], index) => {
    demand(mirror.tick > before[index] + mirror.tickRate, `${world} stopped ticking while Redis was down`);
  });
  const since = performance.now();
  await rig.redis.start();
  await sleep(OUTAGE_SECONDS * 1000);
  demand(rig.events("worldLost", since).length === 0, "a world was taken from a living node when Redis came back");
  return { worlds: running.length };
};

export const FAULTS: Readonly<Record<string, Fault>> = { kill, freeze, drain, "restart Redis": restartRedis };
