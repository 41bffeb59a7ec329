import { AgentProfiles, Navigation, PathQueue, PathRequests, TileGrids, waypointsOf } from "@populace/navigation";
import { addComponent, removeComponent } from "bitecs";
import { expect, test } from "vitest";
import { dice, room, simulate } from "../simulate.fixture.js";
import { floorOf, pathOf, randomMap } from "./maps.fixture.js";

const AROUND = `
  N.#.G
  ..#..
  .....`;

function queryTo(sim, point, name = "N") {
  return sim.world.use(AgentProfiles).queryTo(sim.id(name), sim.place(point), 0);
}

test("a promise is kept by the next update, and not before", async () => {
  const sim = simulate(AROUND, { cast: { N: "Walker" } });
  let result = null;
  const promise = sim.world
    .use(PathQueue)
    .request(queryTo(sim, sim.markers.G))
    .then((answer) => {
      result = answer;
    });
  await new Promise(setImmediate);
  expect(result).toBeNull();
  sim.simulation.step();
  await promise;
  expect(waypointsOf(result.path).at(-1)).toEqual(sim.markers.G);
});

test("closing the world cancels the promises still open", async () => {
  const sim = simulate(AROUND, { cast: { N: "Walker" } });
  const promise = sim.world.use(PathQueue).request(queryTo(sim, sim.markers.G));
  sim.simulation.close();
  expect(await promise).toEqual({ status: "cancelled" });
});

test("the request component is answered by one event on its entity, and removing it cancels", () => {
  const sim = simulate(AROUND, { cast: { N: "Walker" } });
  const requests = sim.world.use(PathRequests);
  const entity = sim.id("N");
  const ask = (x, y) => {
    addComponent(sim.world.ecs, entity, requests);
    requests.toX[entity] = x;
    requests.toY[entity] = y;
  };
  ask(4.5, 0.5);
  sim.after(1);
  expect(waypointsOf(requests.resultOf(entity).path).at(-1)).toEqual([4.5, 0.5]);
  ask(2.5, 0.5);
  sim.after(1);
  ask(4.5, 0.5);
  removeComponent(sim.world.ecs, entity, requests);
  sim.after(1);
  expect(sim.events("path", "N").map(({ status }) => status)).toEqual(["found", "unreachable", "cancelled"]);
  expect(sim.events("path")[0].tick).toBe(1);
});

test("a request gets the same answer twice, and in a batch as alone", () => {
  const random = dice(3);
  const rows = randomMap(random, 40, 40, "###+", 0.25);
  const floor = floorOf(rows);
  const build = () => simulate(rows.join("\n"), { world: { spawn: [{ proto: "Walker", name: "N", at: floor[400] }] } });
  const goals = Array.from({ length: 20 }, () => random.pick(floor));
  const sim = build();
  const tickets = [...goals, ...goals].map((goal) => sim.world.use(PathQueue).submit(queryTo(sim, goal)));
  sim.after(1);
  const alone = goals.map((goal) => pathOf(build(), "N", goal).points);
  expect(tickets.map(({ result }) => result.path && waypointsOf(result.path))).toEqual([...alone, ...alone]);
});

test("work over the budget waits its turn, in order, and all of it is done", () => {
  const random = dice(1);
  const rows = randomMap(random, 200, 200, "#", 0.2);
  const floor = floorOf(rows);
  const sim = simulate(rows.join("\n"), { world: { spawn: [{ proto: "Walker", name: "N", at: floor[20_000] }] } });
  const queue = sim.world.use(PathQueue);
  // A near goal would overtake these.
  const far = floor.filter(([x, y]) => Math.hypot(x - floor[20_000][0], y - floor[20_000][1]) > 32);
  const tickets = Array.from({ length: 300 }, () => queue.submit(queryTo(sim, random.pick(far))));
  let ticks = 0;
  for (; queue.depth > 0; ticks++) {
    sim.simulation.step();
    const firstWaiting = tickets.findIndex(({ result }) => !result);
    if (firstWaiting >= 0) expect(tickets.slice(firstWaiting).filter(({ result }) => result)).toEqual([]);
  }
  expect(ticks).toBeGreaterThan(1);
  expect(tickets.filter(({ result }) => !result)).toEqual([]);
});

test("a grid removed with dirty chunks, a portal and searches waiting cancels each once, and leaves nothing", () => {
  const sim = simulate(AROUND, {
    cast: { N: "Walker" },
    world: {
      grids: [{ id: "shuttle", origin: [20, 0], tiles: room(4, 4).replace(".", "+") }],
      portals: [{ from: [4.5, 2.5], to: [22.5, 2.5] }],
      spawn: [{ proto: "Walker", name: "pilot", at: [23.5, 3.5] }],
    },
  });
  const { world } = sim.run("tile 22 3 #");
  const queue = world.use(PathQueue);
  const tickets = Array.from({ length: 20 }, (_, index) =>
    queue.submit(index % 2 ? queryTo(sim, [23.5, 2.5]) : queryTo(sim, [0.5, 0.5], "pilot")),
  );
  const navigation = world.use(Navigation);
  world.use(TileGrids).remove(world.use(TileGrids).named("shuttle"));
  sim.after(1);
  expect(tickets.map(({ result }) => result.status)).toEqual(Array(20).fill("cancelled"));
  expect([queue.totals.answered, queue.depth, world.population]).toEqual([20, 0, 1]);
  expect([navigation.graph.portals, navigation.graph.layers[1], navigation.graph.grids[1]]).toEqual([
    [],
    [],
    undefined,
  ]);
  expect(sim.simulation.map().grids.map(({ id }) => id)).toEqual(["main"]);
  expect(sim.run("goto N @G").after(4).outcomes()).toEqual(["arrived"]);
});

test("a request for a point that is no number is refused", () => {
  const sim = simulate(AROUND, { cast: { N: "Walker" } });
  expect(() => sim.world.use(PathQueue).submit(queryTo(sim, [Number.NaN, 0]))).toThrow(/finite/);
});

test("when 200 chase someone who is then sealed in, their requests are refused without a flood", () => {
  const yaml = `
    - { type: entity, id: Hound, parent: Xeno, components: [{ type: HTN, blackboard: { VisionRadius: 100 } }] }
    - { type: entity, id: Prey, parent: Dummy, components: [{ type: Health, max: 1000000 }] }`;
  const spawn = [
    { proto: "Prey", at: [60.5, 60.5] },
    { proto: "Hound", count: 200, in: [1, 1, 30, 30] },
  ];
  const sim = simulate(room(250, 250), { yaml, world: { spawn } }).after(2);
  expect(sim.simulation.summary().filter(({ task }) => task === "MeleeOperator")).toHaveLength(200);
  for (const [x, y] of [
    [59, 60],
    [61, 60],
    [60, 59],
    [60, 61],
  ])
    sim.run(`tile ${x} ${y} #`);
  const { totals } = sim.world.use(PathQueue);
  const before = { ...totals };
  sim.after(6);
  expect(sim.simulation.summary().filter(({ task }) => task === "MeleeOperator")).toEqual([]);
  // One flood of this room would be over 60,000.
  expect((totals.work - before.work) / (totals.answered - before.answered)).toBeLessThan(500);
  expect(totals.longestWait).toBeLessThan(5);
});

test("`findpath` is answered by an event, and moves no one", () => {
  const sim = simulate("N..#.", { cast: { N: "Walker" } });
  sim.run("findpath N 1.5 0.5").run("findpath N 2.5 0.5").after(1).run("findpath N 4.5 0.5").after(1);
  expect(sim.events("path", "N").map(({ status, length }) => [status, length])).toEqual([
    ["cancelled", null],
    ["found", 2],
    ["unreachable", null],
  ]);
  expect(sim.entity("N").x).toBe(0.5);
});
