// `mutant.ts INDEX WORLD…` probes the worlds in turn with that mutation, until it finds the fault. It prints the finding as JSON.

import { register } from "node:module";
import { dirname } from "node:path";
import { MUTATIONS } from "./mutations.js";

const [index, ...worlds] = process.argv.slice(2);
const { fault, trick, npc } = MUTATIONS[Number(index)];
register("./mutation-hooks.ts", import.meta.url, { data: Number(index) });
const { probeWorld } = await import("@populace/toolkit");

for (const world of worlds) {
  const options = { seeds: 1, seconds: 15, out: dirname(world), npcs: [npc], tricks: [trick] };
  const finding = probeWorld(world, options).findings.find(({ kind, scenario }) => kind === fault && scenario);
  if (!finding) continue;
  console.log(JSON.stringify({ ...finding, world }));
  break;
}
