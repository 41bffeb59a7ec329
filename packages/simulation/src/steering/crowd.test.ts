import { Bodies, Transforms } from "@populace/core";
import { PathQueue } from "@populace/navigation";
import { Steering } from "@populace/steering";
import { expect, test } from "vitest";
import { clearance, LEGEND, randomMap } from "../navigation/maps.fixture.js";
import { dice, room, simulate } from "../simulate.fixture.js";

const walkers = (count, area, more) => ({ proto: "Walker", count, in: area, ...more });
const arrivals = (count) => Array(count).fill("arrived");

function walled(picture, tileAt) {
  return picture
    .split("\n")
    .map((row, y) => row.replace(/\./g, (_, x) => tileAt(x, y) ?? "."))
    .join("\n");
}

/**
 * Runs until every order has ended, measuring how the crowd looks, and then checks that it comes to rest. `squeezing`
 * is the share of the time that a body may be within 0.5 m of another.
 */
function watch(sim, seconds, { squeezing = 0 } = {}) {
  const { x, y } = sim.world.use(Transforms);
  const bodies = sim.world.use(Bodies);
  const crowd = [...bodies.members()];
  const last = crowd.map(() => [0, 0]);
  const ordered = crowd.filter((entity) => sim.inspect(sim.world.serial[entity]).goal).length;
  let [closest, squeezed, reversals, ended] = [Infinity, 0, 0, 0];
  sim.world.events.listen(() => ended++, ["arrived", "moveFailed"]);
  sim.until(() => {
    const close = new Set();
    crowd.forEach((entity, index) => {
      const velocity = [bodies.vx[entity], bodies.vy[entity]];
      if (velocity[0] * last[index][0] + velocity[1] * last[index][1] < -0.25) reversals++;
      last[index] = velocity;
      for (let other = 0; other < index && sim.world.tick % 3 === 0; other++) {
        const squared = (x[entity] - x[crowd[other]]) ** 2 + (y[entity] - y[crowd[other]]) ** 2;
        closest = Math.min(closest, squared);
        if (squared < 0.5 ** 2) close.add(index).add(other);
      }
    });
    squeezed += 3 * close.size;
    return ended === ordered;
  }, seconds);
  expect(Math.sqrt(closest), "the closest two ever came").toBeGreaterThan(0.15);
  expect(squeezed / crowd.length / sim.world.tick, "the share of the time squeezed").toBeLessThanOrEqual(squeezing);
  expect(reversals / crowd.length / sim.world.time, "sudden reversals, for each NPC and second").toBeLessThan(
    squeezing > 0.1 ? 1 : 0.5,
  );
  const settled = sim.after(10).simulation.summary();
  expect(sim.after(3).simulation.summary()).toEqual(settled);
  return sim;
}

function sendAll(sim, goalOf) {
  for (const entity of sim.simulation.summary()) sim.run(`goto ${entity.id} ${goalOf(entity).join(" ")}`);
  return sim;
}

test("a walker goes round one who stands idle, within twice the free travel time, and does not move it", () => {
  const sim = simulate("N.M.G/.....", { cast: { N: "Walker", M: "Walker" } });
  sim.run("goto N @G").after((2 * 4) / 4.5);
  expect([sim.outcomes(), sim.distance("M", sim.markers.M)]).toEqual([["arrived"], 0]);
});

test("one who stands in a doorway makes room, and goes back", () => {
  const sim = simulate("...#.../N..M..G/...#...", { cast: { N: "Walker", M: "Walker" } });
  watch(sim.run("goto N @G"), 4, { squeezing: 0.25 });
  expect(sim.outcomes()).toEqual(["arrived"]);
  expect(sim.distance("M", sim.markers.M)).toBeLessThan(0.2);
});

test("behind one who cannot move, a walker searches again and then fails as stuck", () => {
  const sim = simulate("N.M.G", { cast: { N: "Walker", M: { proto: "Walker", speed: 0 } } });
  watch(sim.run("goto N @G"), 8);
  expect(sim.outcomes()).toEqual(["stuck"]);
  expect(sim.world.use(PathQueue).totals.searched).toBeGreaterThan(1);
});

test("bodies spawned on one point part, and come to rest", () => {
  const sim = simulate(room(9, 9), { world: { spawn: Array(12).fill({ proto: "Walker", at: [5, 5] }) } });
  const settled = sim.after(4).simulation.summary();
  expect(sim.after(1).simulation.summary()).toEqual(settled);
  for (const { id } of settled)
    for (let other = 1; other < id; other++) expect(sim.distance(id, String(other))).toBeGreaterThan(0.65);
});

test.each([".", "+"])("200 leave a room by one door (%s), and all get out", (door) => {
  const picture = walled(room(50, 24), (x, y) => (x === 22 ? (y === 12 ? door : "#") : undefined));
  const sim = simulate(picture, { world: { spawn: [walkers(200, [1, 1, 20, 24])] } });
  watch(
    sendAll(sim, () => [38.5, 12.5]),
    90,
    { squeezing: 0.01 },
  );
  expect(sim.outcomes()).toEqual(arrivals(200));
  expect(sim.simulation.summary().filter(({ x }) => x < 23)).toEqual([]);
});

test.each([
  [30, 4.5, 1],
  [30, 4.5, 2],
  [10, 4.5, 3],
  [60, 1.4, 4],
  [120, 9, 5],
])(
  "at %s ticks a second and %s m/s, two groups of 50 pass through each other in a corridor 4 wide",
  (tickRate, speed, seed) => {
    const spawn = [walkers(50, [1, 1, 16, 4], { speed }), walkers(50, [55, 1, 16, 4], { speed })];
    const sim = simulate(room(70, 4), { world: { tickRate, seed, spawn } });
    watch(
      sendAll(sim, ({ id, x, y }) => [x + (id <= 50 ? 54 : -54), y]),
      25 + 120 / speed,
      { squeezing: 0.01 },
    );
    expect(sim.outcomes()).toEqual(arrivals(100));
    expect(sim.simulation.summary().filter(({ id, x }) => (id <= 50 ? x < 52 : x > 20))).toEqual([]);
  },
);

test.each([15, 30, 60])("at %s ticks a second, 100 on a circle swap sides", (tickRate) => {
  const ring = Array.from({ length: 100 }, (_, i) => [
    21 + 17 * Math.cos((i * Math.PI) / 50),
    21 + 17 * Math.sin((i * Math.PI) / 50),
  ]);
  const sim = simulate(room(40, 40), { world: { tickRate, spawn: ring.map((at) => ({ proto: "Walker", at })) } });
  watch(
    sendAll(sim, ({ x, y }) => [42 - x, 42 - y]),
    40,
  );
  expect(sim.outcomes()).toEqual(arrivals(100));
  expect(Math.max(...ring.map((_, i) => sim.distance(i + 1, ring[(i + 50) % 100])))).toBeLessThan(0.5);
});

test.each([1, 2, 5])("in a passage one wide, %s against as many sort it out", (count) => {
  const picture = walled(room(30, 7), (x, y) => (x > 8 && x < 22 && y !== 4 ? "#" : undefined));
  const sim = simulate(picture, { world: { spawn: [walkers(count, [1, 1, 5, 7]), walkers(count, [26, 1, 5, 7])] } });
  watch(
    sendAll(sim, ({ id, x, y }) => [x + (id <= count ? 25 : -25), y]),
    15,
    { squeezing: 0.25 },
  );
  expect(sim.outcomes()).toEqual(arrivals(2 * count));
});

const ENEMIES = `
  - { type: entity, id: Red, parent: Walker, components: [{ type: NpcFactionMember, factions: [Xeno] }] }
  - { type: entity, id: Blue, parent: Walker, components: [{ type: NpcFactionMember, factions: [Crew] }] }`;

test("in a passage one wide with no end to step aside in, friends squeeze past each other", () => {
  const sim = simulate("A........B", { cast: { A: "Walker", B: "Walker" } });
  watch(sim.run("goto A @B").run("goto B @A"), 5, { squeezing: 0.25 });
  expect([sim.outcomes(), sim.distance("A", sim.markers.B) < 0.5, sim.distance("B", sim.markers.A) < 0.5]).toEqual([
    arrivals(2),
    true,
    true,
  ]);
});

test("there, enemies do not, and both their moves end", () => {
  const sim = simulate("A........B", { yaml: ENEMIES, cast: { A: "Red", B: "Blue" } });
  watch(sim.run("goto A @B").run("goto B @A"), 40);
  expect([sim.outcomes("A").length, sim.outcomes("B").length]).toEqual([1, 1]);
  expect(sim.entity("A").x).toBeLessThan(sim.entity("B").x);
});

test.each([0, 1, 2, 3, 4, 5])("wanderers in a passage one wide do not starve an order (seed %s)", (seed) => {
  const spawn = [{ proto: "Wanderer", count: 3, in: [4, 0, 12, 1] }];
  const sim = simulate(`N${".".repeat(18)}G`, { cast: { N: "Walker" }, world: { seed, spawn } });
  expect(sim.run("goto N @G").after(10).outcomes("N")).toEqual(["arrived"]);
});

test.each([
  [2, 1],
  [10, 2],
  [100, 5.6],
])("%s sent to one point settle within %s m of it, and stay still", (count, reach) => {
  const sim = simulate(room(40, 30), { world: { spawn: [walkers(count, [1, 1, 14, 30])] } });
  watch(
    sendAll(sim, () => [28.5, 15.5]),
    30,
  );
  expect(sim.outcomes()).toEqual(arrivals(count));
  expect(Math.max(...sim.simulation.summary().map(({ id }) => sim.distance(id, [28.5, 15.5])))).toBeLessThan(reach);
});

const closet = (x, y) => ((x === 27 && y !== 10) || (x > 27 && Math.abs(y - 10) > 1) ? "#" : undefined);

// The reach is what so many need if they cover half of the floor that is open to them.
test.each([
  ["against a wall", 60, [30.5, 10.5], 5.5, undefined],
  ["in a corner", 60, [30.5, 1.5], 7.5, undefined],
  ["in a corner", 12, [30.6, 1.4], 3.5, undefined],
  ["at the end of a passage one wide", 20, [30.5, 10.5], 8, (x, y) => (x > 25 && y !== 10 ? "#" : undefined)],
  ["behind a block", 60, [23.5, 10.5], 6.5, (x, y) => (x >= 20 && x < 23 && y >= 8 && y < 13 ? "#" : undefined)],
  ["in a closet that is too small", 40, [29.5, 10.5], 7, closet],
])("sent to a spot %s, a group of %s settles, and each says that it has arrived", (_, count, goal, reach, tileAt) => {
  const picture = tileAt ? walled(room(30, 20), tileAt) : room(30, 20);
  const sim = simulate(picture, { world: { spawn: [walkers(count, [1, 1, 12, 20])] } });
  watch(
    sendAll(sim, () => goal),
    30,
    { squeezing: tileAt === closet ? 0.05 : 0.005 },
  );
  expect(sim.outcomes()).toEqual(arrivals(count));
  expect(Math.max(...sim.simulation.summary().map(({ id }) => sim.distance(id, goal)))).toBeLessThan(reach);
});

test.each([
  [24, [22.5, 10.5]],
  [32, [23.5, 10.5]],
  [40, [21.5, 9.5]],
])("%s who are sent to %s, just inside a large room, do not settle outside its door", (count, goal) => {
  const picture = walled(room(34, 20), (x, y) => (x === 20 ? (y === 10 ? "+" : "#") : undefined));
  const sim = simulate(picture, { world: { spawn: [walkers(count, [5, 5, 10, 10])] } });
  for (const { id, proto } of sim.simulation.summary()) if (proto === "Walker") sim.run(`goto ${id} ${goal.join(" ")}`);
  sim.until(() => sim.outcomes().length === count, 60);
  expect(sim.outcomes()).toEqual(arrivals(count));
  expect(sim.simulation.summary().filter(({ x }) => x < 20).length).toBeLessThanOrEqual(count / 8);
});

test("ten attackers surround a target, do not stack, and all land blows", () => {
  const yaml = "- { type: entity, id: Post, parent: Dummy, components: [{ type: Health, max: 100000 }] }";
  const spawn = [
    { proto: "Post", name: "post", at: [14, 10] },
    { proto: "Xeno", count: 10, in: [4, 7, 3, 6] },
  ];
  const sim = simulate(room(24, 20), { yaml, world: { spawn } }).after(6);
  const sides = [0, 0, 0, 0];
  let closest = Infinity;
  sim.after(10, () => {
    for (const { id, x, y } of sim.simulation.summary().slice(1)) {
      sides[2 * (x > 14) + (y > 10)] += 1 / 300;
      for (let other = 1; other < id; other++) closest = Math.min(closest, sim.distance(id, String(other)));
    }
  });
  expect(closest).toBeGreaterThan(0.55);
  expect(Math.min(...sides), "attackers in the emptiest quarter, on average").toBeGreaterThan(1);
  expect(new Set(sim.events("damaged").map(({ by }) => by)).size).toBe(10);
  expect(sim.distance("post", [14, 10])).toBeLessThan(0.3);
});

test.each([
  [10, 4.5],
  [10, 20],
  [30, 60],
])("at %s ticks a second and %s m/s, no one tunnels through a body or a thin door", (tickRate, speed) => {
  const cast = {
    A: { proto: "Red", speed },
    B: { proto: "Blue", speed },
    C: { proto: "Walker", speed, blackboard: { NavInteract: false } },
  };
  const sim = simulate(`A${".".repeat(28)}B/${"#".repeat(30)}/C${".".repeat(29)}`, {
    cast,
    yaml: ENEMIES,
    legend: { e: "WindoorEast" },
    world: { tickRate },
  });
  sim.run("goto A @B").run("goto B @A").run("goto C 29.5 2.5").after(0.1).run("tile 15 2 e");
  sim.after(8, () => {
    expect(sim.entity("B").x - sim.entity("A").x).toBeGreaterThan(0.3);
    expect(sim.entity("C").x).toBeLessThan(15.41);
  });
});

test("the steering view shows twelve interests, danger towards a body ahead, and a choice that avoids it", () => {
  const sim = simulate("........./N...M...G/.........", { cast: { N: "Walker", M: "Walker" } });
  sim.run("goto N @G").until(() => sim.entity("N").x > 2.3);
  const spokes = (tone) =>
    sim.simulation
      .draw("steering", 1)
      .shapes.filter((shape) => shape.tone === tone)
      .map(({ points: [x, y, toX, toY] }) => [toX - x, toY - y]);
  expect(spokes("interest")).toHaveLength(12);
  expect(spokes("danger").some(([dx, dy]) => dx > 5 * Math.abs(dy))).toBe(true);
  expect(Math.abs(spokes("chosen")[0][1])).toBeGreaterThan(0.4);
});

test("a pursuer held fast fails as stuck, however its target runs about", () => {
  const sim = simulate("N.T.G.....H", { cast: { N: "Walker", T: { proto: "Walker", speed: 0 }, G: "Walker" } });
  sim.world.use(Steering).moveTo(sim.id("N"), sim.place([4.5, 0.5]), { range: 1, target: sim.id("G") });
  sim.run("goto G @H").after(3).run("goto G 9 0.5").after(1).run("goto G @H").after(2);
  expect(sim.outcomes("N")).toEqual(["stuck"]);
});

test.each([0, 1, 2, 3, 4, 5])(
  "amid fights, edits and orders, no one is ever in a wall and each order ends once (seed %s)",
  (seed) => {
    const random = dice(seed);
    const tiles = randomMap(random, 30, 20, "####~+Lwtn", 0.2).map((row) => [...row]);
    const everywhere = [0, 0, 30, 20];
    const spawn = [
      walkers(12, everywhere),
      walkers(3, everywhere, { radius: 0.2, speed: 9 }),
      ...Object.entries({ Wanderer: 15, Crew: 6, Xeno: 4, Turret: 2 }).map(([proto, count]) => ({
        proto,
        count,
        in: everywhere,
      })),
    ];
    const picture = tiles.map((row) => row.join("")).join("\n");
    const sim = simulate(picture, { legend: LEGEND, world: { seed, spawn, tickRate: random.pick([10, 30, 60]) } });
    const bodies = sim.world.use(Bodies);
    const checkWalls = () => {
      for (const { id, x, y } of sim.simulation.summary()) {
        if (!(clearance(tiles, x, y, "+Lwtn") > bodies.radius[sim.id(id)] - 1e-4))
          expect.fail(`${id} is in a wall at ${x}, ${y}`);
      }
    };
    for (let order = 0; order < 100; order++) {
      const [x, y] = [random.below(30), random.below(20)];
      tiles[y][x] = random.pick([..."...#+wt"]);
      sim
        .run(`tile ${x} ${y} ${tiles[y][x]}`)
        .run(`goto ${1 + random.below(15)} ${random.next() * 30} ${random.next() * 20}`);
      sim.after(0.3, checkWalls);
    }
    sim.after(40);
    const ends = sim.log.filter(({ type, entity }) => entity <= 15 && (type === "arrived" || type === "moveFailed"));
    expect([ends.length, sim.events("error")]).toEqual([100, []]);
    expect(ends.filter(({ reason }) => reason === "stuck").length).toBeLessThan(8);
  },
);

test.each([5, 7])("streams that lock solid in a corridor squeeze free, and no one gives up (seed %s)", (seed) => {
  const spawn = [walkers(50, [1, 1, 16, 4], { speed: 2.5 }), walkers(50, [55, 1, 16, 4], { speed: 2.5 })];
  const sim = simulate(room(70, 4), { world: { seed, spawn } });
  watch(
    sendAll(sim, ({ id, x, y }) => [x + (id <= 50 ? 54 : -54), y]),
    80,
    { squeezing: 0.02 },
  );
  expect(sim.outcomes()).toEqual(arrivals(100));
});
