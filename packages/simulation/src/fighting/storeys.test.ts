import { Rays, Shadow, Surfaces } from "@populace/navigation";
import { PlayerVisibility } from "@populace/simulation";
import { describe, expect, test } from "vitest";
import { act, entity } from "../authoring.fixture.js";
import { doing, expectToSurviveSaving } from "../gameplay/acts.fixture.js";
import { floorOf, randomMap } from "../navigation/maps.fixture.js";
import { dice, simulate } from "../simulate.fixture.js";

const YARD = ".".repeat(24);
const DECK = ".".repeat(8);
const fire = act("Fire", "targetKey: Enemy");
const toss = act("ThrowGrenade", "targetKey: Enemy");
const strike = act("Strike", "arc: 180");
const SIDE = "NpcFactionMember, factions: [Defence]";
const FOE = entity("Foe", "Dummy", "NpcFactionMember, factions: [Xeno]");

const health = (sim, name) => sim.entity(name).health;
const along = ([x, z]) => [x, 0.5, z];

/** A lane with a deck over its west end. N does the tasks, and its `Enemy` is D. Each stands at an x and a z. */
function scene(tasks, components, where, { height = 3, yard = YARD, deck = DECK } = {}) {
  const cast = Object.fromEntries(Object.entries(where).map(([name, at]) => [name, { proto: "Foe", at: along(at) }]));
  return doing(yard, tasks, [SIDE, ...components], {
    world: { grids: [{ id: "deck", origin: [0, 0, height], tiles: deck }] },
    cast: { ...cast, N: { ...cast.N, proto: "Npc", blackboard: { Enemy: "D", AvoidsGrenades: false } } },
    yaml: FOE,
  });
}

const sees = (sim) => sim.world.use(Rays).sees(sim.id("N"), sim.id("D"));
const playerSees = (sim, viewer, target) => {
  const visibility = sim.world.use(PlayerVisibility).lookFrom(sim.entity(viewer).id);
  visibility.prepareFor(visibility.bounds);
  return visibility.perceives(sim.id(target));
};

describe.each([1, 2, 3])("with a floor %s m above another", (height) => {
  test.each([
    ["up", [3.5, 0], [3.5, height]],
    ["down", [3.5, height], [3.5, 0]],
    ["up at a slant", [2.5, 0], [5.5, height]],
    ["down at a slant", [5.5, height], [4.5, 0]],
  ])("nothing is seen, shot, struck or blasted %s through it", (_, N, D) => {
    const weapons = ["Gun", "MeleeWeapon, range: 7", "Grenades, count: 1"];
    const sim = scene([fire, strike, toss], weapons, { N, D }, { height });
    expect([sees(sim), playerSees(sim, "N", "D")]).toEqual([false, false]);
    expect(sim.after(5).events("exploded").length).toBe(1);
    expect(health(sim, "D")).toBe(100);
  });

  test.each([
    ["below", 0, height, { deck: "...#...." }],
    ["above", height, 0, { yard: `...#${YARD}` }],
  ])("a shot %s passes the other floor's walls and enemies", (_, own, other, map) => {
    const sim = scene([fire], ["Gun"], { N: [0.5, own], X: [5.5, other], D: [7.5, own] }, { height, ...map });
    expect([sees(sim), playerSees(sim, "N", "D")]).toEqual([true, true]);
    expect([health(sim.after(2), "D"), health(sim, "X")]).toEqual([90, 100]);
  });

  test("each floor's own walls and doors still stop sight", () => {
    for (const [z, map] of [
      [0, { yard: `...#${YARD}` }],
      [0, { yard: `...+${YARD}` }],
      [height, { deck: "...#...." }],
      [height, { deck: "...+...." }],
    ])
      expect(sees(scene([], [], { N: [0.5, z], D: [7.5, z] }, { height, ...map }))).toBe(false);
  });
});

test.each([
  ["down from the edge", [7.5, 3], [16.5, 0], 90],
  ["up to the edge", [16.5, 0], [7.5, 3], 90],
  ["down from far back", [0.5, 3], [10.5, 0], 100],
  ["up to far back", [10.5, 0], [0.5, 3], 100],
])("a shot %s of a balcony, from %j to %j, leaves %s health", (_, N, D, left) => {
  const sim = scene([fire], ["Gun"], { N, D });
  expect([sees(sim), playerSees(sim, "N", "D")]).toEqual([left < 100, left < 100]);
  expect(health(sim.after(2), "D")).toBe(left);
});

test("a shot from above passes over one who stands between, but not over one just in front of its target", () => {
  const over = scene([fire], ["Gun"], { N: [7.5, 3], X: [12.5, 0], D: [20.5, 0] }).after(2);
  const into = scene([fire], ["Gun"], { N: [7.5, 3], X: [19.5, 0], D: [20.5, 0] }).after(2);
  expect([over, into].map((sim) => [health(sim, "X"), health(sim, "D")])).toEqual([
    [100, 90],
    [90, 100],
  ]);
});

test.each([
  [3, "#", 12, false],
  [12, "#", 12, true],
  [3, "+", 12, false],
  [12, "+", 12, true],
])("from %s m up, past a %s at x = %s, the yard is seen: %s", (height, tile, x, isSeen) => {
  const yard = YARD.slice(0, x) + tile + YARD.slice(x + 1);
  expect(sees(scene([], [], { N: [7.5, height], D: [15.5, 0] }, { height, yard }))).toBe(isSeen);
});

test.each([
  ["up to a balcony, out of sight", [16.5, 0], [3.5, 3], [3.5, 3]],
  ["down from well back on one", [3.5, 3], [12.5, 0], [12.5, 0]],
  ["up from under one, against its ceiling", [1.5, 0], [6.5, 3], [3.9, 0]],
])("a grenade thrown %s", (_, N, D, [x, z]) => {
  const sim = scene([toss], ["Grenades, radius: 2"], { N, D }).after(0.2);
  expectToSurviveSaving(sim, 2);
  const grenade = sim.entity(sim.events("spawned").at(-1).entity);
  expect([grenade.proto, grenade.z]).toEqual(["LiveGrenade", z]);
  expect(grenade.x).toBeCloseTo(x, 0);
  expect(health(sim.after(2), "D")).toBeCloseTo(z === D[1] ? 0 : 100);
});

test("a grenade that is stopped over a hole falls to the floor below, and bursts there", () => {
  const sim = scene([toss], ["Grenades, radius: 2"], { N: [0.5, 3], D: [7.5, 3], X: [4.5, 0] }, { deck: "....~#.." });
  expect([health(sim.after(4), "X") < 30, health(sim, "D")]).toEqual([true, 100]);
});

test("a shadow map never differs from a ray, whatever the heights of the storeys", () => {
  const random = dice(4);
  const settled = [];
  for (const heights of [[1], [2, -1], [3, 6], [0.5, 2.9]]) {
    const maps = [0, ...heights].map(() => randomMap(random, 14, 14, "#~~+", 0.3));
    const grids = heights.map((z, n) => ({ id: `g${n}`, origin: [0, 0, z], tiles: maps[n + 1].join("\n") }));
    const { world } = simulate(maps[0].join("\n"), { world: { grids } });
    const spots = maps.flatMap((rows, n) =>
      floorOf(rows).map(([x, y]) => world.use(Surfaces).locate(x, y, [0, ...heights][n])),
    );
    const shadows = world.use(Rays).createShadowMap();
    for (let look = 0; look < 20; look++) {
      const eye = random.pick(spots);
      shadows.build(eye, [0, 0, 14, 14]);
      for (const spot of spots.filter((each) => shadows.at(each) !== Shadow.Unsure))
        settled.push(world.use(Rays).canSee(eye, spot) === (shadows.at(spot) === Shadow.Clear));
    }
  }
  expect([settled.length > 1000, settled.includes(false)]).toEqual([true, false]);
});

describe.each([1, 2])("through a floor %s m up", (height) => {
  const world = (spawn, deck = DECK) => ({ grids: [{ id: "deck", origin: [0, 0, height], tiles: deck }], spawn });

  test("no one takes, gives or opens", () => {
    const spawn = [
      { proto: "Player", name: "ann", at: along([3.5, 0]) },
      { proto: "Player", name: "bob", at: along([3.5, height]) },
      { proto: "Goblet", name: "cup", at: along([3.5, height]) },
      { proto: "Walker", name: "cat", at: along([0.5, 0]), blackboard: { NavInteract: true } },
    ];
    const sim = simulate(YARD, { world: world(spawn, ".+......") });
    expect(() => sim.run("take ann cup")).toThrow();
    sim.run("take bob cup");
    expect(() => sim.run("gift bob ann cup")).toThrow();
    expect(sim.run("goto cat 2.3 0.5 0").after(3).outcomes("cat")).toEqual(["arrived"]);
    expect(sim.log.filter(({ type }) => /opened/i.test(type))).toEqual([]);
  });

  test("no one bumps", () => {
    const spawn = [
      { proto: "Walker", name: "ann", at: along([0.5, 0]) },
      { proto: "Walker", name: "bob", at: along([3.5, height]) },
    ];
    const sim = simulate(YARD, { world: world(spawn) }).run("goto ann 7.5 0.5 0");
    sim.after(3, () =>
      expect([sim.entity("ann").y, sim.entity("bob").x, sim.entity("bob").y]).toEqual([0.5, 3.5, 0.5]),
    );
    expect(sim.outcomes("ann")).toEqual(["arrived"]);
  });

  test("no one runs from a grenade", () => {
    const sim = doing(YARD, [act("DropGrenade")], ["Grenades, count: 1"], {
      world: world([
        { proto: "Wanderer", name: "W", at: along([3.5, 0]) },
        { proto: "Wanderer", name: "V", at: along([4.5, height]) },
      ]),
      cast: { N: { proto: "Npc", at: along([3.5, height]) } },
    }).after(4);
    expect([sim.events("evaded", "W").length, sim.events("evaded", "V").length > 0, health(sim, "W")]).toEqual([
      0,
      true,
      100,
    ]);
  });
});
