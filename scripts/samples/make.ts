// Makes this version's samples from the world in their folder, unless it has them already.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { finish } from "@populace/content";
import { Rewinder } from "@populace/simulation";
import { openWorld, POPULACE_VERSION, record, type Simulation, saveWorld } from "@populace/toolkit";
import { CONVERSATIONS, SAVE, settingOf } from "./conversations.ts";
import { prepareFolder, RECORDING } from "./folder.ts";
import { converse, type Message, writeTranscript } from "./transcript.ts";

const TICKS_SEARCHED = 300;
const TICKS_RECORDED = 120;
const MAX_ENTRIES_OF_A_REPLY = 3;

/** These fill the sections that only a host, a crossing or a fresh change to the map does. */
function stir(simulation: Simulation, migrant: string): void {
  simulation.update({
    owns: { damage: "host" },
    entities: [{ id: 7, proto: "Dummy", mirror: true, x: 39.5, y: 11.5 }],
  });
  const lines = [
    `immigrate 40.5 9.5 '${migrant}' cellar`,
    "goto pat 33.5 9.5",
    "tile 14 11 #",
    "spawn Soldier 18.5 6.5",
  ];
  for (const line of lines) obey(simulation, line);
}

function obey(simulation: Simulation, line: string): Readonly<Record<string, unknown>> {
  const { ok, text, data } = simulation.execute(line);
  if (!ok) throw new Error(`${line}: ${text}`);
  return data;
}

function run(simulation: Simulation, ticks: number): Simulation {
  for (let tick = 0; tick < ticks; tick++) simulation.step();
  return simulation;
}

const worldAt = async (tick: number): Promise<Simulation> =>
  run((await openWorld("world.yml", { workers: 0 })).simulation, tick);

function sectionsOf(simulation: Simulation): string[] {
  const { sections, unhashed } = simulation.snapshot().state;
  return Object.keys({ ...sections, ...unhashed });
}

/** Many sections are there for only a few ticks. Gives the two ticks that hold the most between them. */
async function fullestTicks(): Promise<[number, number]> {
  const simulation = await worldAt(0);
  const held = Array.from({ length: TICKS_SEARCHED }, () => sectionsOf(run(simulation, 1)));
  const best = (others: readonly string[]): number => {
    const counts = held.map((sections) => new Set([...others, ...sections]).size);
    return counts.indexOf(Math.max(...counts));
  };
  const first = best([]);
  return [first + 1, best(held[first]) + 1];
}

/** It has an entry of every kind. */
async function makeRecording(simulation: Simulation): Promise<void> {
  const end = await record(simulation, RECORDING, (message) => {
    throw new Error(message);
  });
  const rewinder = new Rewinder(simulation, 2 ** 26);
  obey(simulation, "spawn Xeno 8.5 14.5");
  run(simulation, TICKS_RECORDED / 2 + simulation.world.tickRate);
  finish(rewinder.steps(1));
  simulation.update({ entities: [{ id: 8, proto: "Player", mirror: true, x: 10.5, y: 13.5 }] });
  obey(simulation, "reload");
  run(simulation, TICKS_RECORDED / 2);
  end();
}

/** Leaves out the figures of a reply that go by the names of inner parts, and the later entries of its lists. */
function trimmed(message: Message): Message {
  if (message.type !== "reply") return message;
  const trim = (key: string, value: unknown): unknown =>
    key.endsWith("Ms") && typeof value === "object"
      ? {}
      : Array.isArray(value)
        ? value.slice(0, MAX_ENTRIES_OF_A_REPLY)
        : value;
  return {
    ...message,
    text: String(message.text).split("\n")[0],
    data: JSON.parse(JSON.stringify(message.data, trim)),
  };
}

const samples = fileURLToPath(new URL("../../packages/toolkit/samples", import.meta.url));
// Paths go into saves, so they must be relative.
process.chdir(prepareFolder(samples, POPULACE_VERSION));

const migrant = JSON.stringify(obey(await worldAt(90), "emigrate pilgrim").migrant);
writeFileSync("migrant.json", `${migrant}\n`);

const [saved, recorded] = await Promise.all((await fullestTicks()).map(worldAt));
stir(saved, migrant);
await saveWorld(saved, SAVE);
const held = new Set([...sectionsOf(saved), ...sectionsOf(recorded)]);
await makeRecording(recorded);

for (const [name, messages] of Object.entries(CONVERSATIONS)) {
  const { simulation, encoding } = await settingOf(".", name);
  const exchanges = await converse(simulation, encoding, messages);
  writeFileSync(name, writeTranscript(exchanges.map(({ said, heard }) => ({ said, heard: heard.map(trimmed) }))));
}

const stores = saved.world.stores.all as readonly { savedAs?: string }[];
const missing = stores.flatMap(({ savedAs }) => (savedAs && !held.has(savedAs) ? savedAs : []));
console.log(`The samples of ${POPULACE_VERSION} hold ${held.size} sections, and lack ${missing.join(", ") || "none"}.`);
