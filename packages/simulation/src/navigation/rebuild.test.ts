import { Navigation, PathQueue } from "@populace/navigation";
import { expect, test } from "vitest";
import { dice, room, simulate } from "../simulate.fixture.js";
import { floorOf, LEGEND, pathOf, randomMap } from "./maps.fixture.js";

const polygonsAt = (sim, x, y) =>
  sim.simulation.draw("polys", 0, [x, y, 1, 1]).shapes.map(({ tone, points }) => [tone, points[1], points[5]]);

test("a wall is one polygon, and a tile with two windoors is three", () => {
  const sim = simulate("#=.", { legend: LEGEND });
  expect(polygonsAt(sim, 0, 0)).toEqual([["blocked", 0, 1]]);
  expect(polygonsAt(sim, 1, 0)).toEqual([
    ["costly", 0, 0.25],
    ["free", 0.25, 0.75],
    ["costly", 0.75, 1],
  ]);
  const crumbs = sim.simulation.draw("breadcrumbs", 0, [1, 0, 1, 1]).shapes;
  expect(crumbs.map(({ points }) => points.length / 2)).toEqual([4, 8, 4]);
});

test.each([
  ["a tile", "tile 1 0 #", "..+"],
  ["a door", "door 1 0 open", ".+."],
  ["an anchored entity that comes", "spawn Table 1.5 0.5", "..."],
  ["an anchored entity that goes", "despawn 1", ".w."],
])("%s dirties its chunk, which is rebuilt 0.45 s later", (_, change, picture) => {
  const sim = simulate(picture).after(1);
  const before = polygonsAt(sim, 1, 0);
  expect(polygonsAt(sim.run(change).after(0.43), 1, 0)).toEqual(before);
  expect(polygonsAt(sim.after(0.03), 1, 0)).not.toEqual(before);
});

test("a change that is undone before the rebuild changes nothing", () => {
  const sim = simulate("..+..");
  const { changes } = sim.world.use(Navigation);
  const { revision } = changes;
  sim.run("tile 2 0 #").run("tile 2 0 +").after(1);
  expect(changes.revision).toBe(revision);
});

test("a graph rebuilt after random edits equals a fresh one, and answers alike", () => {
  const odd = "###~+Lwtns=c";
  const cast = [
    { proto: "Walker", name: "small" },
    { proto: "Walker", name: "handless", blackboard: { NavInteract: false } },
    { proto: "Walker", name: "large", radius: 0.8, blackboard: { NavSmash: true, NavClimb: true } },
  ];
  // The cast stand on a grid apart, where no edit can move them.
  const world = {
    grids: [{ id: "wings", origin: [0, 100], tiles: room(9, 4) }],
    spawn: cast.map((who, index) => ({ ...who, at: [2 + 3 * index, 103] })),
    portals: [{ from: [5.5, 102.5], to: [16.5, 15.5] }],
  };
  const layersOf = (sim) =>
    sim.world
      .use(Navigation)
      .graph.layers[0].flatMap(({ cells, stops, furnitureStops }) =>
        [cells, ...Object.values(stops), ...Object.values(furnitureStops)].map(String),
      );
  for (let seed = 0; seed < 8; seed++) {
    const random = dice(seed);
    const tiles = randomMap(random, 37, 35, odd, 0.1 + 0.04 * seed).map((row) => [...row]);
    tiles[15][16] = ".";
    const picture = () => tiles.map((row) => row.join("")).join("\n");
    const edited = simulate(picture(), { legend: LEGEND, world });
    for (let round = 0; round < 5; round++) {
      // Asking first fills every cache that the edits must then correct.
      for (const { name } of cast) pathOf(edited, name, [1.5, 1.5]);
      for (let edits = random.pick([1, 2, 60]); edits > 0; edits--) {
        const [x, y] = [random.pick([random.below(37), 15, 31, 32]), random.pick([random.below(35), 16, 31])];
        if (x === 16 && y === 15) continue;
        tiles[y][x] = random.pick([...odd, ..."......"]);
        edited.run(`tile ${x} ${y} ${tiles[y][x]}`);
      }
      edited.after(0.5);
    }
    const fresh = simulate(picture(), { legend: LEGEND, world });
    for (let query = 0; query < 20; query++) {
      const goal = random.pick(floorOf(picture().split("\n")));
      for (const { name } of cast)
        expect(pathOf(edited, name, goal, { range: 1 })).toEqual(pathOf(fresh, name, goal, { range: 1 }));
    }
    expect(layersOf(edited)).toEqual(layersOf(fresh));
    for (const view of ["polys", "neighbors"]) {
      expect(JSON.stringify(edited.simulation.draw(view, 0))).toBe(JSON.stringify(fresh.simulation.draw(view, 0)));
    }
  }
});

test("only the paths through changed polygons are searched again", () => {
  const sim = simulate(
    `
    A............C
    ..............
    B............D`,
    { cast: { A: { proto: "Walker", speed: 1 }, B: { proto: "Walker", speed: 1 } } },
  );
  const { totals } = sim.world.use(PathQueue);
  sim.run("goto A @C").run("goto B @D").after(2);
  expect(totals.searched).toBe(2);
  sim.run("tile 5 1 #").after(1);
  expect(totals.searched, "a wall beside both paths").toBe(2);
  sim.run("tile 0 0 #").after(1);
  expect(totals.searched, "a wall behind A").toBe(2);
  sim.run("tile 10 0 #").after(1);
  expect(totals.searched, "a wall ahead of A").toBe(3);
  expect(sim.after(12).outcomes()).toEqual(["arrived", "arrived"]);
});
