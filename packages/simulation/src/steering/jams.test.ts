import { expect, test } from "vitest";
import { act, compound, entity } from "../authoring.fixture.js";
import { room, simulate } from "../simulate.fixture.js";

const yaml = [
  entity("Hero", "Player", "Health, max: 100000"),
  entity("Traveller", "Walker", "HTN, rootTask: Journey"),
  compound("Journey", [act("Travel"), act("Wait", "key: MaximumIdleTime")]),
].join("");

/** Two halls, parted by a wall at x = 10 that is open in these rows. */
function halls(thickness, openings, height = 14) {
  const isWall = (x, y) => x >= 10 && x < 10 + thickness && !openings.includes(y);
  return room(24, height)
    .split("\n")
    .map((row, y) => row.replace(/\./g, (_, x) => (isWall(x, y) ? "#" : ".")))
    .join("\n");
}

/** A player who holds the far end of the opening in row 4 against a pack. */
function siege(proto, thickness, openings, height) {
  const pack = Array.from({ length: 10 }, (_, i) => ({ proto, at: [2.5 + (i >> 1), 4.1 + 0.8 * (i & 1)] }));
  const spawn = [{ proto: "Hero", name: "P", at: [9.5 + thickness, 4.5], speed: 0 }, ...pack];
  return simulate(halls(thickness, openings, height), { yaml, world: { spawn } });
}

/** Runs the world, and gives the ids of those who came into that row's opening, once for each time that they did. */
function entries(sim, row, seconds) {
  const ids = [];
  const inside = new Set();
  sim.after(seconds, () => {
    for (const { id, x, y } of sim.simulation.summary()) {
      const away = Math.hypot(x - 10.5, y - row - 0.5);
      if (away > 2) inside.delete(id);
      else if (away < 0.5 && !inside.has(id)) ids.push(id) && inside.add(id);
    }
  });
  return ids;
}

test.each([
  // With their long reach, all ten could strike from in front of a thinner wall.
  ["Shambler", 2],
  ["Shambler", 4],
  ["Xeno", 1],
  ["Xeno", 4],
])("some of a pack of %ss go round a player who holds an opening %s m deep, and strike from behind", (proto, depth) => {
  const sim = siege(proto, depth, [4, 10]);
  const round = entries(sim, 10, 25);
  const strikers = new Set(sim.events("damaged", "P").map(({ by }) => by));
  expect(round.filter((id) => strikers.has(id)).length).toBeGreaterThanOrEqual(2);
  expect(strikers.size).toBeGreaterThan(round.filter((id) => strikers.has(id)).length);
  expect(new Set(round).size, "no one goes to and fro").toBe(round.length);
});

test("no one takes a way that is absurdly longer", () => {
  const sim = siege("Xeno", 4, [4, 40], 42);
  let furthest = 0;
  sim.after(20, () => {
    for (const { y, task } of sim.simulation.summary()) if (/Melee/.test(task)) furthest = Math.max(furthest, y);
  });
  expect([furthest > 4, furthest < 15]).toEqual([true, true]);
});

test.each(["Shambler", "Xeno"])("in the open, a file of %ss spreads round its target, and all strike", (proto) => {
  const file = Array.from({ length: 8 }, (_, i) => ({ proto, at: [3 + 0.8 * i, 8] }));
  const spawn = [{ proto: "Hero", name: "P", at: [13, 8], speed: 0 }, ...file];
  const sim = simulate(room(24, 14), { yaml, world: { spawn } }).after(12);
  expect(new Set(sim.events("damaged", "P").map(({ by }) => by)).size).toBe(8);
});

function crowd(count, proto = "Walker") {
  const spawn = [{ proto, count, in: [1, 1, 8, 8], blackboard: { Goal: [21, 3] } }];
  const sim = simulate(halls(1, [4, 11]), { yaml, world: { spawn } });
  if (proto === "Walker") for (const { id } of sim.simulation.summary()) sim.run(`goto ${id} 21 3`);
  return sim;
}

test.each(["Walker", "Traveller"])("a crowd of %ss shares itself between two doors", (proto) => {
  const sim = crowd(60, proto);
  const second = entries(sim, 11, 18);
  expect(second.length).toBeGreaterThan(12);
  expect(second.length).toBeLessThan(40);
  expect(sim.simulation.summary().filter(({ x }) => x < 11)).toEqual([]);
});

test("a few wait their turn at the nearer door", () => {
  const sim = crowd(6);
  expect([entries(sim, 11, 10), sim.outcomes()]).toEqual([[], Array(6).fill("arrived")]);
});

test("a save made at any point of going round goes on alike", () => {
  const sim = siege("Shambler", 4, [4, 10]);
  const copies = [];
  sim.after(12, () => {
    for (const copy of copies) copy.step();
    if (sim.world.tick % 47 === 0) copies.push(sim.savedAndLoaded());
  });
  expect(sim.simulation.summary().some(({ y }) => y > 9)).toBe(true);
  expect(new Set(copies.map((copy) => copy.hash()))).toEqual(new Set([sim.simulation.hash()]));
});
