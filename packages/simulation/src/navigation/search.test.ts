import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AgentProfiles, PathQueue } from "@populace/navigation";
import { expect, test } from "vitest";
import { CORPUS, corpusNote, dice, hasCorpus, room, rowsOf, simulate } from "../simulate.fixture.js";
import {
  answer,
  clearanceAlong,
  discFlood,
  floorOf,
  gridDistances,
  LEGEND,
  pathOf,
  randomMap,
} from "./maps.fixture.js";

const walker = (blackboard = {}, more = {}) => ({
  proto: "Walker",
  blackboard: { NavInteract: false, ...blackboard },
  ...more,
});
const passes = (points, [x, y]) =>
  clearanceAlong([...Array(y).fill(".".repeat(x + 9)), `${".".repeat(x)}#........`], points, "~") === 0;

test("on random maps a path is found just when there is one, keeps clear of walls, and is about the shortest", () => {
  const ratios = [];
  for (let seed = 0; seed < 40; seed++) {
    const random = dice(seed);
    const rows = randomMap(random, 10 + random.below(40), 10 + random.below(30), "#", 0.05 + 0.35 * random.next());
    const floor = floorOf(rows);
    const at = random.pick(floor);
    const sim = simulate(rows.join("\n"), { world: { spawn: [{ proto: "Walker", name: "ann", at }] } });
    const distanceTo = gridDistances(rows, at);
    for (let query = 0; query < 25; query++) {
      const goal = random.pick(floor);
      const { status, length, points } = pathOf(sim, "ann", goal);
      expect(status).toBe(distanceTo(goal) < Infinity ? "found" : "unreachable");
      if (status !== "found" || length === 0) continue;
      expect([points[0], points.at(-1)]).toEqual([at, goal]);
      expect(clearanceAlong(rows, points)).toBeGreaterThan(0.349);
      ratios.push(length / distanceTo(goal));
    }
  }
  expect(Math.max(...ratios)).toBeLessThan(1.05);
  expect(ratios.reduce((a, b) => a + b) / ratios.length).toBeLessThan(1);
});

test.each([
  ["nothing", {}, "", 0.35],
  ["nothing, and is thin", {}, "", 0.2],
  ["nothing, and just fits a tile", {}, "", 0.5],
  ["doors", { NavInteract: true }, "+nse=c", 0.35],
  ["tables and windows", { NavClimb: true, NavSmash: true }, "twnse=c", 0.35],
  ["prying", { NavPry: true }, "+Lnse=c", 0.35],
])(
  "among doors, windoors and tables, one that can deal with %s reaches just what a disc can",
  (_, abilities, passable, radius) => {
    const statuses = new Set();
    for (let seed = 0; seed < 12; seed++) {
      const random = dice(seed);
      const rows = randomMap(random, 19, 9, "####~+Lwtnse=cnse=c", 0.55);
      const floor = floorOf(rows);
      const at = random.pick(floor);
      const sim = simulate(rows.join("\n"), {
        legend: LEGEND,
        world: { spawn: [walker(abilities, { name: "ann", at, radius })] },
      });
      const reaches = discFlood(rows, at, Math.ceil(radius * 8) / 8, passable);
      const found = floor.map((goal) => pathOf(sim, "ann", goal).status);
      expect(found, rows.join("\n")).toEqual(floor.map((goal) => (reaches(goal) ? "found" : "unreachable")));
      for (const status of found) statuses.add(status);
    }
    expect(statuses.size).toBe(2);
  },
);

test("a large body's paths keep its whole radius clear", () => {
  let found = 0;
  for (let seed = 0; seed < 12; seed++) {
    const random = dice(seed);
    const radius = random.pick([0.6, 0.8, 1, 1.4]);
    const rows = randomMap(random, 40, 30, "#", 0.03);
    const sim = simulate(rows.join("\n"), {
      world: { spawn: [{ proto: "Walker", name: "big", in: [0, 0, 40, 30], radius }] },
    });
    for (let query = 0; query < 15; query++) {
      const { points } = pathOf(sim, "big", random.pick(floorOf(rows)), { range: 2 });
      if (!points) continue;
      found++;
      // The last stretch leads to a point that may hug a wall; the body slides there.
      expect(clearanceAlong(rows, points.slice(0, -1))).toBeGreaterThan(radius - 1e-3);
    }
  }
  expect(found).toBeGreaterThan(120);
});

test("the cheapest way is taken: a door before a detour, a detour before prying, prying before smashing", () => {
  const via = (blackboard) => {
    const picture = `
      ..A..
      +Lw##
      ..B..`;
    const { points } = pathOf(simulate(picture, { cast: { A: walker(blackboard) } }), "A", [2.5, 2.5]);
    return points && [0, 1, 2].find((x) => passes(points, [x, 1]));
  };
  expect(via({ NavInteract: true, NavPry: true, NavSmash: true })).toBe(0);
  expect(via({ NavPry: true, NavSmash: true })).toBe(1);
  expect(via({ NavSmash: true })).toBe(2);
  expect(via({})).toBeUndefined();
});

test("a door that asks for access lets through only those who carry it", () => {
  const yaml = "- { type: entity, id: Guard, parent: Walker, components: [{ type: Access, tags: [Security] }] }";
  const sim = simulate("GW.a.", { yaml, legend: { a: "SecurityAirlock" }, cast: { G: "Guard", W: "Walker" } });
  expect(["G", "W"].map((name) => pathOf(sim, name, [4.5, 0.5]).status)).toEqual(["found", "unreachable"]);
});

test("a portal is taken when it is the short cut, even one that first leads away from the goal", () => {
  const sim = simulate(room(60, 3), {
    world: {
      spawn: [{ proto: "Walker", name: "ann", at: [8.5, 2.5] }],
      grids: [{ id: "hub", origin: [500, 500], rotation: 30, tiles: "...\n...\n..." }],
      portals: [
        { id: "in", from: [2.5, 2.5], to: [500.2, 500.7] },
        { id: "out", from: [501, 503], to: [59.5, 2.5] },
      ],
    },
  });
  expect(pathOf(sim, "ann", [55.5, 2.5]).length).toBeCloseTo(6 + Math.hypot(0.8, 2.3) + 4, 0);
  expect(pathOf(sim, "ann", [15.5, 2.5]).length).toBeCloseTo(7);
  expect(pathOf(sim.run("undock out"), "ann", [55.5, 2.5]).length).toBeCloseTo(47);
});

test("an unreachable goal is refused with no search, and a partial path ends as near as can be", () => {
  const sim = simulate("N..#G", { cast: { N: "Walker" } });
  const { totals } = sim.world.use(PathQueue);
  expect([pathOf(sim, "N", sim.markers.G).status, totals.searched]).toEqual(["unreachable", 0]);
  const { status, points } = pathOf(sim, "N", sim.markers.G, { partial: true });
  expect(status).toBe("partial");
  expect(points.at(-1)[0]).toBeCloseTo(3 - 0.35);
});

test("a random request picks every spot that is near and a short walk away, and no other", () => {
  const rows = rowsOf(`
    .........
    .N.#.....
    ...#.....
    ##+######
    .........
    .........`);
  const sim = simulate(rows.join("\n"), { cast: { N: "Walker" } });
  const picked = new Set();
  for (let roll = 0; roll < 1; roll += 0.0037) {
    picked.add(
      answer(sim, sim.world.use(AgentProfiles).queryAround(sim.id("N"), 3.5, roll))
        .points.at(-1)
        .join(),
    );
  }
  const spots = [...picked].map((spot) => spot.split(",").map(Number));
  expect(spots.filter(([x, y]) => Math.hypot(x - 1.5, y - 1.5) > 3.5)).toEqual([]);
  expect([...picked]).toEqual(expect.arrayContaining(["0.5,0.5", "2.5,2.5", "4.5,0.5", "4.5,1.5", "2.5,4.5"]));
  // In range as the crow flies, but a walk of 5.4 round the wall.
  expect(picked).not.toContain("4.5,2.5");
});

test.skipIf(!hasCorpus)(
  `Moving AI problems get valid paths, on average shorter than the grid's optimum${corpusNote}`,
  () => {
    const folder = join(CORPUS, "movingai");
    for (const name of readdirSync(folder).filter((file) => file.endsWith(".map"))) {
      const lines = (file) => readFileSync(join(folder, file), "utf8").trim().split(/\r?\n/);
      const rows = lines(name)
        .slice(4)
        .map((row) => row.replace(/[^.]/g, "#"));
      const problems = lines(`${name}.scen`)
        .slice(1)
        .map((line) => line.split(/\s+/).slice(4).map(Number));
      const centres = problems.map((problem) => problem.map((cell) => cell + 0.5));
      const sim = simulate(rows.join("\n"), {
        world: { spawn: [{ proto: "Walker", name: "ann", at: centres[0].slice(0, 2) }] },
      });
      const answers = centres.map(([x, y, toX, toY]) => pathOf(sim, "ann", [toX, toY], { from: [x, y] }));
      const ratios = answers.map(({ length = Infinity }, index) => length / (problems[index][4] || 1));
      expect(Math.max(...ratios), name).toBeLessThan(1.05);
      expect(ratios.reduce((a, b) => a + b) / ratios.length, name).toBeLessThan(1);
      for (let index = 0; index < answers.length; index += 41) {
        expect(clearanceAlong(rows, answers[index].points, "", 0.25), name).toBeGreaterThan(0.349);
      }
    }
  },
);
