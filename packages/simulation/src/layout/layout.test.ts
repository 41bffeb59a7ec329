import { Transforms } from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { layoutOf } from "@populace/simulation";
import { expect, test } from "vitest";
import { dice, simulate } from "../simulate.fixture.js";

const YAML = `
- { type: entity, id: Hoard, parent: Chest, components: [{ type: Inventory, items: [Jewel] }] }
- { type: entity, id: Crate, parent: Window, components: [{ type: Respawn, after: 1 }] }`;
const legend = { c: "Hoard", g: "Goblet", r: "Crate" };

const build = (picture, options) => simulate(picture, { yaml: YAML, legend, ...options });
const layoutIn = (sim) => layoutOf(sim.simulation.origin.definition);

/** A world whose `edit` gives it the layout of another picture. */
function editable(picture, options) {
  const sim = build(picture, options);
  let before = layoutIn(sim);
  sim.lay = (after) => {
    const problems = sim.simulation.update({ layout: { before, after } });
    if (problems.length === 0) before = after;
    return problems;
  };
  sim.edit = (next, nextOptions) => {
    expect(sim.lay(layoutIn(build(next, nextOptions)))).toEqual([]);
    return sim;
  };
  return sim;
}

/** Those on the map, as "Door 1.5 0.5". */
function things({ simulation, world }, isWanted = () => true) {
  return Array.from(world.use(Transforms).members())
    .filter(isWanted)
    .map((entity) => simulation.summarize(entity))
    .map(({ proto, x, y }) => `${proto} ${x} ${y}`)
    .sort();
}

const idsOf = ({ world }, proto) =>
  Array.from(world.entities()).flatMap((entity) => (world.prototypes[entity] === proto ? world.serial[entity] : []));

test("a walker goes round a wall that is drawn in its way, and what the run has changed stays so", () => {
  const sim = editable("A.....B / ....... / w.+....", { cast: { A: "Walker" } });
  sim.run("tile 0.5 2.5 .").run("tile 6.5 2.5 #").run("goto A 6.5 0.5").after(0.2);
  const door = idsOf(sim, "Door");
  sim.edit("...#... / ....... / w.+....").after(8);
  expect(sim.simulation.map().grids[0].rows).toEqual(["...#...", ".......", "......#"]);
  expect([sim.outcomes(), idsOf(sim, "Door"), idsOf(sim, "Window")]).toEqual([["arrived"], door, []]);
});

test("a chest that is moved, or whose grid grows, is the same chest with the same jewel", () => {
  const sim = editable("c+.. / ....");
  const ids = () => ["Hoard", "Jewel", "Door"].map((proto) => idsOf(sim, proto));
  const before = ids();
  sim.edit(".+.. / ...c").edit("..+.. / ....c / .....");
  expect([ids(), things(sim)]).toEqual([before, ["Door 2.5 0.5", "Hoard 4.5 1.5"]]);
});

test("an erased chest leaves its jewel on the floor, and a goblet that was taken is neither lost nor doubled", () => {
  const sim = editable("c.gA / ....", { cast: { A: "Player" } }).run("take A 4");
  const goblet = idsOf(sim, "Goblet");
  expect(things(sim.after(2))).not.toContain("Goblet 2.5 0.5");
  sim.edit("#... / #.g.").edit("#... / #...");
  expect([idsOf(sim, "Goblet"), idsOf(sim, "Hoard")]).toEqual([goblet, []]);
  expect(things(sim)).toContain("Jewel 1.5 0.5");
});

test("what was smashed comes back only if its tile is still there", () => {
  const sim = editable("r.r");
  for (const id of idsOf(sim, "Crate")) sim.run(`damage ${id} 100`);
  expect(things(sim.after(0.2))).toEqual([]);
  expect(things(sim.edit("r...").after(2))).toEqual(["Crate 0.5 0.5"]);
});

test("portals are added, moved and removed, and those on a removed grid's floor go to another", () => {
  const withShuttle = (to, tiles = "...") => ({
    world: { grids: [{ id: "shuttle", origin: [20, 0], tiles }], portals: [{ id: "dock", from: [0.5, 0.5], to }] },
  });
  const sim = editable("..A", { cast: { A: "Walker" } });
  sim.edit("...", withShuttle([20.5, 0.5])).edit("...", withShuttle([21.5, 0.5]));
  sim.run("undock dock").edit("....", withShuttle([21.5, 0.5], "....."));
  expect(sim.simulation.map().portals).toEqual([{ id: "dock", from: [0.5, 0.5], to: [21.5, 0.5], docked: false }]);
  sim.run("dock dock").run("goto A 24.5 0.5").after(8);
  expect(sim.outcomes()).toEqual(["arrived"]);
  sim.edit("....");
  expect([sim.simulation.map().portals, things(sim)]).toEqual([[], ["Walker 3.5 0.5"]]);
});

test.each([
  [{ tiles: ["..?"] }, "unknown tile character"],
  [{ tiles: ["#.x"], legend: { x: ["Absent"] } }, "Absent"],
  [{ tiles: ["#.++"] }, "full"],
  [{ tiles: ["###"] }, "no floor"],
])("a layout with %j changes nothing", (change, cause) => {
  const sim = editable("A.+", { cast: { A: "Walker" }, world: { capacity: 2 } });
  const [map, placed] = [sim.simulation.map(), things(sim)];
  const { grids, portals } = layoutIn(sim);
  expect(sim.lay({ grids: [{ ...grids[0], ...change }], portals })).toMatchObject([
    { message: expect.stringContaining(cause) },
  ]);
  expect([sim.simulation.map(), things(sim)]).toEqual([map, placed]);
});

test.each([1, 2, 3, 4, 5, 6])("random edits give the map of a fresh start, lose no one, and save (seed %i)", (seed) => {
  const { next } = dice(seed);
  const pick = (choices) => choices[Math.floor(next() * choices.length)];
  const spawn = ["Wanderer", "Wanderer", "Trinket"].map((proto, x) => ({ proto, at: [x + 0.5, 0.5] }));
  const sim = editable("......", { world: { spawn } });
  let rows = [];
  for (let round = 0; round < 12; round++) {
    const [width, height] = next() < 0.5 && rows[0] ? [rows[0].length, rows.length] : [pick([5, 6, 20]), pick([3, 4])];
    const tileAt = (x, y) => (x + y === 0 ? "." : (next() < 0.7 && rows[y]?.[x]) || pick("......##~wt"));
    rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => tileAt(x, y)).join(""));
    const annex = {
      id: "annex",
      tiles: rows.join("\n"),
      origin: [pick([50, 51, 50.5]), 0],
      rotation: pick([0, 0, 90]),
    };
    const options = { world: { grids: next() < 0.7 ? [annex] : [] } };
    const fresh = build(rows.join("/"), options);
    const loaded = sim.edit(rows.join("/"), options).savedAndLoaded();
    const fixturesIn = (each) => things(each, (entity) => each.world.use(Fixtures).has[entity]);
    expect(sim.simulation.map().grids).toEqual(expect.arrayContaining(fresh.simulation.map().grids));
    expect(fixturesIn(sim)).toEqual(fixturesIn(fresh));
    const others = sim.simulation.summary();
    expect(others.map(({ x, y }) => fresh.simulation.execute(`spawn Trinket ${x} ${y}`).ok)).toEqual([
      true,
      true,
      true,
    ]);
    sim.after(1, () => loaded.step());
    expect(loaded.hash()).toBe(sim.simulation.hash());
  }
});
