import { Redis } from "ioredis";
import { describe, onTestFinished } from "vitest";
import { OLD_NODE } from "./soak/cluster/node-process.js";
import { hasRedis, NO_REDIS } from "./soak/cluster/redis-process.js";
import { Rig } from "./soak/cluster/rig.js";

if (!hasRedis() && process.env.POPULACE_NO_SKIPS) throw new Error(NO_REDIS);

export const ROOM = `grids: [{ id: room, tiles: "........\\n........" }]\nspawn: [{ proto: Wanderer, name: bob, at: [0.5, 0.5] }]`;
export const QUICK = { heartbeatSeconds: 0.5, reconnect: { longestSeconds: 0.5 } };

export async function started(files, nodes, args, redisSettings) {
  const rig = new Rig(files, args);
  onTestFinished(() => rig.close());
  await rig.start(nodes, redisSettings);
  return rig;
}

export function storeOf(rig) {
  const redis = new Redis(rig.redis.url);
  onTestFinished(() => redis.disconnect());
  return redis;
}

export const nodeOf = (rig, client) => rig.living.find(({ url }) => client.address.startsWith(`${url}/`));
export const next = (client, type) => new Promise((resolve) => client.on(type, resolve));

function describeUnless(excuse, title, tests) {
  if (excuse) console.warn(`skipped "${title}": ${excuse}`);
  describe.skipIf(excuse)(title, tests);
}

export const describeOnColyseus = (title, tests) => describeUnless(OLD_NODE, title, tests);
export const describeOnRedis = (title, tests) => describeUnless(OLD_NODE || (!hasRedis() && NO_REDIS), title, tests);

const get = ({ url }, path) => fetch(url.replace("ws:", "http:") + path);
export const metricsOf = async (node) => (await get(node, "/metrics")).text();

export async function healthOf(node, folder = "") {
  const response = await get(node, `${folder}/healthz`);
  return { code: response.status, ...(await response.json()) };
}
