import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openSimulation, record } from "../../../packages/populace/dist/index.js";
import { folderOf, populace } from "./populace.fixture.js";

const HALL = { grids: [{ id: "hall", tiles: "............\n............" }] };
const at = (x) => ({ x, y: 0.5 });
const NPC = `
- { type: entity, id: Npc, parent: Walker, components: [{ type: HTN, rootTask: Root }] }
- { type: htnCompound, id: Root, branches: [{ tasks: [!type:HTNPrimitiveTask { operator: !type:WaveOperator { times: 2 } }] }] }`;
const PLUGIN = `
import { defineCommand, defineOperator, field } from "populace";
export const wave = defineOperator({ name: "WaveOperator", fields: { times: field.number() }, start: ({ times }, npc) => npc.emit("waved", { times }) });
export default [defineCommand({ name: "smite", fields: { who: field.entity() }, run: ({ who }, simulation) => simulation.damage(who, 30) })];`;
const WORLD = `prototypes: [npc.yml]
grids: [{ tiles: "......" }]
spawn: [{ proto: Npc, name: ann, at: [0.5, 0.5] }]
script: [{ time: 0.5, run: smite ann }]
expect: [{ within: 1, entity: ann, event: waved }, { within: 1, entity: ann, health: 70 }]`;

test("the program's commands load a plugin", async () => {
  const cwd = folderOf({
    "game.mjs": PLUGIN,
    "world.yml": WORLD,
    "npc.yml": NPC,
    "empty.mjs": "",
    "broken.mjs": "export {",
  });
  const withPlugin = (line, file = "game.mjs") => populace([...line.split(" "), "--plugin", file], { cwd });
  expect((await populace(["check", "world.yml"], { cwd })).stderr).toContain('unknown operator "WaveOperator"');
  const lines = ["check world.yml", "test world.yml", "run world.yml --seconds 1 --record a.rec", "schema tags"];
  const results = await Promise.all(lines.map((line) => withPlugin(line)));
  expect([...results, await withPlugin("replay a.rec")].map(({ status }) => status)).toEqual([0, 0, 0, 0, 0]);
  expect(results[3].stdout).toContain("WaveOperator");
  for (const [file, cause] of [
    ["absent.mjs", "no plugin file"],
    ["empty.mjs", "exports nothing"],
    ["broken.mjs", "SyntaxError"],
  ])
    expect(await withPlugin("check world.yml", file)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
});

const TYPED = {
  "game.ts": `import { defineCommand, field, type Controls } from "populace";
    import { Damage } from "./rules/damage.js";
    export { wave } from "./rules/wave.ts";
    export default [defineCommand({ name: "smite", fields: { who: field.entity() }, run: ({ who }, game: Controls) => game.damage(who, Damage.Smite) })];`,
  "rules/damage.ts": "export enum Damage { Smite = 30 }",
  "rules/wave.ts": 'export { wave } from "./plain.mjs";',
  "rules/plain.mjs": PLUGIN,
  "world.yml": WORLD,
  "npc.yml": NPC,
};

test.each(["module", "commonjs"])("a plugin may be TypeScript, in a project of type %s", async (type) => {
  const cwd = folderOf({ ...TYPED, "package.json": JSON.stringify({ type }) });
  const withPlugin = (line) => populace([...line.split(" "), "--plugin", "game.ts"], { cwd });
  expect(await withPlugin("test world.yml")).toMatchObject({ status: 0 });
  expect((await withPlugin("run world.yml --seconds 0 --trace rules/damage.ts")).stderr).toContain("would overwrite");
});

test.each([
  ["type A = 1;\n\nexport const a: = 1;", /Unexpected token\s+\S*rules\.ts:3:/],
  ["enum A {\n  B,\n}\ninterface C {}\nthrow new Error('no mana');", /no mana\s+at \S*rules\.ts:5:\d+\n$/],
  ["import './absent.js';", /Cannot find module '\.\/absent\.js'.*rules\.ts/s],
])("an error in a TypeScript plugin names its place: %j", async (text, message) => {
  const cwd = folderOf({ "game.ts": 'import "./rules.js";', "rules.ts": text });
  const result = await populace(["schema", "--plugin", "game.ts"], { cwd });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test("an embedded run is recorded, and replays without the game; its save opens in the program", async () => {
  const cwd = folderOf({ "world.yml": JSON.stringify(HALL) });
  const simulation = await openSimulation(join(cwd, "world.yml"), { owns: { damage: true } });
  const end = await record(simulation, join(cwd, "a.rec"));
  simulation.on("hit", ({ entity, amount, by }) => simulation.damage(entity, amount / 4, by));
  simulation.spawn("Xeno", at(1));
  simulation.spawn("Player", at(6), { id: 1, mirror: true });
  for (let tick = 0; tick < 120; tick++) {
    simulation.step();
    simulation.change(1, { position: at(6 + tick / 40) });
  }
  end();
  writeFileSync(join(cwd, "a.save"), simulation.save());
  expect(simulation.entity(1).health).toBeLessThan(100);
  for (const line of ["replay a.rec --json", "run a.save --seconds 0 --json"])
    expect(JSON.parse((await populace(line.split(" "), { cwd })).stdout).hash).toBe(simulation.hash());
});
