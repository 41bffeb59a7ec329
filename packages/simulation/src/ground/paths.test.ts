import { AgentProfiles, PathQueue, waypointsOf } from "@populace/navigation";
import { expect, test } from "vitest";
import { cheapestOverGround } from "../navigation/cheapest-way.fixture.js";
import { clearanceAlong } from "../navigation/maps.fixture.js";
import { dice, room } from "../simulate.fixture.js";
import { FLIER, overGround, SWIMMER } from "./ground.fixture.js";

const yaml = `
- { type: entity, id: Bog, components: [{ type: Ground, cost: 6 }] }
- type: entity
  id: Imp
  parent: Walker
  components: [{ type: GroundCosts, costs: { Lava: 1.5, Bog: 1, Mud: avoid, Water: 1 } }]`;
const CAST = [
  { who: { proto: "Walker" }, rates: { m: 2, b: 6 } },
  { who: SWIMMER, rates: { m: 2, b: 6, "=": 2 } },
  { who: FLIER, rates: { m: 1, b: 1, "=": 1, "^": 1, "~": 1 } },
  { who: { proto: "Imp" }, rates: { b: 1, "^": 1.5 } },
  { who: { ...SWIMMER, radius: 0.8 } },
];

function paint(random, tiles, count) {
  const changed = [];
  for (let blob = 0; blob < count; blob++) {
    const [atX, atY, tile] = [random.below(tiles.length), random.below(tiles.length), random.pick([..."mmmbb==^~#."])];
    const radius = 1 + random.next() * (tile === "#" ? 2 : 7);
    for (const [y, row] of tiles.entries()) {
      for (let x = 0; x < row.length; x++) if (Math.hypot(x - atX, y - atY) < radius) changed.push([x, y, tile]);
    }
  }
  for (const [x, y, tile] of changed) tiles[y][x] = tile;
  return changed;
}

function level(tiles) {
  const grids = [{ id: "wings", origin: [0, 500], tiles: room(30, 4) }];
  const spawn = CAST.map(({ who }, index) => ({ ...who, name: `n${index}`, at: [3 + 4 * index, 503] }));
  const picture = tiles.map((row) => row.join("")).join("\n");
  return overGround(picture, { legend: { b: "Bog" }, yaml, world: { grids, spawn } });
}

function ask(sim, index, from, to) {
  const query = sim.world.use(AgentProfiles).queryTo(sim.id(`n${index}`), sim.place(to), 0);
  return sim.world.use(PathQueue).preview({ ...query, from: sim.place(from) }).path;
}

function costOf(rows, points, rates) {
  let cost = 0;
  for (let i = 1; i < points.length; i++) {
    const [[x, y], [toX, toY]] = [points[i - 1], points[i]];
    const metres = Math.hypot(toX - x, toY - y);
    for (let step = 0.5, steps = Math.ceil(20 * metres); step < steps; step++) {
      const tile = rows[(y + ((toY - y) * step) / steps) | 0][(x + ((toX - x) * step) / steps) | 0];
      cost += ((rates[tile] ?? 1) * metres) / steps;
    }
  }
  return cost;
}

test.each([
  [0, 24],
  [1, 32],
  [2, 70],
  [3, 90],
])(
  "paths exist just when the oracle's do, keep off closed ground, and cost as little, through edits: level %i",
  (seed, side) => {
    const random = dice(seed);
    const tiles = Array.from({ length: side }, () => Array(side).fill("."));
    paint(random, tiles, (side * side) / 60);
    const sim = level(tiles);
    const ratios = [];
    for (let round = 0; round < 2; round++) {
      const rows = tiles.map((row) => row.join(""));
      const spots = rows.flatMap((row, y) => [...row].map((tile, x) => ({ tile, at: [x + 0.5, y + 0.5] })));
      CAST.slice(0, 4).forEach(({ rates }, index) => {
        const from = random.pick(spots.filter(({ tile }) => tile === ".")).at;
        const best = cheapestOverGround(rows, from, rates);
        for (let query = 0; query < 20; query++) {
          const { tile, at: to } = random.pick(spots);
          const path = ask(sim, index, from, to);
          expect(path !== undefined, `${index} from ${from} to ${to}`).toBe(best(to) < Infinity && tile !== "~");
          if (!path || best(to) === 0) continue;
          expect(clearanceAlong(rows, waypointsOf(path), Object.keys(rates).join(""), 0.2)).toBeGreaterThan(0.349);
          ratios.push(costOf(rows, waypointsOf(path), rates) / best(to));
        }
      });
      for (const [x, y, tile] of paint(random, tiles, 4)) sim.run(`tile ${x} ${y} ${tile}`);
      sim.after(0.5);
    }
    expect(ratios.length).toBeGreaterThan(50);
    expect(ratios.reduce((a, b) => a + b) / ratios.length).toBeLessThan(1.01);
    expect(Math.max(...ratios)).toBeLessThan(1.2);

    const [fresh, loaded] = [level(tiles), sim.savedAndLoaded()];
    expect(loaded.hash()).toBe(sim.simulation.hash());
    const rows = tiles.map((row) => row.join(""));
    for (let trip = 0; trip < 40; trip++) {
      const [from, to] = [0, 1].map(() => [1 + random.below(side - 1), 1 + random.below(side - 1)]);
      const path = ask(sim, trip % CAST.length, from, to);
      expect(path?.points).toEqual(ask(fresh, trip % CAST.length, from, to)?.points);
      if (path && trip % CAST.length === 4)
        expect(clearanceAlong(rows, waypointsOf(path).slice(1), "mb=", 0.2)).toBeGreaterThan(0.799);
    }
  },
);

test("a lake of 90,000 tiles costs no entity, and is crossed nearly straight", () => {
  const rows = Array.from({ length: 300 }, (_, y) => `${y === 0 ? "A" : "."}${"=".repeat(300)}.`);
  const sim = overGround(rows.join("\n"), { cast: { A: SWIMMER } });
  expect(sim.world.population).toBe(1);
  const query = sim.world.use(AgentProfiles).queryTo(sim.id("A"), sim.place([301.5, 40.5]), 0);
  const { path } = sim.world.use(PathQueue).preview(query);
  expect(costOf(rows, waypointsOf(path), { "=": 2 })).toBeLessThan(1.03 * 2 * Math.hypot(300, 40));
});
