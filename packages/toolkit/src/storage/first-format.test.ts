import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { openRecording, openWorld, saveWorld } from "@populace/toolkit";
import { pack, unpack } from "msgpackr";
import { expect, onTestFinished, test } from "vitest";

const SAMPLES = fileURLToPath(new URL("../../samples/0.1.0/", import.meta.url));
const HEAD = "populace save 1\n";

/** 0.1.0 loaded all of this, with warnings. Each `_` is a no-break space. */
const SLOPPY = `- type: entity
__id:_Café’s
  parent: Walker
  components:
    - { type: Blackboard, values: { Mood: 1 } }
    - { type: Helth, max: 5 }
    - { type: Body, sped: 1 }
    - { type: NpcFactionMember, factions: [Xneo] }
- { type: htnCompond, id: Lost, branches: [] }
- type: htnCompound
  id: Rest
  branches: [{ precondtions: [], tasks: [!type:HTNPrimitiveTask { operator: !type:PuaseOperator {} }] }]
`.replaceAll("_", "\u00a0");

function scratch(name) {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, name);
}

/** The sample save, as it would be with one more prototype file. */
function saveWith(bytes) {
  const save = unpack(gunzipSync(readFileSync(join(SAMPLES, "world.save")).subarray(HEAD.length)));
  save.sources.user.push({ path: "sloppy.yml", bytes });
  const file = scratch("old.save");
  writeFileSync(file, Buffer.concat([Buffer.from(HEAD), gzipSync(pack(save))]));
  return file;
}

function expectOldReading({ content }) {
  const fieldsOf = (name) => content.entity("Café’s").components.find((each) => each.definition.name === name).fields;
  expect(fieldsOf("Blackboard").values.map(({ key }) => content.keys.name(key))).toEqual(["Mood"]);
}

test.each([
  ["UTF-8", Buffer.from(SLOPPY)],
  ["joined files with marks", Buffer.from(SLOPPY.replace(/^-/gm, "\ufeff-"))],
  ["Windows-1252", Buffer.from(SLOPPY.replace("’", "\x92").replaceAll("\n", "\r\n"), "latin1")],
  ["damaged UTF-8", Buffer.concat([Buffer.from("# \xff\n", "latin1"), Buffer.from(SLOPPY)])],
  ["UTF-16 without a mark", Buffer.from(SLOPPY, "utf16le").swap16()],
  ["UTF-32", Buffer.from(Uint32Array.from(SLOPPY, (each) => each.codePointAt(0)).buffer)],
])("a save of 0.1.0 opens with typos in %s, which is read as it was then", async (_, bytes) => {
  expectOldReading((await openWorld(saveWith(bytes), { workers: 0 })).simulation);
});

test("so does a later save of that world, but new files on top get today's rules", async () => {
  const [later, edits] = [scratch("later.save"), scratch("edits.yml")];
  await saveWorld((await openWorld(saveWith(Buffer.from(SLOPPY)), { workers: 0 })).simulation, later);
  expectOldReading((await openWorld(later, { workers: 0 })).simulation);
  writeFileSync(edits, "- { type: htnCompond, id: New, branches: [] }");
  await expect(openWorld(later, { workers: 0, prototypes: [edits] })).rejects.toThrow(/edits.yml:1:11 error: unknown/);
});

test("a recording of 0.1.0 plays a reload that brought such a file", async () => {
  const sloppy = { path: "sloppy.yml", bytes: Buffer.from(SLOPPY, "utf16le").toString("base64") };
  const file = scratch("old.rec");
  const recorded = readFileSync(join(SAMPLES, "world.rec"), "utf8");
  writeFileSync(file, recorded.replace('"reload":[', `"reload":[${JSON.stringify(sloppy)},`));
  const { simulation, replay } = await openRecording(file, { workers: 0 });
  while (!replay.isOver) replay.step();
  expectOldReading(simulation);
});

test("a name that 0.1.0 left to the game keeps its stand-in, or stays a marker, where its fields are not ours", async () => {
  const yaml = `- { type: standIn, id: PlaySoundOperator }
- type: htnCompound
  id: Ring
  branches: [{ tasks: [!type:HTNPrimitiveTask { operator: !type:PlaySoundOperator { clip: bell } }] }]
- { type: entity, id: Bell, components: [{ type: Activities }, { type: HTN, rootTask: Ring }] }
`;
  const { simulation } = await openWorld(saveWith(Buffer.from(yaml)), { workers: 0 });
  const events = [];
  simulation.world.events.listen(({ type }) => events.push(type));
  expect(simulation.execute("spawn Bell 1.5 1.5").ok).toBe(true);
  for (let tick = 0; tick < 30; tick++) simulation.step();
  expect(events).toContain("standIn");
});

test("a grenade, a bomb, a decoy and a jewel that 0.1.0 saved in the air come down where and when they did there", async () => {
  const file = fileURLToPath(new URL("./missiles-0.1.0.save", import.meta.url));
  const { simulation } = await openWorld(file, { workers: 0 });
  const events = [];
  simulation.world.events.listen((event) => events.push(event));
  const run = (ticks) => Array.from({ length: ticks }, () => simulation.step());
  const inspect = (name) => simulation.execute(`inspect ${name}`).data;
  run(25);
  expect(inspect("jewel")).toMatchObject({ x: expect.closeTo(11.2), y: expect.closeTo(4.9) });
  expect(inspect("ear").conditions).toContain("HearSound");
  run(100);
  expect(events.filter(({ type }) => ["landed", "exploded", "damaged"].includes(type))).toMatchObject([
    { tick: 28, type: "landed", name: "rattle" },
    { tick: 30, type: "landed", name: "jewel" },
    { tick: 63, type: "exploded", x: 10.5, y: 0.5, radius: 4, by: 1 },
    { tick: 63, type: "damaged", amount: 45 },
    { tick: 106, type: "exploded", x: 14.5, y: 6.5, radius: 7.8, by: 10 },
    { tick: 106, type: "damaged", amount: expect.closeTo(87.18) },
  ]);
});

// A hall and a turned pod, with a portal. Ann is going round a statue, Bob has just asked for a path to the pod, Homer is on
// his way to the point under his key `Home`, and Phoenix lies dead.
test("the goals, requests, blocking bodies and spawn points of a 0.1.0 save get their grids, and all goes on as it did there", async () => {
  const file = fileURLToPath(new URL("./places-0.1.0.save", import.meta.url));
  const { simulation } = await openWorld(file, { workers: 0 });
  const { sections, shared } = simulation.snapshot().state;
  expect([...sections.steering.goalSurface]).toEqual([1, 1, 1]);
  expect([...sections.origins.surface]).toEqual([1, 1, 0, 0, 1]);
  expect(sections.steering.blockingBodies[0]).toEqual([{ surface: 1, x: 29.5, y: 3.5, z: 0, radius: 0.45 }]);
  expect(sections.blackboards.values[0].value).toEqual([{ surface: 1, x: 26.5, y: 1.5, z: 0 }]);
  expect(shared.pathRequests).toMatchObject([{ from: { surface: 0, x: 0.5 }, to: { surface: 1, x: 27.5 } }]);

  const events = [];
  simulation.world.events.listen(
    ({ tick, type, name }) => events.push([tick, type, name]),
    ["spawned", "arrived", "crossedPortal"],
  );
  for (let tick = 0; tick < 100; tick++) simulation.step();
  expect(events).toEqual([
    [121, "spawned", "phoenix"],
    [136, "arrived", "homer"],
    [146, "crossedPortal", "bob"],
    [166, "arrived", "bob"],
    [171, "arrived", "ann"],
  ]);
});
