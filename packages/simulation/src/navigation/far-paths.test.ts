import { AgentProfiles, Navigation, PathQueue, POINT_FIELDS, POINT_PORTAL } from "@populace/navigation";
import { expect, test } from "vitest";
import { dice, room, simulate } from "../simulate.fixture.js";
import { cheapestWays, randomRooms } from "./cheapest-way.fixture.js";
import { clearanceAlong, floorOf, LEGEND } from "./maps.fixture.js";

const legend = { ...LEGEND, a: "SecurityAirlock" };
const yaml = "- { type: entity, id: Guard, parent: Walker, components: [{ type: Access, tags: [Security] }] }";
const rowsFrom = (tiles) => tiles.map((row) => row.join(""));

/** The cast stand on a grid apart, where no edit can move them. */
function level(tiles, cast, portals = []) {
  const grids = [{ id: "wings", origin: [0, 500], tiles: room(30, 4) }];
  const spawn = cast.map(({ who }, index) => ({
    proto: "Walker",
    ...who,
    name: `n${index}`,
    at: [3 + 4 * index, 503],
  }));
  return simulate(rowsFrom(tiles).join("\n"), { legend, yaml, world: { grids, spawn, portals } });
}

function ask(sim, index, from, to, more = {}) {
  const query = sim.world.use(AgentProfiles).queryTo(sim.id(`n${index}`), sim.place(to), 0);
  const queue = sim.world.use(PathQueue);
  const [ticket, before] = [queue.submit({ ...query, from: sim.place(from), ...more }), queue.totals.work];
  while (!ticket.result) queue.dispatch();
  const { status, path } = ticket.result;
  return { status, points: path?.points, length: path?.length, work: queue.totals.work - before };
}

/** The parts of a path between portals. */
function legsOf({ points }) {
  const legs = [];
  for (let at = 0; at < points.length; at += POINT_FIELDS) {
    if (at === 0 || points[at + POINT_PORTAL]) legs.push([]);
    legs.at(-1).push(points.slice(at, at + 2));
  }
  return legs;
}

/** Its length, its portals, and the toll of each tile that its centre enters. */
function costOf(rows, path, tolls) {
  const entered = new Map();
  for (const leg of legsOf(path)) {
    for (let i = 1; i < leg.length; i++) {
      const [[fromX, fromY], [toX, toY]] = [leg[i - 1], leg[i]];
      for (let step = 0, steps = Math.ceil(2 * Math.hypot(toX - fromX, toY - fromY)); step < steps; step++) {
        const [x, y] = [fromX + ((toX - fromX) * step) / steps, fromY + ((toY - fromY) * step) / steps].map(Math.floor);
        entered.set(y * 1000 + x, tolls[rows[y][x]] ?? 0);
      }
    }
  }
  return [...entered.values()].reduce((sum, toll) => sum + toll, path.length + legsOf(path).length - 1);
}

const WALKER = { who: {}, tolls: { "+": 0.5 } };
const CAST = [
  WALKER,
  { who: { proto: "Guard" }, tolls: { "+": 0.5, a: 0.5 } },
  { who: { blackboard: { NavInteract: false } }, tolls: {} },
  { who: { blackboard: { NavPry: true, NavClimb: true } }, tolls: { "+": 0.5, L: 10, a: 19, t: 2.75 } },
  { who: { radius: 0.8 }, tolls: { "+": 0.5 }, size: 2 },
];

test.each([0, 1, 2, 3, 4, 5])(
  "far paths exist just when the oracle's do, and cost within 5%% of those, through edits: level %i",
  (seed) => {
    const random = dice(seed);
    const plan = { doors: "..++++aL#", doorWidth: 1 + (seed % 3), litter: "tttt#+", chance: 0.03 };
    const tiles = randomRooms(random, 90 + random.below(50), 70 + random.below(40), plan);
    const isRoomy = ([x, y]) =>
      [-1, 0, 1].every((dy) => tiles[(y | 0) + dy]?.slice((x | 0) - 1, (x | 0) + 2).join("") === "...");
    const spots = floorOf(rowsFrom(tiles)).filter(isRoomy);
    let portals = Array.from({ length: [0, 2, 30][seed >> 1] }, (_, id) => ({
      id: `p${id}`,
      from: random.pick(spots),
      to: random.pick(spots),
    }));
    const ends = portals.flatMap(({ from, to }) => [from, to]);
    const sim = level(tiles, CAST, portals);
    const ratios = CAST.map(() => []);
    for (let round = 0; round < 3; round++) {
      const rows = rowsFrom(tiles);
      const free = spots.filter(isRoomy);
      CAST.forEach(({ tolls, size = 1, who: { radius = 0.35 } }, index) => {
        // A large body stands at the corner of a tile, and its cell is the one up and to the left of that.
        const [stand, cellOf] = [
          ([x, y]) => [x + (size - 1) / 2, y + (size - 1) / 2],
          ([x, y]) => [x - size + 1, y - size + 1],
        ];
        const mouths = portals.map(({ from, to }) => ({ from: cellOf(from), to: cellOf(to) }));
        const from = random.pick(free);
        const best = cheapestWays(rows, from, { size, tolls, portals: mouths });
        for (let query = 0; query < 12; query++) {
          const to = random.pick(free);
          const path = ask(sim, index, stand(from), stand(to));
          expect(path.status, `${index} from ${from} to ${to}`).toBe(best(to) < Infinity ? "found" : "unreachable");
          if (!path.points || best(to) === 0) continue;
          const legs = legsOf(path);
          expect([legs[0][0], legs.at(-1).at(-1)]).toEqual([stand(from), stand(to)]);
          for (const leg of legs)
            expect(clearanceAlong(rows, leg, Object.keys(tolls).join(""), 0.2)).toBeGreaterThan(radius - 1e-3);
          ratios[index].push(costOf(rows, path, tolls) / best(to));
        }
      });
      for (let edits = [3, 60, 0][round]; edits > 0; edits--) {
        // Half of them are on or beside the borders of chunks.
        const [x, y] = [tiles[0].length, tiles.length].map((side) =>
          random.pick([random.below(side), 15 + 16 * random.below(3) + random.below(3)]),
        );
        if (ends.some((end) => Math.abs(end[0] - x) < 3 && Math.abs(end[1] - y) < 3)) continue;
        tiles[y][x] = random.pick([..."..#t+La"]);
        sim.run(`tile ${x} ${y} ${tiles[y][x]}`);
      }
      if (portals.length > 0) sim.run(`undock ${portals[0].id}`);
      portals = portals.slice(1);
      sim.after(0.5);
    }
    for (const ofOne of ratios.filter(({ length }) => length > 0)) {
      expect(ofOne.reduce((a, b) => a + b) / ofOne.length).toBeLessThan(1.05);
      expect(Math.max(...ofOne)).toBeLessThan(1.3);
    }
    expect(ratios.flat().length).toBeGreaterThan(60);
  },
);

test.each([0, 1, 2])(
  "after edits, far paths and the work charged for them are those of a fresh world: level %i",
  (seed) => {
    const random = dice(seed);
    const tiles = randomRooms(random, 100, 80, { doors: "..++aL=c", doorWidth: 2, litter: "ttt#nsec", chance: 0.04 });
    const ends = [10.5, 50.5, 90.5].flatMap((x) => [8.5, 72.5].map((y) => [x, y]));
    for (const [x, y] of ends) tiles[y | 0][x | 0] = ".";
    const portals = [0, 1, 2].map((at) => ({ id: `p${at}`, from: ends[at], to: ends[5 - at] }));
    const undocked = [];
    const fresh = () => undocked.reduce((sim, id) => sim.run(`undock ${id}`), level(tiles, CAST, portals));
    const edited = fresh();
    const answers = (sim, trips, order) =>
      order.flatMap((index) => trips.map((trip) => [index, ask(sim, index, ...trip)])).sort(([a], [b]) => a - b);
    for (let round = 0; round < 4; round++) {
      const floor = floorOf(rowsFrom(tiles));
      const trips = Array.from({ length: 12 }, () => [
        random.pick(floor.slice(0, 1500)),
        random.pick(floor.slice(-1500)),
      ]);
      const found = answers(edited, trips, [0, 1, 2, 3, 4]);
      expect(found).toEqual(answers(fresh(), trips, [4, 3, 2, 1, 0]));
      // The one that can pry and climb is stopped only by walls, so a path is refused only if the hierarchy has lost a way.
      const query = edited.world.use(AgentProfiles).queryTo(edited.id("n3"), edited.place([0, 0]), 0);
      const isJoined = ([from, to]) =>
        edited.world.use(PathQueue).isReachable({ ...query, from: edited.place(from), to: edited.place(to) });
      expect(found.flatMap(([index, { status }]) => (index === 3 ? status === "found" : []))).toEqual(
        trips.map(isJoined),
      );
      for (let edits = random.pick([2, 80]); edits > 0; edits--) {
        const [x, y] = [100, 80].map((side) =>
          random.pick([random.below(side), 13 + 16 * random.below(4) + random.below(7)]),
        );
        if (ends.some((end) => (end[0] | 0) === x && (end[1] | 0) === y)) continue;
        tiles[y][x] = random.pick([..."...#t+La=c"]);
        edited.run(`tile ${x} ${y} ${tiles[y][x]}`);
      }
      undocked.push(`p${round % 3}`);
      edited.run(`undock ${undocked.at(-1)}`).after(0.5);
    }
  },
);

/** Two rows of ten rooms of 12 by 12, with a door in each wall and a few tables. */
function terrace() {
  const tile = (x, y) => {
    if (x % 12 === 0 || y % 12 === 0) return (x % 12 === 6 && y === 12) || (y % 12 === 6 && x % 120 !== 0) ? "+" : "#";
    return x % 4 === 3 && y % 6 === 3 ? "t" : ".";
  };
  return Array.from({ length: 25 }, (_, y) => Array.from({ length: 121 }, (_, x) => tile(x, y)));
}
const ALONG_TERRACE = [
  [9.5, 6.5],
  [115.5, 6.5],
];

test("a door that opens or shuts outdates the hierarchy only of those who cannot open it", () => {
  const sim = level(terrace(), [WALKER, { who: { blackboard: { NavInteract: false, NavPry: true } } }]);
  const hasHierarchy = () =>
    ["n0", "n1"].map((name) => sim.world.use(Navigation).hasHierarchy(sim.world.use(AgentProfiles).of(sim.id(name))));
  expect(hasHierarchy()).toEqual([false, false]);
  for (const action of ["open", "shut"]) {
    for (const index of [0, 1]) ask(sim, index, ...ALONG_TERRACE);
    expect(hasHierarchy()).toEqual([true, true]);
    sim.run(`door 60 6 ${action}`).after(1);
    expect(hasHierarchy()).toEqual([true, false]);
  }
  sim.run("door 60 6 lock").after(1);
  expect(hasHierarchy()).toEqual([false, false]);
  expect(ask(sim, 0, ...ALONG_TERRACE).length).toBeGreaterThan(115);
});

test("a far path goes round a body in a doorway, if that costs no more than it may", () => {
  const sim = level(terrace(), [WALKER]);
  const blockingBodies = [{ ...sim.place([12.5, 6.5]), radius: 0.35 }];
  const round = ask(sim, 0, ...ALONG_TERRACE, { blockingBodies });
  expect(legsOf(round)[0]).toContainEqual([12.5, 18.5].map((at) => expect.closeTo(at, -0.5)));
  expect(clearanceAlong(rowsFrom(terrace()), legsOf(round)[0], "+")).toBeGreaterThan(0.349);
  expect(ask(sim, 0, ...ALONG_TERRACE, { blockingBodies, mostCost: 140 }).points).toEqual(round.points);
  expect(ask(sim, 0, ...ALONG_TERRACE, { blockingBodies, mostCost: 115 }).status).toBe("unreachable");
  expect(ask(sim, 0, ...ALONG_TERRACE).length, "the body has left no trace").toBeCloseTo(106);
});

test("a world that is saved while far requests wait gives each the same path in the same tick", () => {
  const cast = Array.from({ length: 200 }, (_, index) => ({ proto: "Walker", name: `n${index}`, in: [0, 0, 36, 24] }));
  const sim = simulate(rowsFrom(terrace()).join("\n"), { world: { spawn: cast } });
  for (const { name } of cast) sim.run(`goto ${name} 115.5 6.5`);
  sim.run("tile 72 6 #").after(0.1);
  expect(sim.world.use(PathQueue).depth).toBeGreaterThan(0);
  const loaded = sim.savedAndLoaded();
  for (let tick = 0; tick < 30; tick++) loaded.step();
  expect(loaded.hash()).toBe(sim.after(1).simulation.hash());
});

test("a short request does not wait for far ones, and far ones are answered however many short ones come", () => {
  const sim = level(terrace(), [WALKER]);
  const queue = sim.world.use(PathQueue);
  const query = sim.world.use(AgentProfiles).queryTo(sim.id("n0"), sim.place([0, 0]), 0);
  const submit = (from, to) => queue.submit({ ...query, from: sim.place(from), to: sim.place(to) });
  const far = Array.from({ length: 1000 }, () => submit(...ALONG_TERRACE));
  const short = submit([9.5, 4.5], [14.5, 2.5]);
  sim.simulation.step();
  expect([short.result?.status, far.at(-1).result]).toEqual(["found", undefined]);
  for (let tick = 0; tick < 30; tick++) {
    while (queue.depth < 3000) submit([9.5, 4.5], [14.5, 2.5]);
    sim.simulation.step();
  }
  expect(far.filter(({ result }) => result?.status !== "found")).toEqual([]);
});
