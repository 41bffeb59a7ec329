import { loadBaker } from "@populace/maps/baker";
import { expect, test } from "vitest";
import { box, objOf, sheet, TWO_FLOORS } from "../../../maps/src/meshes/levels.fixture.js";
import { dice, simulateMesh } from "../simulate.fixture.js";

await loadBaker();

const walker = (name, at, more) => ({ proto: "Walker", name, at, ...more });

/** A yard of 20 by 12 m, cut at x = 10 by a wall that has these openings, each given by its y and its width. */
function walled(...openings) {
  const ends = [0, ...openings.flatMap(([y, width]) => [y - width / 2, y + width / 2]), 12];
  const walls = ends.flatMap((y, at) => (at % 2 === 0 ? box([9.9, y, 0], [0.2, ends[at + 1] - y, 3]) : []));
  return objOf(sheet([0, 0, 0], [20, 12]), walls);
}

/** The y at which an entity first gets past the wall. */
function crossing(story, name) {
  story.until(() => story.entity(name).x > 10);
  return story.entity(name).y;
}

test("a walker takes the stairs to the point right above it, and back", () => {
  const story = simulateMesh(TWO_FLOORS, { spawn: [walker("ann", [16, 8, 0])] });
  let [last, steepest] = [0, 0];
  const watch = () => {
    steepest = Math.max(steepest, Math.abs(story.entity("ann").z - last));
    last = story.entity("ann").z;
  };
  story.run("goto ann 16 8 3").after(10, watch);
  expect(last).toBeCloseTo(3, 1);
  expect(story.distance("ann", [16, 8])).toBeLessThan(0.1);
  story.run("goto ann 16 8 0").after(10, watch);
  expect(last).toBeCloseTo(0, 1);
  expect(steepest).toBeLessThan(0.3);
  expect(story.outcomes()).toEqual(["arrived", "arrived"]);
});

test("bodies on two floors pass over each other", () => {
  const story = simulateMesh(TWO_FLOORS, { spawn: [walker("ann", [14, 8, 0]), walker("bob", [16, 8, 3])] });
  story.run("goto ann 18 8 0").after(2, () => expect(story.entity("ann").y).toBeCloseTo(8, 3));
  expect(story.distance("bob", [16, 8])).toBe(0);
});

test("a goal close by a wall is reached as nearly as a body can", () => {
  const story = simulateMesh(walled([6, 1.2]), { spawn: [walker("ann", [2, 2])] });
  story.run("goto ann 10.15 2").after(8);
  expect(story.outcomes()).toEqual(["arrived"]);
  expect(story.entity("ann").x).toBeGreaterThan(10.4);
  expect(story.distance("ann", [10.15, 2])).toBeLessThan(0.6);
});

test("a wide body takes the wide opening, keeps off the walls, and knows when there is none", () => {
  const spawn = [
    walker("ann", [5, 2]),
    walker("ox", [3, 3], { radius: 0.9 }),
    walker("whale", [4, 9], { radius: 1.6 }),
  ];
  const story = simulateMesh(walled([2, 1.2], [9, 2.6]), { spawn });
  story.run("goto whale 16 6").after(1).run("despawn whale").run("goto ann 15 2").run("goto ox 16 2");
  expect(crossing(story, "ann")).toBeLessThan(3);
  expect(Math.abs(crossing(story, "ox") - 9)).toBeLessThan(0.45);
  story.after(6);
  expect(story.outcomes()).toEqual(["unreachable", "arrived", "arrived"]);
  story.run("drive ox 0 -1").after(2);
  expect(story.entity("ox").y).toBeGreaterThan(0.85);
});

test("a body that is put where it is too wide has no way out", () => {
  const yard = objOf(sheet([0, 0, 0], [10, 10]), sheet([10, 4, 0], [12, 1.6]));
  const story = simulateMesh(yard, { spawn: [walker("ox", [20, 4.8], { radius: 1 })] });
  expect(story.run("goto ox 5 5").after(1).outcomes()).toEqual(["unreachable"]);
});

test("a door is opened, a locked one gone round, and a table climbed by one who can", () => {
  const level = walled([2, 1.2], [10, 1.2]);
  const run = (proto, blackboard) => {
    const spawn = [walker("ann", [5, 2], { blackboard }), { proto, name: "thing", at: [10, 2] }];
    const story = simulateMesh(level, { spawn }).run("goto ann 15 2");
    const y = Math.round(crossing(story, "ann"));
    expect(story.after(8).outcomes()).toEqual(["arrived"]);
    return y;
  };
  expect(run("Door")).toBe(2);
  expect(run("LockedDoor")).toBe(10);
  expect(run("Table", { NavClimb: false })).toBe(10);
  expect(run("Table", { NavClimb: true })).toBe(2);
});

test("an obstacle that comes turns a walker back, and the way is open again when it goes", () => {
  const story = simulateMesh(walled([2, 1.2], [10, 1.2]), { spawn: [walker("ann", [2, 2])] });
  story.run("goto ann 15 2").after(0.5).run("spawn Window 10 2 crate");
  expect(crossing(story, "ann")).toBeGreaterThan(9);
  story.after(5).run("despawn crate").run("goto ann 2 2");
  story.until(() => story.entity("ann").x < 10);
  expect(story.entity("ann").y).toBeLessThan(3);
});

test("an obstacle has its size and its facing, stands on one floor, and pushes aside whoever is there", () => {
  const yaml = "- { type: entity, id: Fence, components: [{ type: Fixture, size: [14, 0.2] }] }";
  const spawn = [walker("ann", [16, 8, 0]), walker("bob", [14, 8, 3]), { proto: "Fence", at: [16, 6, 0], facing: 90 }];
  const story = simulateMesh(TWO_FLOORS, { spawn, yaml });
  const across = 32 - story.entity("ann").x;
  expect(Math.abs(across - 16)).toBeCloseTo(0.45, 2);
  story
    .run(`goto ann ${16 + 4 * (across - 16)} 8 0`)
    .run("goto bob 18 8 3")
    .after(3);
  expect(story.outcomes()).toEqual(["unreachable", "arrived"]);
});

test("a crowd that crosses on the stairs arrives, each on its own floor, and a save of it carries on alike", () => {
  const { next } = dice(1);
  const spots = Array.from({ length: 40 }, (_, n) => [13 + 6 * next(), 3 + 8 * next(), n % 2 ? 3 : 0]);
  const story = simulateMesh(TWO_FLOORS, { spawn: spots.map((at, n) => walker(`w${n}`, at)) });
  for (const [n, [x, y, z]] of spots.entries()) story.run(`goto w${n} ${x} ${y} ${3 - z}`);
  story.after(4).run("spawn Table 3 6").after(0.1);
  const copy = story.savedAndLoaded();
  story.after(60, () => copy.step());
  expect(copy.hash()).toBe(story.simulation.hash());
  expect(new Set(story.outcomes())).toEqual(new Set(["arrived"]));
  expect(spots.map((_, n) => Math.round(story.entity(`w${n}`).z))).toEqual(spots.map(([, , z]) => 3 - z));
});

test("a trip goes from a grid over two meshes by their portals", () => {
  const island = objOf(sheet([40, 0, 5], [10, 10]));
  const story = simulateMesh(TWO_FLOORS, {
    files: { "island.obj": island },
    world: {
      grids: [{ origin: [-20, 0], tiles: "......\n......" }],
      meshes: [{ id: "island", file: "island.obj" }],
      portals: [
        { id: "in", from: [-14.5, 0.5], to: [2, 8] },
        { id: "on", from: [18, 10, 3], to: [42, 2] },
      ],
    },
    spawn: [walker("ann", [-19.5, 0.5])],
  });
  story.run("goto ann 48 8").after(15);
  expect(story.entity("ann").z).toBeCloseTo(5, 1);
  story.run("goto ann -19.5 1.5").after(15).run("undock on").run("goto ann 48 8").after(1);
  expect(story.outcomes()).toEqual(["arrived", "arrived", "unreachable"]);
  expect(story.events("crossedPortal")).toHaveLength(4);
});
