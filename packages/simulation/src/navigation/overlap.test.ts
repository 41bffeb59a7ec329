import { subjectOf } from "@populace/behavior";
import { Bodies, Overlaps, Transforms } from "@populace/core";
import { TileGrids } from "@populace/navigation";
import { Spawner } from "@populace/simulation";
import { Steering } from "@populace/steering";
import { describe, expect, test } from "vitest";
import { dice, room, simulate } from "../simulate.fixture.js";
import { floorOf, randomMap } from "./maps.fixture.js";

const SIDE = 16;
const CAST = ["Grunt", "LauncherGrunt", "Bomber", "Turret", "Guard", "Xeno", "Xeno", "Xeno", "Shambler", "Wanderer"];

/** Spawns on a tile of a named grid, which a bare point cannot do where another grid comes first. */
function put(sim, grid, proto, [x, y], name) {
  const spawner = sim.world.use(Spawner);
  const place = sim.world.use(TileGrids).named(grid).centreOf(Math.floor(x), Math.floor(y));
  return spawner.spawn(spawner.prototype(proto), place, { name });
}

function worldOf(grids, more = {}) {
  return simulate(".", {
    yaml: "- { type: entity, id: Ear, parent: Dummy, components: [{ type: Senses }] }",
    world: { grids: grids.map(({ rows, ...grid }) => ({ tiles: rows?.join("\n"), ...grid })), ...more },
  });
}

describe("two grids that overlap", () => {
  // Neither has doors or windows, since one that moves or breaks sets off a rebuild and a check of paths on every grid.
  function randomDeck(random, id, firstId) {
    const rows = randomMap(random, SIDE, SIDE, "###_~", 0.15);
    const origin = [100 + random.below(4), 100 + random.below(4)];
    const cast = CAST.map((proto) => [proto, random.pick(floorOf(rows))]);
    return { grid: { id, rows, origin, rotation: random.pick([0, 0, 20]) }, cast, firstId };
  }

  /** By deck: all that happened to its cast, and where each ended. */
  function play(decks) {
    const sim = worldOf(decks.map(({ grid }) => grid));
    for (const { grid, cast, firstId } of decks.toSorted((a, b) => a.firstId - b.firstId)) {
      // An NPC's random numbers, and the ticks in which it thinks, go by its id.
      sim.world.spawned = firstId;
      for (const [number, [proto, at]] of cast.entries()) put(sim, grid.id, proto, at, `${grid.id}${number}`);
    }
    sim.world.spawned = 3000;
    sim.after(8);
    const stories = decks.map(({ grid: { id }, cast }) => {
      const events = sim.log.filter(({ name }) => name?.startsWith(id));
      const ends = cast.map((_, number) => sim.id(`${id}${number}`) && sim.entity(`${id}${number}`));
      return [id, { events, ends }];
    });
    return { sim, ...Object.fromEntries(stories) };
  }

  test("each run as it would without the other", () => {
    const happened = new Set();
    for (let seed = 0; seed < 6; seed++) {
      const random = dice(seed);
      const [upper, lower] = [randomDeck(random, "upper", 1000), randomDeck(random, "lower", 2000)];
      const both = play([upper, lower]);
      expect(both.upper, `seed ${seed}`).toEqual(play([upper]).upper);
      expect(both.lower, `seed ${seed}`).toEqual(play([lower]).lower);
      for (const { type } of both.sim.log) happened.add(type);
    }
    expect([...happened]).toEqual(
      expect.arrayContaining(["newEnemy", "shot", "exploded", "damaged", "died", "arrived"]),
    );
  });

  const open = room(10, 3).split("\n");
  const STACKED = [
    { id: "upper", origin: [100, 0], rows: open },
    { id: "lower", origin: [100, 0], tiles: room(14, 3) },
  ];

  test("a turret fires under the walls of another grid", () => {
    const sim = worldOf([STACKED[0], { id: "roof", origin: [103, 0], tiles: "##\n".repeat(5) }], {
      spawn: [
        { proto: "Turret", name: "turret", at: [101.5, 2.5] },
        { proto: "Xeno", at: [108.5, 2.5], speed: 0 },
      ],
    });
    expect(sim.after(2).events("damaged").length).toBeGreaterThan(0);
  });

  test("a sound is heard on its own grid alone, also after a save", () => {
    const sim = worldOf(STACKED);
    put(sim, "upper", "Ear", [2, 2], "above");
    put(sim, "lower", "Ear", [2, 2], "below");
    const loaded = sim.run("sound Combat 104 2 20 5").savedAndLoaded();
    for (let tick = 0; tick < 6; tick++) loaded.step();
    const hears = (name) => "BestSound" in loaded.execute(`inspect ${name}`).data.blackboard;
    expect([hears("above"), hears("below")]).toEqual([true, false]);
  });

  test("a claim on a spot is no claim on the spot under it", () => {
    const grids = worldOf(STACKED).world.use(TileGrids);
    const [above, below] = STACKED.map(({ id }) => subjectOf(grids.named(id).centreOf(2, 2)));
    expect(above).not.toBe(below);
  });

  test("a walker goes by the portal to a target right under it, and a point means its own grid", () => {
    const sim = worldOf(STACKED, { portals: [{ from: [109.5, 2.5], to: [113.5, 2.5] }] });
    const walker = put(sim, "upper", "Walker", [2, 2], "walker");
    const target = put(sim, "lower", "Dummy", [2, 2], "target");
    const goal = sim.world.use(Transforms).placeOf(target);
    sim.world.use(Steering).moveTo(walker, goal, { range: 1, target });
    sim.until(() => sim.outcomes().length > 0);
    expect([sim.outcomes(), sim.inspect("walker").grid]).toEqual([["arrived"], "lower"]);
    sim.run("goto walker 106.5 1.5").after(3);
    expect([sim.events("crossedPortal").length, sim.distance("walker", [106.5, 1.5]) < 0.1]).toEqual([1, true]);
  });
});

describe("two grids side by side", () => {
  const duel = (sim) => {
    put(sim, "west", "Turret", [1, 1], "turret");
    sim.world.use(Bodies).speed[put(sim, "east", "Xeno", [2, 1], "xeno")] = 0;
    return sim.after(2).events("damaged", "xeno").length > 0;
  };

  test.each([
    ["across a gap", "....\n....\n....", 106, true],
    ["edge to edge", "....\n....\n....", 104, true],
    ["in a bay of void", "....~~~~~~\n....~~~~~~\n....~~~~~~\n..........", 105, true],
    ["but not once a tile of one lies over the other", "....\n....\n....", 103, false],
  ])("shoot at each other %s", (_, tiles, east, isHit) => {
    const grids = [
      { id: "west", origin: [100, 0], tiles },
      { id: "east", origin: [east, 0], tiles: "....\n....\n...." },
    ];
    expect(duel(worldOf(grids))).toBe(isHit);
  });

  test("overlap for just as long as the edits to their tiles say", () => {
    const sim = worldOf([
      { id: "west", origin: [100, 0], tiles: "..#~" },
      { id: "east", origin: [102, 0], tiles: "#~.." },
    ]);
    const after = (line) => sim.run(line).world.use(Overlaps).separates(1, 2);
    expect(sim.world.use(Overlaps).count).toBe(0);
    expect(["tile 102.5 0.5 .", "tile 103.5 0.5 .", "tile 102.5 0.5 ~"].map(after)).toEqual([true, true, false]);
  });
});
