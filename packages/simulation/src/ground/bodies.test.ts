import { expect, test } from "vitest";
import { rowsOf } from "../simulate.fixture.js";
import { FLIER, overGround, SWIMMER, trodden } from "./ground.fixture.js";

const strip = (tile) => `A${tile.repeat(18)}B`;
function secondsAcross(tile, who, options = {}) {
  const sim = overGround(strip(tile), { cast: { A: who }, ...options }).run("goto A @B");
  sim.until(() => sim.outcomes("A").length > 0, 120);
  return sim.outcomes("A")[0] === "arrived" ? sim.world.time : sim.outcomes("A")[0];
}

test.each([
  ["m", "a walker", "Walker", 4],
  ["=", "a swimmer", SWIMMER, 4],
  ["m", "a flier", FLIER, 0],
  ["=", "a flier", FLIER, 0],
  ["^", "a flier", FLIER, 0],
  ["~", "a flier", FLIER, 0],
])("18 m of %s delay %s", (tile, _, who, seconds) => {
  expect(Math.abs(secondsAcross(tile, who) - secondsAcross(".", who) - seconds)).toBeLessThan(0.2);
});

test.each([
  [0.05, 76],
  [2, -2],
])("ground of speed %d is crossed in its own time", (speed, seconds) => {
  const options = {
    legend: { g: "Own" },
    yaml: `- { type: entity, id: Own, components: [{ type: Ground, speed: ${speed} }] }`,
  };
  const delay = secondsAcross("g", "Walker", options) - secondsAcross(".", "Walker");
  expect(Math.abs(delay / seconds - 1)).toBeLessThan(0.1);
});

test.each([
  ["=", "Walker"],
  ["^", "Walker"],
  ["^", SWIMMER],
  ["~", SWIMMER],
  ["#", FLIER],
])("with only %s between, goto is unreachable for %j", (tile, who) => {
  expect(secondsAcross(tile, who)).toBe("unreachable");
});

const pond = (tile) =>
  rowsOf(`............ / ...xxxxxx... / .A.xxxxxx.B. / ...xxxxxx... / ............`.replaceAll("x", tile));

test.each(["m", "=", "^"])("a walker and a chaser go round %s", (tile) => {
  const rows = pond(tile);
  const walk = overGround(rows.join("/"), { cast: { A: "Walker" } }).run("goto A @B");
  expect([trodden(walk, rows, ["A"], 5), walk.outcomes("A")]).toEqual([".", ["arrived"]]);
  const chase = overGround(rows.join("/"), { cast: { A: "Xeno", B: "Dummy" } });
  expect(trodden(chase, rows, ["A"], 6)).toBe(".");
  expect(chase.events("damaged", "B").length).toBeGreaterThan(0);
});

test("a crowd that presses over a bridge shoves no one into the lava or the water", () => {
  const rows = [..."^^^^.===="].map((tile) => `........${tile.repeat(4)}........`);
  const names = Array.from({ length: 40 }, (_, at) => `n${at}`);
  const spawn = names.map((name, at) => ({ proto: "Walker", name, in: [at < 30 ? 0 : 12, 0, 8, 9] }));
  const sim = overGround(rows.join("/"), { world: { spawn } });
  for (const [at, name] of names.entries())
    sim.run(`goto ${name} ${at < 30 ? 13.5 + (at % 6) : 1.5} ${0.5 + (at % 9)}`);
  expect(trodden(sim, rows, names, 30)).toBe(".");
  expect(names.filter((name, at) => sim.entity(name).x > 10 === at < 30).length).toBeGreaterThan(35);
});

test("a blow that shoves stops at the edge of lava", () => {
  const yaml = `- { type: entity, id: Brute, parent: Xeno, components: [{ type: MeleeWeapon, damage: 1, shove: 3 }] }
- { type: entity, id: Victim, parent: Dummy, components: [{ type: Body, speed: 1 }] }`;
  const sim = overGround("AB.^^^^", { yaml, cast: { A: "Brute", B: "Victim" } }).after(4);
  expect(sim.entity("B").x).toBeCloseTo(3 - 0.35, 1);
});

test("wanderers keep off lava, water and void, and roam a swamp or a lake that they are in", () => {
  const rows = rowsOf("A.^^..==..~~ / ..^^..==..~~ / ............ / ==..^^..mm.. / ==..^^..mm..");
  const blackboard = { MinimumIdleTime: 0.1, MaximumIdleTime: 0.2 };
  const sim = overGround(rows.join("/"), { cast: { A: { proto: "Wanderer", blackboard } } });
  expect(trodden(sim, rows, ["A"], 90)).toBe(".m");
  for (const tile of "m=") {
    const spawn = [{ proto: "Wanderer", name: "A", at: [20, 20], blackboard: { ...blackboard, NavSwim: true } }];
    const swamp = overGround(Array(40).fill(tile.repeat(40)).join("/"), { world: { spawn } });
    swamp.until(() => swamp.distance("A", [20, 20]) > 6, 60);
  }
});

test("a wandering flier stops only over floor", () => {
  const blackboard = { MinimumIdleTime: 0.1, MaximumIdleTime: 0.2, NavFly: true };
  const sim = overGround("A.~~~.. / ..~~~..", { cast: { A: { proto: "Wanderer", blackboard } } });
  const stops = [];
  sim.after(
    60,
    () => stops.length < sim.outcomes("A").length && stops.push(sim.run("why A").reply.data.lastMove.goal[0]),
  );
  expect(new Set(stops.map((x) => (x < 2 ? "west" : x > 5 ? "east" : "void")))).toEqual(new Set(["west", "east"]));
});

test("lava does 20 damage a second to all but fliers and the immune, and kills", () => {
  const yaml = "- { type: entity, id: Imp, parent: Walker, components: [{ type: GroundImmunity, to: [Lava] }] }";
  const spawn = [{ proto: "Walker" }, FLIER, { proto: "Imp" }].map((who, at) => ({
    ...who,
    name: `n${at}`,
    at: [0.5 + at, 0.5],
  }));
  const sim = overGround("^^^.", { yaml, world: { spawn } }).after(2);
  expect(spawn.map(({ name }) => sim.entity(name).health)).toEqual([60, 100, 100]);
  expect(sim.after(3.1).events("died")).toMatchObject([{ name: "n0", by: null }]);
  expect(sim.warnings.map(({ message }) => message)).toEqual([
    "n0 starts on Lava, which does 20 damage a second",
    "n2 starts on Lava, which does 20 damage a second",
  ]);
});

test.each(["^", "="])("one who is deep in %s finds the way out, round a corner, and does not go in again", (tile) => {
  const rows = rowsOf("xxxx#..B / ###x#.x. / xxxx#.x. / x####.x. / x.......".replaceAll("x", tile));
  const spawn = [{ proto: "Walker", name: "A", at: [0.5, 0.5] }];
  const sim = overGround(rows.join("/"), { world: { spawn } }).run("goto A @B");
  sim.until(() => sim.entity("A").x > 1 && sim.entity("A").y > 4, 8);
  expect([trodden(sim, rows, ["A"], 4), sim.outcomes("A")]).toEqual([".", ["arrived"]]);
});

test("an NPC under whom lava appears gets off it by itself", () => {
  const blackboard = { MinimumIdleTime: 50, MaximumIdleTime: 60, IdleRange: 0.1 };
  const sim = overGround("....... / ...A... / .......", { cast: { A: { proto: "Crew", blackboard } } }).after(2);
  for (let tile = 0; tile < 15; tile++) sim.run(`tile ${1 + (tile % 5)} ${Math.floor(tile / 5)} ^`);
  sim.after(3);
  expect(Math.abs(sim.entity("A").x - 3.5)).toBeGreaterThan(2.5);
  expect(sim.events("evaded", "A")).toMatchObject([{ from: "ground" }]);
  expect(sim.entity("A").health).toBeGreaterThan(70);
});

test("a flier that stops flying over the void is put on the floor", () => {
  const sim = overGround("A~~~~~~B", { cast: { A: FLIER } }).run("goto A @B");
  sim
    .until(() => sim.entity("A").x > 2.5)
    .run("set A NavFly false")
    .after(1);
  expect(sim.entity("A").x).toBeLessThan(1);
});

test("a player is slowed by mud, stopped by water, and may walk into lava", () => {
  const after = (tile, seconds) =>
    overGround(strip(tile), { cast: { A: "Player" } })
      .run("drive A 1 0")
      .after(seconds)
      .entity("A");
  expect((after("m", 3).x - after("m", 1).x) / (after(".", 3).x - after(".", 1).x)).toBeCloseTo(0.5);
  expect(after("=", 3).x).toBeCloseTo(1 - 0.35);
  expect(after("^", 2)).toMatchObject({ x: expect.closeTo(after(".", 2).x), health: expect.closeTo(63, -1) });
});

test("spawns are scattered only over ground that they can be on", () => {
  const rows = rowsOf("^^==.. / ^^==mm");
  const tilesOf = (who) => {
    const sim = overGround(rows.join("/"), { world: { spawn: [{ ...who, count: 12, in: [0, 0, 6, 2] }] } });
    const tiles = Array.from(sim.world.entities(), (entity) => sim.simulation.summarize(entity)).map(
      ({ x, y }) => rows[y | 0][x | 0],
    );
    return [...new Set(tiles)].sort().join("");
  };
  expect([{ proto: "Walker" }, SWIMMER, FLIER].map(tilesOf)).toEqual([".m", ".=m", ".=^m"]);
  expect(() => overGround("^^..", { world: { spawn: [{ proto: "Walker", in: [0, 0, 2, 1] }] } })).toThrow(
    "no free floor",
  );
});
