import { AgentProfiles, Meshes, PathQueue, POINT_FIELDS, placeAlong } from "@populace/navigation";
import { expect, test } from "vitest";
import { objOf, sheet } from "../../../maps/src/meshes/levels.fixture.js";
import { dice, simulateMesh } from "../simulate.fixture.js";

const SIDE = 24;
const YAML = "- { type: entity, id: Crate, components: [{ type: Fixture, size: [3, 0.5] }] }";

/** Rectangles that do not touch, as [left, top, right, bottom], and the baked floor around them. */
function yard({ below }, count) {
  const holes = [];
  while (holes.length < count) {
    const [x, y] = [1 + below(SIDE - 7), 1 + below(SIDE - 7)];
    const hole = [x, y, x + 1 + below(5), y + 1 + below(5)];
    if (holes.every((other) => other[0] > hole[2] || other[2] < x || other[1] > hole[3] || other[3] < y))
      holes.push(hole);
  }
  const tiles = Array.from({ length: SIDE * SIDE }, (_, tile) => [tile % SIDE, Math.floor(tile / SIDE)]);
  const free = tiles.filter(([x, y]) => holes.every((hole) => distanceTo(hole, [x + 0.5, y + 0.5]) > 0));
  return { holes, obj: objOf(free.flatMap(([x, y]) => sheet([x, y, 0], [1, 1]))) };
}

function distanceTo([left, top, right, bottom], [x, y]) {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

function samplesAlong(from, to) {
  const count = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / 0.02);
  return Array.from({ length: count + 1 }, (_, n) =>
    from.map((value, axis) => value + ((to[axis] - value) * n) / (count || 1)),
  );
}

const shrunk = ([left, top, right, bottom], by) => [left + by, top + by, right - by, bottom - by];
const cuts = (holes, from, to, by) => {
  const inner = holes.map((hole) => shrunk(hole, by));
  return samplesAlong(from, to).some((point) => inner.some((hole) => distanceTo(hole, point) === 0));
};

/** Dijkstra's algorithm over the corners that see each other. */
function shortest(holes, from, to) {
  const corners = holes.flatMap(([left, top, right, bottom]) => [
    [left, top],
    [right, top],
    [left, bottom],
    [right, bottom],
  ]);
  const open = [to, ...corners].map((at) => ({ at, cost: Infinity })).concat({ at: from, cost: 0 });
  for (;;) {
    const { at, cost } = open.sort((a, b) => b.cost - a.cost).pop();
    if (at === to) return cost;
    for (const other of open) {
      const via = cost + Math.hypot(other.at[0] - at[0], other.at[1] - at[1]);
      if (via < other.cost && !cuts(holes, at, other.at, 1e-6)) other.cost = via;
    }
  }
}

function pathOf({ world }, from, to, name = "ann") {
  const place = ([x, y]) => ({ surface: 0, x, y, z: 0 });
  const query = { ...world.use(AgentProfiles).queryTo(world.find(name), place(to), 0), from: place(from) };
  const { path } = world.use(PathQueue).preview(query);
  const points = path && Array.from({ length: path.points.length / POINT_FIELDS }, (_, n) => placeAlong(path, n));
  return (
    path && {
      length: path.length,
      legs: points.slice(1).map(({ x, y }, n) => [
        [points[n].x, points[n].y],
        [x, y],
      ]),
    }
  );
}

function freePoint({ next }, isFree) {
  for (;;) {
    const point = [1 + (SIDE - 2) * next(), 1 + (SIDE - 2) * next()];
    if (isFree(point)) return point;
  }
}

const load = (obj, more) =>
  simulateMesh(obj, {
    mesh: { baked: true },
    yaml: YAML,
    spawn: [{ proto: "Walker", name: "ann", at: [0.5, 0.5], ...more }],
  });

test("paths keep to the mesh, and are hardly longer than the shortest", () => {
  const ratios = [];
  for (let seed = 0; seed < 6; seed++) {
    const random = dice(seed);
    const { holes, obj } = yard(random, 7);
    const story = load(obj);
    for (let trip = 0; trip < 8; trip++) {
      const point = () => freePoint(random, (at) => holes.every((hole) => distanceTo(hole, at) > 0.8));
      // Whole numbers lie on the polygons' edges and corners.
      const [from, to] = [point(), point()].map((at) => (trip % 2 ? at.map(Math.round) : at));
      const { length, legs } = pathOf(story, from, to);
      expect(legs.filter((leg) => cuts(holes, ...leg, 1e-3))).toEqual([]);
      ratios.push((length + 1e-3) / (shortest(holes, from, to) + 1e-3));
    }
  }
  expect(Math.min(...ratios)).toBeGreaterThan(0.999);
  expect(Math.max(...ratios)).toBeLessThan(1.25);
  expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toBeLessThan(1.02);
});

test("a wide body's paths keep its extra width from every edge", () => {
  let found = 0;
  for (let seed = 0; seed < 6; seed++) {
    const random = dice(seed);
    const { holes, obj } = yard(random, 7);
    const story = load(obj, { radius: 1 });
    for (let trip = 0; trip < 10; trip++) {
      const point = () => freePoint(random, (at) => holes.every((hole) => distanceTo(hole, at) > 1));
      const samples = pathOf(story, point(), point())?.legs.flatMap((leg) => samplesAlong(...leg));
      if (!samples) continue;
      found++;
      expect(Math.min(...holes.map((hole) => Math.min(...samples.map((at) => distanceTo(hole, at)))))).toBeGreaterThan(
        0.6,
      );
    }
  }
  expect(found).toBeGreaterThan(50);
});

test("an open field is one polygon, but for as long as something stands in it", () => {
  const story = load(objOf(sheet([0, 0, 0], [60, 40])));
  const count = () => [...story.world.use(Meshes).all()[0].polygons()].length;
  const straight = () => pathOf(story, [1, 20], [59, 20]).length;
  expect([count(), straight()]).toEqual([1, 58]);
  story.run("spawn Crate 30 20 crate");
  expect(count()).toBeGreaterThan(40);
  expect(straight()).toBeGreaterThan(58.01);
  expect(straight()).toBeLessThan(58.2);
  story.run("despawn crate");
  expect([count(), straight()]).toEqual([1, 58]);
});

test("after obstacles have come and gone, the polygons and the paths are those of a mesh that is carved afresh", () => {
  const area = ({ corners }) =>
    corners.reduce((sum, { x, y }, n) => sum + (corners.at(n - 1).x * y - x * corners.at(n - 1).y) / 2, 0);
  for (let seed = 0; seed < 4; seed++) {
    const random = dice(seed);
    const { holes, obj } = yard(random, [0, 1, 2, 5][seed]);
    const story = load(obj);
    const polygonsOf = ({ world }, clearance) => [...world.use(Meshes).all()[0].polygons(undefined, clearance)];
    const whole = polygonsOf(story).reduce((sum, polygon) => sum + area(polygon), 0);
    const crates = new Map();
    const isFloor = (at) => holes.every((hole) => distanceTo(hole, at) > 0);
    for (let edit = 0; edit < 80; edit++) {
      const name = `crate${random.below(20)}`;
      if (crates.delete(name)) story.run(`despawn ${name}`);
      else story.run(`spawn Crate ${crates.set(name, freePoint(random, isFloor)).get(name).join(" ")} ${name}`);
      polygonsOf(story, edit % 2);
    }
    const fresh = story.savedAndLoaded();
    const shapes = (simulation, clearance) => polygonsOf(simulation, clearance).map(({ corners }) => corners);
    for (const clearance of [0, 1]) expect(shapes(story, clearance)).toEqual(shapes(fresh, clearance));
    expect(polygonsOf(story).reduce((sum, polygon) => sum + area(polygon), 0)).toBeCloseTo(whole, 6);
    const blocked = [...holes, ...[...crates.values()].map(([x, y]) => [x - 1.85, y - 0.6, x + 1.85, y + 0.6])];
    for (let trip = 0; trip < 5; trip++) {
      const [from, to] = [0, 1].map(() => freePoint(random, (at) => blocked.every((each) => distanceTo(each, at) > 0)));
      const path = pathOf(story, from, to);
      expect(path).toEqual(pathOf(fresh, from, to));
      expect(path?.legs.filter((leg) => cuts(blocked, ...leg, 0.01)) ?? []).toEqual([]);
    }
  }
});
