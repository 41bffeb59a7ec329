import { Fixtures, Rooms } from "@populace/navigation";
import { describe, expect, test } from "vitest";
import { dice, room, rowsOf, simulate } from "../simulate.fixture.ts";

const legend = { "|": "Partition", "=": ["WindoorNorth", "WindoorSouth"], r: "Railing" };
const yaml = "- { type: entity, id: Railing, components: [{ type: Fixture, shape: [0, 0, 1, 0.25] }] }";

function build(picture, options = {}) {
  const sim = simulate(picture, { legend, yaml, ...options });
  return { sim, rooms: sim.world.use(Rooms) };
}

const at = (x, y, surface = 0) => ({ surface, x, y, z: 0 });
const countIn = (picture) => build(picture).rooms.all().length;
const plain = (rooms) =>
  rooms.all().map((one) => {
    const { index, key, x, y, area, left, top, right, bottom } = one;
    const exits = one.exits.map((exit) => ({ ...exit, to: exit.to.key }));
    return JSON.stringify([index, key, x, y, area, left, top, right, bottom, exits, rooms.coverIn(one)]);
  });

/** Walls with doors and gaps in them, and clutter. */
function randomRows(random, width, height) {
  const tiles = Array.from({ length: height }, () => Array(width).fill("."));
  for (let walls = random.below(16); walls > 0; walls--) {
    const [x, y, isLevel] = [random.below(width), random.below(height), random.below(2)];
    for (let i = -15; i < 15; i++) {
      const [atX, atY] = isLevel ? [x + i, y] : [x, y + i];
      if (tiles[atY]?.[atX]) tiles[atY][atX] = random.pick([..."############.+w"]);
    }
  }
  const clutter = random.pick([0, 0.03, 0.1, 0.35]);
  return tiles.map((row) =>
    row.map((tile) => (random.next() < clutter ? random.pick([..."###~t_|+Lr"]) : tile)).join(""),
  );
}

describe("finding rooms", () => {
  const TWO = "#########/#...#...#/#...+...#/#...#...#/#########";

  test("a door joins two rooms, which stay as they were when it opens or is destroyed", () => {
    const { sim, rooms } = build(TWO, { cast: {}, world: { spawn: [{ proto: "Walker", name: "A", at: [1.5, 1.5] }] } });
    const [door] = sim.world.use(Fixtures).members();
    const [west, east] = rooms.all();
    const exit = { ...at(4.5, 2.5), near: at(3.5, 2.5), far: at(5.5, 2.5), crossing: 2 };
    expect(west.exits).toEqual([{ ...exit, to: east, door }]);
    expect(east).toMatchObject({ x: 6.5, y: 2.5, area: 9, left: 5, top: 1, right: 8, bottom: 4 });
    const { revision } = rooms;
    sim.run("goto A 7.5 1.5").after(8);
    expect(sim.outcomes("A")).toEqual(["arrived"]);
    expect(rooms.revision).toBe(revision);

    sim.world.destroy(door);
    expect(rooms.revision).not.toBe(revision);
    expect(rooms.at(at(1.5, 1.5))).toBe(west);
    expect(west.exits).toEqual([{ ...exit, to: east, door: 0 }]);
  });

  test("a double door has an exit for each leaf, and a gap as wide has one", () => {
    const exits = (wall) =>
      build(`....../....../${wall}/....../......`)
        .rooms.all()[0]
        .exits.map(({ x }) => x);
    expect(exits("##++##")).toEqual([2.5, 3.5]);
    expect(exits("##..##")).toEqual([3]);
    expect(exits("##...#")).toEqual([]);
  });

  test.each([
    ["pillars", 1, "............/............/..##..##..#./............/............"],
    ["tables", 1, "........./........./.ttttttt./........./........."],
    ["bits of wall", 1, "........./....#..../....#..../....#..../........./........."],
    ["a winding corridor", 1, "......./######./......./.######/......."],
    ["a wide winding corridor", 1, "......../......../######../######../......../........"],
    ["a niche", 1, "##.##/##.##/...../...../....."],
    ["a window", 2, "...w.../...w.../...w..."],
    ["a wall with two gaps", 2, "............/............/####.##.####/............/............"],
    ["a counter with a gap", 2, "........./........./##tt.tt##/........./........."],
    ["a thick wall", 2, "...###.../........./...###..."],
    ["a corridor between halls", 3, "...#######.../............./...#######..."],
  ])("%s: %i", (_, count, picture) => expect(countIn(picture)).toBe(count));

  test("open ground is cut up, but not a small room that lies across chunks", () => {
    expect(countIn(room(64, 48))).toBe(12);
    const rows = Array.from({ length: 24 }, (_, y) => (y < 10 ? "#".repeat(24) : "#".repeat(10) + ".".repeat(14)));
    expect(countIn(rows.join("/"))).toBe(1);
  });

  test("a portal to a rotated grid is an exit while it is docked", () => {
    const grids = [{ id: "boat", origin: [20, 0], rotation: 90, tiles: "....\n.._." }];
    const { sim, rooms } = build(TWO, {
      world: { grids: [{ ...grids[0], legend }], portals: [{ id: "dock", from: [7.5, 2.5], to: [19.5, 0.5] }] },
    });
    const boat = rooms.at(at(19.5, 3.5, 1));
    expect([boat.left, boat.top, boat.right, boat.bottom].map(Math.round)).toEqual([18, 0, 20, 4]);
    const { to, near, far } = rooms.at(at(7.5, 2.5)).exits[1];
    expect([to.key, near.x, far.x]).toEqual([boat.key, 7.5, expect.closeTo(19.5)]);
    expect(rooms.coverAt(at(19.5, 2.5, 1))).toMatchObject([
      { towardX: expect.closeTo(-1), towardY: expect.closeTo(0) },
    ]);
    sim.run("undock dock");
    expect(rooms.at(at(19.5, 3.5, 1)).exits).toEqual([]);
    expect(rooms.at(at(7.5, 2.5)).exits).toHaveLength(1);
  });

  test("cover is beside what is low, and at the edges of what is tall", () => {
    const { rooms } = build("........./........./.###._.w./........./.........");
    expect(rooms.coverAt(at(1.5, 3.5))).toEqual([
      { ...at(1.5, 3.5), towardX: 0, towardY: -1, low: false, sides: [at(0.5, 3.5)] },
    ]);
    expect(rooms.coverAt(at(2.5, 3.5))).toEqual([]);
    expect(rooms.coverAt(at(7.5, 3.5))).toEqual([]);
    expect(rooms.coverAt(at(4.5, 2.5)).map(({ low, sides }) => [low, sides.length])).toEqual([
      [true, 0],
      [false, 2],
    ]);
    expect(rooms.coverIn(rooms.at(at(5.5, 2.5)))).toHaveLength(10);
    expect(build(TWO.replace("+", ".")).rooms.coverAt(at(4.5, 2.5))).toEqual([]);
  });

  test("the debug view draws them", () => {
    const { sim } = build(TWO);
    const view = sim.simulation.features.flatMap(({ views = [] }) => views).find(({ name }) => name === "rooms");
    const shapes = [...view.draw(sim.world, [0, 0, 9, 5], [])];
    expect(shapes.filter(({ kind }) => kind === "label")).toHaveLength(2);
    expect(shapes.filter(({ tone }) => tone === "costly")).toHaveLength(2);
    expect(sim.run("npc rooms").reply.data.toggles.rooms).toBe(true);
  });
});

describe("on random maps", () => {
  const seeds = Array.from({ length: 25 }, (_, seed) => seed);

  test.each(seeds)("rooms are connected, and exits join just those that touch (seed %i)", (seed) => {
    const rows = rowsOf(randomRows(dice(seed), 45, 37).join("/"));
    const { rooms } = build(rows.join("/"));
    const isWalkable = (x, y) => ".+Lr".includes(rows[y]?.[x] ?? "#");
    const stepsFrom = (x, y) =>
      [
        [x + 1, y],
        [x - 1, y],
        [x, y + 1],
        [x, y - 1],
      ].filter(([toX, toY]) => isWalkable(toX, toY) && (toY === y || rows[Math.max(y, toY)][x] !== "r"));
    let covered = 0;
    for (const one of rooms.all()) {
      const tiles = new Map([[`${one.x - 0.5},${one.y - 0.5}`, [one.x - 0.5, one.y - 0.5]]]);
      const touched = new Set();
      for (const [x, y] of tiles.values()) {
        for (const next of stepsFrom(x, y)) {
          const other = rooms.at(at(next[0] + 0.5, next[1] + 0.5));
          if (other === one) tiles.set(`${next}`, next);
          else touched.add(other.key);
        }
      }
      expect(tiles.size).toBe(one.area);
      expect(new Set(one.exits.map(({ to }) => to.key))).toEqual(touched);
      expect(Math.max(one.right - one.left, one.bottom - one.top)).toBeLessThan(28);
      const isPlaced = ({ to, near, far }) => rooms.at(near) === one && rooms.at(far) === to;
      expect(one.exits.every(isPlaced)).toBe(true);
      covered += one.area;
    }
    expect(covered).toBe(rows.join("").replace(/[^.+Lr]/g, "").length);
    expect(new Set(rooms.all().map(({ key }) => key)).size).toBe(rooms.all().length);
  });

  test.each(seeds.slice(0, 10))("patching gives what a fresh start does (seed %i)", (seed) => {
    const random = dice(seed + 100);
    const { sim, rooms } = build(randomRows(random, 66, 50).join("/"));
    for (let edit = 0; edit < 25; edit++) {
      rooms.all();
      const fixtures = sim.world.use(Fixtures).members();
      if (random.below(2) && fixtures.length > 0) sim.world.destroy(random.pick(fixtures));
      else sim.run(`tile ${random.below(66)} ${random.below(50)} ${random.pick([..."#.+tt"])}`);
      expect(plain(rooms)).toEqual(plain(new Rooms(sim.world)));
    }
  });
});
