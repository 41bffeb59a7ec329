import { loadBaker } from "@populace/maps/baker";
import { AgentProfiles, Meshes, Rays, Rooms, Surfaces } from "@populace/navigation";
import { expect, test } from "vitest";
import { box, objOf, sheet, TWO_FLOORS } from "../../../maps/src/meshes/levels.fixture.js";
import { entity } from "../authoring.fixture.js";
import { dice, simulateMesh } from "../simulate.fixture.js";

await loadBaker();

const YARD = sheet([0, 0, 0], [16, 12]);
const GATE = entity("Gate", "Door", "Fixture, opaque: true, size: [0.2, 1.4]");

/** The yard, cut at an x by a thin wall with one opening round y = 5.8. */
function walled(x, width) {
  const [top, bottom] = [5.8 - width / 2, 5.8 + width / 2];
  return objOf(YARD, box([x - 0.1, 0, 0], [0.2, top, 3]), box([x - 0.1, bottom, 0], [0.2, 12 - bottom, 3]));
}

const placeIn = ({ world }, [x, y, z = 0]) => world.use(Surfaces).locate(x, y, z);
const roomAt = (story, point) => story.world.use(Rooms).at(placeIn(story, point));

/** The spots that ann can walk to, in order, each with what the walk says of it. */
function walkOf(story, metres, rival) {
  const { x, y, z } = story.entity("ann");
  const start = placeIn(story, [x, y, z]);
  const agent = story.world.use(AgentProfiles).of(story.id("ann"));
  const walk = story.world
    .use(Surfaces)
    .of(start)
    .walkFrom(start, agent, rival && placeIn(story, rival));
  const spots = [];
  while (walk.next(metres))
    spots.push({ ...walk.spot, walked: walk.walked, isFree: walk.isStandingRoom(), isLost: walk.isRivalNearer() });
  return spots;
}

const ann = (at, blackboard) => ({ proto: "Walker", name: "ann", at, blackboard });
const spotAt = (spots, [x, y, z = 0]) => spots.find((spot) => Math.hypot(spot.x - x, spot.y - y, spot.z - z) < 0.3);

test.each([
  [8, 1, 2],
  [8.5, 1, 2],
  [8.3, 1.9, 2],
  [8, 1.9, 2],
  [8, 4, 1],
])("a thin wall at x = %s with a gap of %s m makes %s rooms", (x, width, count) => {
  const story = simulateMesh(walled(x, width));
  const [west, east] = [roomAt(story, [x - 0.5, 2]), roomAt(story, [x + 0.5, 2])];
  expect([story.world.use(Rooms).all().length, new Set([west, east]).size]).toEqual([count, count]);
  if (count === 1) return;
  expect([west.exits.map(({ to }) => to), east.exits.map(({ to }) => to)]).toEqual([[east], [west]]);
  const [{ near, far, ...exit }] = west.exits;
  expect(Math.hypot(exit.x - x, exit.y - 5.8)).toBeLessThan(1.2);
  expect([near, far].map((place) => story.world.use(Rooms).at(place))).toEqual([west, east]);
});

test.each([8, 8.3, 8.5, 8.8])("a door at x = %s is the exit between its rooms, until it is removed", (x) => {
  const story = simulateMesh(walled(x, 1.4), { yaml: GATE, spawn: [{ proto: "Gate", name: "gate", at: [x, 5.8] }] });
  const doors = () => [roomAt(story, [2, 2]), roomAt(story, [14, 2])].map(({ exits }) => exits.map(({ door }) => door));
  expect(doors()).toEqual([[story.id("gate")], [story.id("gate")]]);
  const [{ near, far }] = roomAt(story, [2, 2]).exits;
  expect([near.x < x - 0.1, far.x > x + 0.1]).toEqual([true, true]);
  expect(roomAt(story, [x - 0.45, 5.8])).toBe(roomAt(story, [2, 2]));
  expect(roomAt(story, [x + 0.45, 5.8])).toBe(roomAt(story, [14, 2]));
  story.run("despawn gate");
  expect(doors()).toEqual([[0], [0]]);
});

test("pillars and crates do not cut a room up", () => {
  const crates = [3, 6, 9].flatMap((y) => box([7, y - 0.7, 0], [1.4, 1.4, y === 6 ? 3 : 1]));
  const story = simulateMesh(objOf(YARD, crates));
  expect(roomAt(story, [2, 2])).toBe(roomAt(story, [14, 10]));
});

test("floors above one another are different rooms, which the stairs join", () => {
  const story = simulateMesh(TWO_FLOORS);
  const [below, above] = [0, 3].map((z) => roomAt(story, [16, 8, z]));
  expect([below.z, above.z]).toEqual([expect.closeTo(0, 0), expect.closeTo(3, 0)]);
  const reached = new Set([below]);
  for (const room of reached) for (const { to } of room.exits) reached.add(to);
  expect(reached.has(above)).toBe(true);
  expect(above.exits.every(({ x, y }) => x > 6 && x < 14 && y < 2.5)).toBe(true);
});

test("a one-way link is an exit only at its start", () => {
  const links = [{ id: "drop", from: [12.5, 9, 3], to: [11, 9, 0], oneWay: true }];
  const story = simulateMesh(TWO_FLOORS, { world: { links } });
  const through = (point) => roomAt(story, point).exits.flatMap(({ portal }) => portal?.id ?? []);
  expect([through([12.5, 9, 3]), through([11, 9, 0])]).toEqual([["drop"], []]);
});

test("cover is low or tall as its geometry is, holds against a ray, and can be leant round", () => {
  const story = simulateMesh(objOf(YARD, box([4, 4, 0], [0.5, 4, 1]), box([11, 5, 0], [1, 2, 3])));
  const [rooms, rays, surfaces] = [Rooms, Rays, Surfaces].map((store) => story.world.use(store));
  const spots = rooms.coverIn(roomAt(story, [1, 1]));
  expect(rooms.coverAt(placeIn(story, [3.5, 5.5]))).toMatchObject([{ low: true, towardX: expect.closeTo(1) }]);
  expect(rooms.coverAt(placeIn(story, [12.5, 5.5]))).toMatchObject([
    { low: false, towardX: expect.closeTo(-1), sides: [{ y: expect.closeTo(4.5) }] },
  ]);
  for (const spot of spots) {
    const ahead = (from) => ({ ...from, x: from.x + 3 * spot.towardX, y: from.y + 3 * spot.towardY });
    expect(rays.canSee(spot, ahead(spot))).toBe(spot.low);
    expect(surfaces.of(spot).occlusion.hasLowCover(spot, ahead(spot))).toBe(true);
    expect(spot.sides.map((side) => rays.canSee(side, ahead(side)))).not.toContain(false);
  }
});

test("a ramp is no cover", () => {
  const ramp = [
    [
      [4, 0, 0],
      [4, 12, 0],
      [8, 12, 3],
      [8, 0, 3],
    ].reverse(),
  ];
  const story = simulateMesh(objOf(sheet([0, 0, 0], [4, 12]), ramp, sheet([8, 0, 3], [4, 12])));
  const rooms = story.world.use(Rooms);
  expect(roomAt(story, [6, 6, 1.5])).toBeDefined();
  expect(rooms.all().flatMap((room) => rooms.coverIn(room))).toEqual([]);
});

test("a walk reaches the floor above by the stairs, in order, and about as far as a path goes", () => {
  const story = simulateMesh(TWO_FLOORS, { spawn: [ann([16.5, 8.5, 0])] });
  const spots = walkOf(story, 60);
  expect(spots.map(({ walked }) => walked)).toEqual(spots.map(({ walked }) => walked).sort((a, b) => a - b));
  for (const goal of [
    [16.5, 8.5, 3],
    [2.5, 2.5, 0],
    [19.5, 0.5, 3],
  ]) {
    const { length } = story
      .run(`findpath ann ${goal.join(" ")}`)
      .after(0.2)
      .events("path")
      .at(-1);
    expect(spotAt(spots, goal).walked / length).toBeGreaterThan(0.95);
    expect(spotAt(spots, goal).walked / length).toBeLessThan(1.2);
  }
  expect(walkOf(story, 10).every(({ z }) => z < 0.5)).toBe(true);
});

test("a walk passes a door only if the body can open it, and knows what a rival is nearer to", () => {
  const walk = (NavInteract) => {
    const spawn = [ann([4.5, 5.5], { NavInteract }), { proto: "Gate", at: [8.5, 5.8] }];
    return walkOf(simulateMesh(walled(8.5, 1.4), { yaml: GATE, spawn }), 30, [9.5, 1.5]);
  };
  expect(walk(false).every(({ x }) => x < 8.5)).toBe(true);
  const spots = walk(true);
  expect([spotAt(spots, [8.5, 5.5]).isFree, spotAt(spots, [10.5, 5.5]).isFree]).toEqual([false, true]);
  // The rival is just across the wall from the first, and a long way round.
  expect([spotAt(spots, [7.5, 1.5]).isLost, spotAt(spots, [12.5, 2.5]).isLost]).toEqual([false, true]);
});

test("spots lie on every floor, with room between them, and do not depend on who asked first", () => {
  const [fresh, used] = [0, 1].map(() => simulateMesh(TWO_FLOORS, { spawn: [ann([3, 9])] }));
  const meshOf = (story) => story.world.use(Surfaces).all[0];
  walkOf(used, 8);
  meshOf(used).sampleSpots(50, 0.35, 7);
  const spots = meshOf(fresh).spotsIn([0, 0, 20, 12], 0.35);
  expect(meshOf(used).spotsIn([0, 0, 20, 12], 0.35)).toEqual(spots);
  expect(walkOf(used, 40)).toEqual(walkOf(fresh, 40));
  const keysOf = (story) =>
    story.world
      .use(Rooms)
      .all()
      .map(({ key, x, y, z }) => [key, x, y, z]);
  expect(keysOf(used)).toEqual(keysOf(fresh));
  expect([0, 3].map((z) => spots.filter((spot) => spot.x > 13 && Math.abs(spot.z - z) < 0.3).length)).toEqual([84, 84]);
  expect(new Set(spots.map((spot) => meshOf(fresh).patchAt(spot))).size).toBe(spots.length);
  const isCrowded = (a) => spots.some((b) => a !== b && Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z) < 0.69);
  expect(spots.filter(isCrowded)).toEqual([]);
  expect(meshOf(fresh).sampleSpots(1000, 0.35, 3)).toHaveLength(spots.length);
});

test.each([
  ["Lava", {}, false],
  ["Water", {}, false],
  ["Water", { NavSwim: true }, true],
  ["Mud", {}, true],
])("a walk crosses a band of %s with %j: %s", (ground, blackboard, crosses) => {
  const mesh = { regions: [{ id: "band", ground, in: [7, 0, 2, 12] }] };
  const spots = walkOf(simulateMesh(objOf(YARD), { mesh, spawn: [ann([3.5, 5.5], blackboard)] }), 30);
  expect([spots.some(({ x }) => x > 9), spots.some(({ x }) => x < 7)]).toEqual([crosses, true]);
});

/** Rooms of 7 m round the origin, where four chunks meet, with gaps of several widths, and a deck over some of them. */
function warren(half) {
  const walls = [];
  for (let a = -half; a < half; a += 7) {
    for (let b = -half; b < half; b += 7) {
      const long = [5.8, 5, 3, 5.5][Math.abs(a + 2 * b) % 4];
      walls.push(box([a, b, 0], [long, 0.2, 2.8]), box([a, b, 0], [0.2, long, 2.8]));
    }
  }
  return objOf(sheet([-half, -half, 0], [2 * half, 2 * half]), sheet([-5, -2, 3], [10, 4]), ...walls);
}

function describeRooms({ world }) {
  const rooms = world.use(Rooms);
  return rooms.all().map((room) => {
    const { key, x, y, z, area, left, top, right, bottom } = room;
    const exits = room.exits.map(({ to, door, ...exit }) => ({ ...exit, to: rooms.all().indexOf(to), door }));
    return JSON.stringify([key, x, y, z, area, left, top, right, bottom, exits, rooms.outlineOf(room).length]);
  });
}

test("rooms that follow fixtures as they come and go are those that would be found from nothing", () => {
  const yaml = [
    entity("Screen", "Window", "Fixture, size: [9, 0.3]"),
    entity("Shutter", "Door", "Fixture, size: [5, 2.5]"),
  ].join("\n");
  const { data } = simulateMesh(warren(8)).world.use(Meshes).all()[0];
  const begin = () => {
    const story = simulateMesh(objOf(sheet([100, 0, 0], [2, 2])), { yaml, mesh: { baked: true } });
    story.world.use(Meshes).add("warren", data);
    return story;
  };
  const followed = begin();
  const { next: roll } = dice(3);
  const [lines, standing, seen] = [[], [], new Set()];
  for (let change = 1; change <= 75; change++) {
    const proto = ["Door", "Table", "Window", "Door", "Screen", "Shutter"][Math.floor(6 * roll())];
    const [x, y] = [10 * roll() - 5, 10 * roll() - 5];
    const z = Math.abs(y) < 2 && roll() < 0.3 ? 3 : 0;
    if (standing.length > 6) lines.push(`despawn ${standing.shift()}`);
    else if (followed.world.use(Surfaces).tryLocate(x, y, z)) {
      lines.push(`spawn ${proto} ${x} ${y} ${z} f${change}`);
      standing.push(`f${change}`);
    } else continue;
    const rooms = describeRooms(followed.run(lines.at(-1)));
    if (change % 3 > 0) continue;
    const fresh = begin();
    for (const line of lines) fresh.run(line);
    expect(rooms).toEqual(describeRooms(fresh));
    seen.add(rooms.join());
  }
  expect(seen.size).toBeGreaterThan(15);
});

test("a fixture leaves the rooms that are far from it as they are", () => {
  const story = simulateMesh(warren(27));
  const both = () => [roomAt(story, [-24, -24]), roomAt(story, [18, 18])];
  const [far, near] = both();
  story.run("spawn Table 18.5 18.5");
  expect(both()[0]).toBe(far);
  expect(both()[1].area).toBe(near.area - 1);
});
