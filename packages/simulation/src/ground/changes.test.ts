import { Rooms } from "@populace/navigation";
import { layoutOf } from "@populace/simulation";
import { expect, test } from "vitest";
import { examplesOf, manualPage } from "../../../../scripts/manual.fixture.js";
import { differences } from "../history/anatomy.fixture.js";
import { dice, rowsOf } from "../simulate.fixture.js";
import { FLIER, GROUNDS, overGround, SWIMMER, trodden } from "./ground.fixture.js";

const ground = (id, fields) => `- { type: entity, id: ${id}, components: [{ type: Ground, ${fields} }] }\n`;
const FORD = "A....xx....B / ............ / ............";
const crossing = (tile, options) => overGround(FORD.replaceAll("x", tile), { cast: { A: "Walker" }, ...options });
const layoutIn = (sim) => layoutOf(sim.simulation.origin.definition);

test.each([
  ["the tile command", (sim) => sim.run("tile 5 0 ^").run("tile 6 0 ^")],
  ["a host's tiles", (sim) => sim.simulation.update({ tiles: [5, 6].map((x) => ({ x, y: 0, tile: "^" })) })],
  [
    "an edit of the map",
    (sim) => sim.simulation.update({ layout: { before: layoutIn(sim), after: layoutIn(crossing("^")) } }),
  ],
])("a walker goes round lava that %s lays in its way", (_, lay) => {
  const sim = crossing(".").run("goto A @B").after(0.7);
  lay(sim);
  expect([trodden(sim, rowsOf(FORD), ["A"], 5), sim.outcomes("A"), sim.world.population]).toEqual([
    ".",
    ["arrived"],
    1,
  ]);
});

test("a host's new grid may bring a new kind of ground, and one that grows keeps what the run has laid", () => {
  const sim = overGround("A..", { cast: { A: "Walker" }, yaml: ground("Tar", "speed: 0.25") });
  expect(sim.simulation.update({ grids: [{ id: "main", tiles: "g..", legend: { g: "Tar" } }] })).toEqual([]);
  expect(sim.run("why A").reply.data.ground.on).toBe("Tar");
  const grown = overGround("A..", { cast: { A: "Walker" } }).run("tile 0 0 m");
  const layout = { before: layoutIn(grown), after: layoutIn(overGround(".....")) };
  expect(grown.simulation.update({ layout })).toEqual([]);
  expect(grown.run("why A").reply.data.ground.on).toBe("Mud");
});

test("a reload gives laid ground its new numbers, and a walker under way takes them in", () => {
  const sim = crossing("g", { legend: { g: "Grass" }, yaml: ground("Grass", "cost: 1") })
    .run("goto A @B")
    .after(0.3);
  sim.edit(ground("Grass", "cost: 20")).run("reload");
  expect([trodden(sim, rowsOf(FORD), ["A"], 5), sim.outcomes("A")]).toEqual([".", ["arrived"]]);
  sim.edit(ground("Grass", "cost: 1")).run("reload").run("goto A @A");
  expect(trodden(sim, rowsOf(FORD), ["A"], 5)).toBe(".x");
  expect(() => sim.edit(ground("Grass", "cost: 0.5")).run("reload")).toThrow(/test.yml:1:\d+.*cost/s);
  expect(sim.edit("").run("reload").reply.text).toContain('"Grass" is no longer a kind of ground');
});

test("a reload gives the living their prototype's new costs", () => {
  const wader = (costs) =>
    `- { type: entity, id: Wader, parent: Walker, components: [{ type: GroundCosts, costs: ${costs} }] }`;
  const sim = overGround("A^B", { cast: { A: "Wader" }, yaml: wader("{}") })
    .run("goto A @B")
    .after(1);
  sim.edit(wader("{ Lava: 3 }")).run("reload").run("goto A @B").after(1);
  expect(sim.outcomes("A")).toEqual(["unreachable", "arrived"]);
});

test("a door on mud is both", () => {
  const sim = overGround("#### / Ad.B / ####", { legend: { d: ["Mud", "Door"] }, cast: { A: "Walker" } }).run(
    "goto A @B",
  );
  sim.until(() => sim.entity("A").x > 1.5);
  expect([sim.events("opened").length, sim.run("why A").reply.data.ground.on]).toEqual([1, "Mud"]);
});

test("a Tiled map's tiles are ground by their property", () => {
  const tiles = [{ id: 0, properties: [{ name: "tile", type: "string", value: "=" }] }];
  const map = {
    ...{ type: "map", orientation: "orthogonal", width: 3, height: 1, tilewidth: 16, tileheight: 16 },
    tilesets: [{ firstgid: 1, name: "all", tilewidth: 16, tileheight: 16, tiles }],
    layers: [{ type: "tilelayer", name: "Floor", width: 3, height: 1, data: [0, 1, 0] }],
  };
  const grids = [{ id: "lake", origin: [0, 9], file: "lake.tmj", legend: GROUNDS }];
  const spawn = [{ proto: "Walker", name: "A", at: [0.5, 9.5] }];
  const sim = overGround(".", { files: { "lake.tmj": JSON.stringify(map) }, world: { grids, spawn } });
  sim.run("goto A 2.5 9.5").after(1).run("set A NavSwim true").run("goto A 2.5 9.5").after(2);
  expect(sim.outcomes("A")).toEqual(["unreachable", "arrived"]);
});

test("no cover is found on lava, and rooms follow a reload", () => {
  const options = { legend: { g: "Grass" }, yaml: ground("Grass", "cost: 1") };
  const sim = overGround("....... / ..g_... / .......", options);
  const spots = () =>
    sim.world
      .use(Rooms)
      .all()
      .flatMap((room) => sim.world.use(Rooms).coverIn(room))
      .map(({ x, y }) => `${x} ${y}`);
  expect(spots()).toContain("2.5 1.5");
  sim.edit(ground("Grass", "damage: 5")).run("reload");
  expect(spots().sort()).toEqual(["3.5 0.5", "3.5 2.5", "4.5 1.5"]);
});

test("one who runs from a grenade picks no refuge on lava", () => {
  const yaml =
    "- { type: entity, id: Thrower, parent: Walker, components: [{ type: Inventory, items: [HandGrenade] }] }";
  const rows = rowsOf("^^^^^^^^^^^^^^^^^^^^ / ^^^^^^^^.A.........T / ^^^^^^^^^^^^^^^^^^^^");
  const sim = overGround(rows.join("/"), { cast: { A: "Crew", T: "Thrower" }, yaml }).run(
    "toss T HandGrenade 10.5 1.5",
  );
  expect(trodden(sim, rows, ["A"], 5)).toBe(".");
  expect([sim.events("evaded", "A")[0].from, sim.entity("A").health]).toEqual(["grenade", 100]);
});

test.each([0, 1, 2])("a mixed crowd keeps off what each should, arrives, and survives a save: level %i", (seed) => {
  const random = dice(seed);
  const tiles = Array.from({ length: 24 }, () => Array(30).fill("."));
  for (let patch = 0; patch < 14; patch++) {
    const [x, y, tile] = [3 + random.below(20), random.below(21), random.pick([..."mm=^~"])];
    for (const row of tiles.slice(y, y + 3)) row.fill(tile, x, x + 1 + random.below(4));
  }
  const rows = tiles.map((row) => row.join(""));
  const kinds = [{ proto: "Walker" }, SWIMMER, FLIER, { proto: "Imp" }, { proto: "Walker", radius: 0.7 }];
  const spawn = Array.from({ length: 30 }, (_, at) => ({ ...kinds[at % 5], name: `n${at}`, in: [0, 0, 3, 24] }));
  const sim = overGround(rows.join("/"), { yaml: examplesOf("ground")[2], world: { spawn } });
  for (const [at, { name }] of spawn.entries()) sim.run(`goto ${name} ${at % 2 ? 27.2 : 29} ${1 + 0.75 * at}`);
  const allowed = [".m", ".m=", ".m=^~", ".^", ".m"];
  const strays = () =>
    spawn.filter(({ name }, at) => !allowed[at % 5].includes(rows[sim.entity(name).y | 0][sim.entity(name).x | 0]));
  sim.after(3, () => expect(strays()).toEqual([]));
  const loaded = sim.savedAndLoaded();
  expect(differences(sim.simulation, loaded)).toEqual([]);
  sim.after(15, () => {
    loaded.step();
    expect(strays()).toEqual([]);
  });
  expect(loaded.hash()).toBe(sim.simulation.hash());
  expect(sim.outcomes()).toEqual(Array(30).fill("arrived"));
  expect(sim.events("damaged")).toEqual([]);
});

test("why says what the manual shows", () => {
  const sim = overGround("m=^", { world: { spawn: [{ proto: "Walker", name: "A", at: [0.5, 0.5] }] } });
  expect(sim.run("why A").reply.text).toContain(manualPage("ground").match(/```text\n(.*?)\n```/s)[1]);
});

test.each([
  [{ cast: { A: "Mud" } }, "Mud is a kind of ground, and no entity"],
  [{ legend: { x: ["Mud", "Lava"] } }, "this has both Mud and Lava"],
  [{ legend: { x: "Mudd" } }, 'did you mean "Mud"'],
  [{ legend: { x: "Tar" }, yaml: ground("Tar", "needs: dig") }, "swim"],
  [
    {
      legend: Object.fromEntries(Array.from({ length: 28 }, (_, at) => [String.fromCodePoint(0x3b1 + at), `G${at}`])),
      yaml: Array.from({ length: 28 }, (_, at) => ground(`G${at}`, "cost: 2")).join(""),
    },
    "at most 30 kinds of ground, and G27 would be one more",
  ],
])("a world with %j is refused", (options, message) => {
  expect(() => overGround("A.", options)).toThrow(message);
});

test("a misspelt kind in a prototype's costs gets a warning, and ground cannot be spawned", () => {
  const yaml = "- { type: entity, id: Imp, parent: Walker, components: [{ type: GroundCosts, costs: { Larva: 1 } }] }";
  const sim = overGround("A.", { yaml, cast: { A: "Imp" } });
  expect(sim.warnings).toMatchObject([{ message: expect.stringContaining('"Larva"'), hint: 'did you mean "Lava"?' }]);
  expect(() => sim.run("spawn Lava 1.5 0.5")).toThrow("Lava is a kind of ground");
});
