import { loadBaker } from "@populace/maps/baker";
import { Meshes, Rays, Surfaces } from "@populace/navigation";
import { PlayerVisibility } from "@populace/simulation";
import { describe, expect, test } from "vitest";
import { box, objOf, sheet, TWO_FLOORS } from "../../../maps/src/meshes/levels.fixture.js";
import { act, compound, entity } from "../authoring.fixture.js";
import { dice, simulateMesh } from "../simulate.fixture.js";

await loadBaker();

const YARD = sheet([0, 0, 0], [20, 12]);
const fire = act("Fire", "targetKey: Enemy");
const toss = act("ThrowGrenade", "targetKey: Enemy");

const minus = (a, b) => a.map((value, axis) => value - b[axis]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** Meets the line with the triangle's plane, and asks on which side of each edge that point is. */
function hitOn(corners, from, to) {
  const normal = cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
  const along = dot(normal, minus(corners[0], from)) / dot(normal, minus(to, from));
  const point = from.map((value, axis) => value + along * (to[axis] - value));
  const isWithin = (a, at) => dot(normal, cross(minus(corners[(at + 1) % 3], a), minus(point, a))) >= 0;
  return along >= 0 && along <= 1 && corners.every(isWithin) ? along : Infinity;
}

/** N does a task once, and its `Enemy` is the dummy D. */
function duel(level, task, from, to, { spawn = [], mesh, yaml = "" } = {}) {
  const tasks = [task, act("Wait", "key: Pause")].filter(Boolean);
  return simulateMesh(level, {
    mesh,
    spawn: [
      { proto: "Npc", name: "N", at: from, blackboard: { Enemy: "D", Pause: 60, AvoidsGrenades: false } },
      { proto: "Dummy", name: "D", at: to },
      ...spawn,
    ],
    yaml: yaml + compound("Root", tasks) + entity("Npc", "Walker", "HTN, rootTask: Root", "Gun", "Grenades, radius: 3"),
  });
}

const health = (story) => story.entity("D").health;
const sees = (story) => story.world.use(Rays).sees(story.id("N"), story.id("D"));
const grenadeOf = (story) => story.entity(story.events("spawned").at(-1).entity);

function playerSees(story, name) {
  const visibility = story.world.use(PlayerVisibility).lookFrom(story.entity("N").id);
  visibility.prepareFor(visibility.bounds);
  return visibility.perceives(story.id(name));
}

test.each([4, 40, 700])("a line stops where brute force says, among %s triangles of any size", (count) => {
  const random = dice(count);
  const point = (scale) => [0, 1, 2].map(() => Math.fround((random.next() - 0.5) * scale));
  const triangles = Array.from({ length: count }, (_, n) => {
    // Some lie on one another, which no cut can part.
    const middle = n % 9 === 0 ? [0, 0, 0] : point(20);
    const size = n % 50 === 0 ? 30 : 3;
    return [0, 1, 2].map(() => point(size).map((value, axis) => Math.fround(value + middle[axis])));
  });
  const { world } = simulateMesh(objOf(sheet([100, 0, 0], [2, 2])), { mesh: { baked: true } });
  const { index } = world.use(Meshes).add("soup", {
    ...world.use(Meshes).all()[0].data,
    levelVertices: Float32Array.from(triangles.flat(2)),
    levelTriangles: Int32Array.from({ length: 3 * count }, (_, vertex) => vertex),
  });
  const placeOf = ([x, y, z]) => ({ surface: index, x, y, z });
  let stopped = 0;
  for (let line = 0; line < 300; line++) {
    const from = point(20);
    // A third of them run along an axis.
    const to = point(20).map((value, axis) => (line % 3 === 0 && axis !== (line / 3) % 3 ? from[axis] : value));
    const wanted = Math.min(...triangles.map((corners) => hitOn(corners, from, to)));
    expect(world.use(Rays).fly(placeOf(from), placeOf(to), 0, false)).toBeCloseTo(wanted, 9);
    stopped += +(wanted <= 1);
  }
  expect(stopped).toBeGreaterThan(0);
});

test("no line slips through the seams of a wall", () => {
  const panels = [0, 1, 2, 3].flatMap((n) => [0, 1.5].flatMap((z) => box([10, 3 * n, z], [0, 3, 1.5])));
  const { world } = simulateMesh(objOf(YARD, panels));
  const at = (x, y) => world.use(Surfaces).locate(x, y, 0);
  const seen = [1, 2, 3, 4, 5, 6].flatMap((y) =>
    [3, 6, 9].map((seam) => world.use(Rays).canSee(at(9, seam + y / 4), at(11, seam - y / 4))),
  );
  expect(seen).not.toContain(true);
});

const wall = (...spans) => objOf(YARD, ...spans.map(([z, height]) => box([9.9, 0, z], [0.2, 12, height])));
const WINDOWED = wall([0, 1], [2.2, 1.3]);

test.each([
  ["over a low wall", wall([0, 1]), [5, 6], [15, 6], true],
  ["through a window", WINDOWED, [5, 6], [15, 6], true],
  ["at a wall", wall([0, 3]), [5, 6], [15, 6], false],
  ["up through a floor", TWO_FLOORS, [16, 8, 0], [16, 8, 3], false],
  ["down through a floor", TWO_FLOORS, [14, 8, 3], [18, 8, 0], false],
  ["down from its edge", TWO_FLOORS, [12.5, 8, 3], [3, 8, 0], true],
  ["up to its edge", TWO_FLOORS, [3, 8, 0], [12.5, 8, 3], true],
  ["up the stairs", TWO_FLOORS, [4, 1, 0], [11, 1, 2.5], true],
])("looking and shooting %s", (_, level, from, to, isClear) => {
  const story = duel(level, fire, from, to);
  expect([sees(story), playerSees(story, "D"), health(story.after(2))]).toEqual([isClear, isClear, isClear ? 90 : 100]);
});

test.each([
  ["a low wall hides", wall([0, 1]), [], true],
  ["a barricade hides", objOf(YARD), [{ proto: "Barricade", at: [10, 6] }], true],
  ["a kerb does not hide", wall([0, 0.3]), [], false],
])("%s one who crouches", (_, level, spawn, hides) => {
  const story = duel(level, undefined, [3, 6], [11, 6], { spawn });
  const [rays, surfaces] = [story.world.use(Rays), story.world.use(Surfaces)];
  const [near, far, behind] = [11, 3, 18].map((x) => surfaces.locate(x, 6, 0));
  const { occlusion } = surfaces.of(near);
  expect([occlusion.hasLowCover(near, far), occlusion.hasLowCover(near, behind)]).toEqual([hides, false]);
  expect(rays.canSee(far, near)).toBe(true);
});

test("a door that is turned stops lines only across its own box, on its own floor, and while it is shut", () => {
  const yaml = entity("Gate", "Door", "Fixture, opaque: true, size: [4, 0.2]");
  const spawn = [{ proto: "Gate", name: "gate", at: [16, 6, 0], facing: 90 }];
  const look = (y, z) => duel(TWO_FLOORS, undefined, [14, y, z], [18, y, z], { spawn, yaml });
  expect([sees(look(8.5, 0)), sees(look(7.5, 3))]).toEqual([true, true]);
  const story = look(7.5, 0);
  expect([sees(story), playerSees(story, "gate")]).toEqual([false, true]);
  expect(sees(story.run("door 16 6 0 open"))).toBe(true);
  expect(playerSees(duel(TWO_FLOORS, undefined, [16, 6, 3], [3, 3], { spawn, yaml }), "gate")).toBe(false);
});

describe("a grenade", () => {
  test.each([
    ["through a window", WINDOWED, [5, 6], [15, 6, 0]],
    ["over a partition", wall([0, 2]), [5, 6], [15, 6, 0]],
    ["up to a balcony", TWO_FLOORS, [4, 8], [16, 8, 3]],
    ["down from well back on one", TWO_FLOORS, [16, 8, 3], [8, 8, 0]],
  ])("is thrown %s", (_, level, from, [x, y, z]) => {
    const story = duel(level, toss, from, [x, y, z]).after(2.5);
    expect(grenadeOf(story)).toMatchObject({ x: expect.closeTo(x), y, z: expect.closeTo(z, 1) });
    expect(health(story.after(2))).toBeLessThan(5);
  });

  test.each([
    ["a wall", wall([0, 3]), [5, 6], [11, 6], [9, 9.6]],
    ["a ceiling", TWO_FLOORS, [13, 8, 0], [17, 8, 3], [14, 15]],
  ])(
    "that is stopped by %s lands on the floor before it, and spares those beyond",
    (_, level, from, to, [least, most]) => {
      const story = duel(level, toss, from, to).after(2.5);
      const { x, z } = grenadeOf(story);
      expect([x > least, x < most + 0.4, z]).toEqual([true, true, expect.closeTo(0, 1)]);
      expect([story.after(2).events("exploded").length, health(story)]).toEqual([1, 100]);
    },
  );
});

test.each([
  ["along a wall, on the mesh's very edge", [1, 0, 0], [3, 0, 0], true],
  ["round a corner", [1, 9, 0], [9, 1, 0], false],
  ["across the corner", [1, 3, 0], [3, 1, 0], true],
  ["through a floor", [1, 1, 0], [1.5, 1.5, 3], false],
  ["upstairs, over the walls below", [1, 9, 3], [9, 1, 3], true],
])("on a mesh that came baked, sight %s", (_, from, to, isClear) => {
  const corner = [sheet([0, 0, 0], [3, 3]), sheet([3, 0, 0], [7, 3]), sheet([0, 3, 0], [3, 7])];
  const level = objOf(...corner, sheet([0, 0, 3], [10, 10]));
  expect(sees(duel(level, undefined, from, to, { mesh: { baked: true } }))).toBe(isClear);
});

/** The ground, 20 m square, but for a hole. */
const around = ([x, y], [width, depth]) => [
  sheet([0, 0, 0], [x, 20]),
  sheet([x + width, 0, 0], [20 - x - width, 20]),
  sheet([x, 0, 0], [width, y]),
  sheet([x, y + depth, 0], [width, 20 - y - depth]),
];
const BAKED = {
  balcony: [sheet([0, 0, 0], [20, 20]), sheet([5, 5, 3], [5, 10])],
  terrace: [...around([4.3, 4.3], [6.4, 11.4]), sheet([5, 5, 3], [5, 10])],
  house: [...around([4, 4], [7, 12]), sheet([5, 5, 0], [5, 10]), sheet([5, 5, 3], [5, 10])],
  partition: [sheet([0, 0, 0], [20, 20]), sheet([5, 5, 3], [5, 10]), sheet([11, 5, 3], [5, 10])],
  crate: [...around([8, 8], [3, 3]), sheet([8.7, 8.7, 1], [1.6, 1.6])],
  pillar: around([8, 8], [3, 3]),
};

test.each([
  ["balcony", [9.5, 10, 3], [16, 10, 0], true],
  ["balcony", [9.5, 10, 3], [6, 10, 0], false],
  ["balcony", [5.5, 10, 3], [11, 10, 0], false],
  ["terrace", [9.5, 10, 3], [16, 10, 0], true],
  ["terrace", [2, 10, 0], [16, 10, 0], false],
  ["house", [9.5, 10, 3], [16, 10, 0], false],
  ["house", [9.5, 10, 0], [16, 10, 0], false],
  ["partition", [9, 10, 3], [12, 10, 3], false],
  ["crate", [6, 9.5, 0], [13, 9.5, 0], true],
  ["pillar", [6, 9.5, 0], [13, 9.5, 0], false],
])("by a %s that came baked, the line between %j and %j is clear: %s", (name, from, to, isClear) => {
  const { world } = simulateMesh(objOf(...BAKED[name]), { mesh: { baked: true } });
  const [a, b] = [from, to].map((point) => world.use(Surfaces).locate(...point));
  expect([world.use(Rays).canSee(a, b), world.use(Rays).canSee(b, a)]).toEqual([isClear, isClear]);
});
