import { Factions } from "@populace/core";
import { expect, test } from "vitest";
import { entity } from "../authoring.fixture.js";
import { dice, room, simulate } from "../simulate.fixture.js";

const yaml = [
  entity("Red", "Walker", "NpcFactionMember, factions: [Xeno]"),
  entity("Blue", "Walker", "NpcFactionMember, factions: [Crew]"),
  entity("Pillar", "", "Body, speed: 0"),
].join("");
const follower = { proto: "Crew", blackboard: { FollowTarget: "P" } };

test("a friend in a doorway makes room for a player, and goes back", () => {
  const sim = simulate("....#..../P...M..../....#....", { cast: { P: "Player", M: "Walker" } });
  let furthest = 0;
  sim.run("drive P 1 0").after(2.5, () => {
    furthest = Math.max(furthest, sim.distance("M", sim.markers.M));
  });
  expect(sim.entity("P").x).toBeGreaterThan(8);
  expect(furthest).toBeGreaterThan(0.2);
  expect(sim.after(2).distance("M", sim.markers.M)).toBeLessThan(0.2);
});

test("in the open a player goes exactly where it is driven, with followers at its heels", () => {
  const blackboard = { FollowTarget: "P", FollowRange: 1, FollowCloseRange: 0.8 };
  const spawn = [
    { proto: "Player", name: "P", at: [4, 5] },
    ...[4.5, 5.5].map((y) => ({ proto: "Crew", at: [3.3, y], blackboard })),
  ];
  const sim = simulate(room(30, 9), { world: { spawn } });
  const { x, y } = sim.run("drive P 1 0").after(4).entity("P");
  expect([x > 21, y]).toEqual([true, 5]);
});

test("in the open a player steps round a friend, and does not move it", () => {
  const spawn = [
    { proto: "Player", name: "P", at: [3, 5] },
    { proto: "Walker", name: "M", at: [8, 5] },
  ];
  const sim = simulate(room(20, 9), { world: { spawn } });
  expect([sim.run("drive P 1 0").after(2).entity("P").x > 11, sim.distance("M", [8, 5])]).toEqual([true, 0]);
});

test.each([0.35, 0.5])("two players of radius %s pass each other in a corridor 1 m wide", (radius) => {
  const sim = simulate("A..........B", { cast: { A: { proto: "Player", radius }, B: { proto: "Player", radius } } });
  sim.run("drive A 1 0").run("drive B -1 0").after(4);
  expect([sim.entity("A").x > 11, sim.entity("B").x < 1]).toEqual([true, true]);
});

test("two players who are enemies stop each other, and neither is shoved back", () => {
  const sim = simulate("A..........B", { yaml, cast: { A: "Red", B: "Blue" } });
  sim.run("drive A 1 0").run("drive B -1 0").after(10);
  expect(sim.entity("A").x).toBeCloseTo(5.65, 0);
  expect(sim.entity("B").x).toBeCloseTo(6.35, 0);
  expect(sim.entity("A").x).toBeLessThan(sim.entity("B").x - 0.6);
});

test("a player gets through its friend, but not through the enemy behind it", () => {
  const sim = simulate("P..FE.....", { yaml, cast: { P: "Blue", F: { proto: "Blue", speed: 0 }, E: "Red" } });
  sim.run("drive P 1 0").after(6);
  expect(sim.entity("P").x).toBeGreaterThan(3.5);
  expect(sim.entity("P").x).toBeLessThan(sim.entity("E").x - 0.6);
  expect(sim.distance("E", sim.markers.E)).toBeLessThan(0.1);
});

test("scenery blocks a player, and so does one who bears it a grudge", () => {
  const sim = simulate("P..M..../########/Q..N....", {
    yaml,
    cast: { P: "Player", M: "Pillar", Q: "Player", N: "Walker" },
  });
  sim.world.use(Factions).holdGrudge(sim.id("N"), sim.id("Q"), 60);
  sim.run("drive P 1 0").run("drive Q 1 0").after(5);
  expect(Math.max(sim.entity("P").x, sim.entity("Q").x)).toBeLessThan(3);
});

test("a key that is tapped gets a player out too", () => {
  const sim = simulate("P.M....", { cast: { P: "Player", M: { proto: "Crew", speed: 0 } } });
  for (let taps = 0; taps < 15; taps++) sim.run("drive P 1 0").after(0.2).run("drive P 0 0").after(0.2);
  expect(sim.entity("P").x).toBeGreaterThan(6);
});

test("a player sent by `goto` gets past a friend that fills the corridor and cannot move", () => {
  const sim = simulate("P..M...G", { cast: { P: "Player", M: { proto: "Crew", speed: 0, radius: 0.5 } } });
  expect(sim.run("halt P").run("goto P @G").after(6).outcomes("P")).toEqual(["arrived"]);
});

test("a save made while a player passes goes on alike", () => {
  const sim = simulate("P.M.N....", { cast: { P: "Player", M: follower, N: follower } }).run("drive P 1 0");
  const copies = [];
  sim.after(2, () => {
    for (const copy of copies) copy.step();
    if (sim.world.tick % 5 === 0) copies.push(sim.savedAndLoaded());
  });
  expect(new Set(copies.map((copy) => copy.hash()))).toEqual(new Set([sim.simulation.hash()]));
});

/** A blind passage that winds east and south, as rows of tiles, and the tiles along it. It may have doors. */
function windingPassage(random) {
  const trail = [[0, 0]];
  for (let leg = 0, legs = 1 + random.below(3); leg < legs; leg++) {
    for (let steps = 3 + random.below(4); steps > 0; steps--)
      trail.push([trail.at(-1)[0] + 1 - (leg % 2), trail.at(-1)[1] + (leg % 2)]);
  }
  const width = random.pick([1, 1, 2]);
  const [right, bottom] = trail.at(-1);
  const rows = Array.from({ length: bottom + width }, () => Array(right + width).fill("#"));
  for (const [x, y] of trail) for (const row of rows.slice(y, y + width)) row.fill(".", x, x + width);
  if (width === 1 && random.below(2)) rows[0][2] = "+";
  return { picture: rows.map((row) => row.join("")).join("\n"), trail: trail.map(([x, y]) => [x + 0.5, y + 0.5]) };
}

test.each(Array.from({ length: 20 }, (_, seed) => seed))("friends never trap a player (seed %s)", (seed) => {
  const random = dice(seed);
  const { picture, trail } = windingPassage(random);
  if (random.below(2)) trail.reverse();
  const friends = Array.from({ length: 1 + random.below(6) }, () => ({
    ...random.pick([follower, follower, { proto: "Wanderer" }, { proto: "Player" }, { proto: "Crew", speed: 0 }]),
    at: random.pick(trail.slice(1).filter(([x, y]) => x !== 2.5 || y !== 0.5)),
    radius: random.pick([0.2, 0.35, 0.35, 0.49]),
  }));
  const spawn = [{ proto: "Player", name: "P", at: trail[0] }, ...friends];
  const sim = simulate(picture, { world: { seed, spawn, tickRate: random.pick([10, 30, 60]) } }).after(0.5);
  const throttle = random.pick([0.15, 0.5, 1, 1]);
  const skew = random.pick([0, 0, 0.2, -0.2]);
  const ahead = trail.slice(1);
  const allowed = 2 + friends.length + (2 * trail.length) / (4.5 * throttle);
  // As a client does, it sends the direction in every tick.
  sim.until(() => {
    if (sim.distance("P", ahead[0]) < 0.5) ahead.shift();
    if (ahead.length === 0) return true;
    const { x, y } = sim.entity("P");
    const angle = Math.atan2(ahead[0][1] - y, ahead[0][0] - x) + skew;
    sim.run(`drive P ${(Math.cos(angle) * throttle).toFixed(4)} ${(Math.sin(angle) * throttle).toFixed(4)}`);
    return false;
  }, allowed);
  expect(sim.distance("P", trail.at(-1))).toBeLessThan(0.5);
});

test("a player that is sent by goto gets past a friend that cannot move", () => {
  const story = simulate(".....T.P", { cast: { P: "Player", T: "Turret" } }).run("faction P Crew");
  expect(story.run("goto P 0.5 0.5").after(8).outcomes("P")).toEqual(["arrived"]);
});
