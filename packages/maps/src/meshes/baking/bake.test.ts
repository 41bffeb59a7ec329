import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadBaker } from "../../baker.js";
import { islandsOf } from "../../index.js";
import { CORPUS, level, NO_CORPUS, world } from "../../worlds.fixture.js";
import { box, flawsOf, floorsAt, objOf, polygonsOf, sheet, TWO_FLOORS } from "../levels.fixture.js";

await loadBaker();

function baked(text, fields) {
  const { mesh, said } = level({ "level.obj": text }, fields);
  expect(said).toEqual([]);
  expect(flawsOf(mesh)).toEqual([]);
  return mesh;
}

const heightsAt = (mesh, x, y) => floorsAt(mesh, x, y).map(({ z }) => Number(z.toFixed(3)));
const areJoined = (mesh, from, to) => floorsAt(mesh, ...from)[0].island === floorsAt(mesh, ...to)[0].island;
const moved = (faces, move) => faces.map((face) => face.map(move));

test("stairs join two floors, which lie at the level's own heights", () => {
  const mesh = baked(TWO_FLOORS);
  expect([heightsAt(mesh, 3, 6), heightsAt(mesh, 16, 6), islandsOf(mesh).length]).toEqual([[0], [0, 3], 1]);
  expect(Math.abs(heightsAt(mesh, 9.1, 1)[0] - 1.6)).toBeLessThan(0.2);
  expect(mesh).toMatchObject({ radius: 0.35, height: 1.8 });
  expect(baked(TWO_FLOORS)).toEqual(mesh);
});

test("the floor keeps the radius from walls", () => {
  const mesh = baked(objOf(sheet([0, 0, 0], [12, 12]), box([5.03, 4.98, 0], [2, 2, 1])), { radius: 0.6 });
  const gaps = polygonsOf(mesh)
    .flat()
    .filter(([, , z]) => z === 0)
    .map(([x, y]) => Math.hypot(Math.max(5.03 - x, x - 7.03, 0), Math.max(4.98 - y, y - 6.98, 0)));
  expect(Math.abs(Math.min(...gaps) - 0.6)).toBeLessThan(0.1);
});

test.each([
  [0.9, true, undefined],
  [0.65, false, undefined],
  [1, true, 0.1],
  [1.15, true, 0.14],
])("a doorway %s m wide is open (%s), wherever it falls among the cells", (width, isOpen, cellSize) => {
  for (let trial = 0; trial < 16; trial++) {
    const [cos, sin, jamb] = [Math.cos(0.05 * trial), Math.sin(0.05 * trial), 1.5 + 0.0237 * trial];
    const turned = ([x, y, z]) => [x * cos - y * sin, x * sin + y * cos, z];
    const wall = [...box([2.4, 0, 0], [0.2, jamb, 2.5]), ...box([2.4, jamb + width, 0], [0.2, 4 - jamb - width, 2.5])];
    const mesh = baked(objOf(moved([...sheet([0, 0, 0], [5, 4]), ...wall], turned)), { cellSize });
    expect(areJoined(mesh, turned([1, 2]), turned([4, 2])), `trial ${trial}`).toBe(isOpen);
  }
});

/** Two floors, with a face between them that rises by `rise` over `run`, in `pieces` strips. */
function bank(rise, run, pieces = 1) {
  const strips = Array.from({ length: pieces }, (_, piece) => sheet([piece / pieces, 0, 0], [1 / pieces, 4])).flat();
  const face = moved(strips, ([share, y]) => [4 + share * run, y, share * rise]);
  return objOf(sheet([0, 0, 0], [4, 4]), face, sheet([4 + run, 0, rise], [4, 4]));
}

test.each([
  ["a step of 0.4 m", bank(0.4, 0), {}, true],
  ["a step of 0.5 m", bank(0.5, 0), {}, false],
  ["a step of 0.5 m, for a body that takes it", bank(0.5, 0), { step: 0.6 }, true],
  ["a bevelled kerb", bank(0.35, 0.28), {}, true],
  ["a ramp of 45°", bank(2, 2), {}, true],
  ["a ramp of 53°", bank(2, 1.5), {}, false],
  ["a ramp of 53° in small triangles", bank(2, 1.5, 20), {}, false],
  ["a ramp of 53°, for a body that takes it", bank(2, 1.5), { slope: 60 }, true],
])("%s", (_, text, fields, isWalked) => {
  expect(areJoined(baked(text, fields), [2, 2], [7.5, 2])).toBe(isWalked);
});

test("there is floor under a roof only for a body that fits", () => {
  const text = objOf(sheet([0, 0, 0], [8, 4]), box([4, 0, 1.5], [4, 4, 0.2]));
  expect([1.8, 1.2].map((height) => heightsAt(baked(text, { height }), 6, 2))).toEqual([[1.7], [0, 1.7]]);
});

test("there is no floor inside a solid, but there is in a sealed room and under a sheet", () => {
  const walls = [
    box([10, 1, 0], [5, 0.2, 3]),
    box([10, 6, 0], [5, 0.2, 3]),
    box([10, 1, 0], [0.2, 5, 3]),
    box([15, 1, 0], [0.2, 5, 3]),
  ];
  const room = [...walls.flat(), ...box([10, 1, 3], [5.2, 5.2, 0.2])];
  const mesh = baked(
    objOf(
      sheet([0, 0, 0], [18, 8]),
      box([1, 1, 0], [5, 5, 4]),
      room,
      sheet([30, 0, 0], [4, 4]),
      sheet([30, 0, 3], [4, 4]),
    ),
  );
  expect([3, 12, 32].map((x) => heightsAt(mesh, x, 2.5))).toEqual([[4], [0, 3.2], [0, 3]]);
});

test("hills far from the origin are one island across the borders of tiles, and are followed closely", () => {
  const height = (x, y) => 1.2 * Math.sin(x / 3) * Math.cos(y / 4);
  const squares = Array.from({ length: 44 * 24 }, (_, at) => sheet([at % 44, Math.floor(at / 44), 0], [1, 1])).flat();
  const mesh = baked(objOf(moved(squares, ([x, y]) => [x, y, height(x, y)])), { origin: [90_000, -70_000, 500] });
  expect(islandsOf(mesh)).toHaveLength(1);
  for (let at = 0; at < 300; at++) {
    const [x, y] = [1 + ((at * 7.31) % 42), 1 + ((at * 3.17) % 22)];
    expect(Math.abs(heightsAt(mesh, 90_000 + x, y - 70_000)[0] - 500 - height(x, y))).toBeLessThan(0.25);
  }
});

describe("what cannot be baked", () => {
  const floor = sheet([0, 0, 0], [10, 10]);
  const zUp = "v 0 0 2\nv 10 0 2\nv 10 6 2\nv 0 6 2\nf 1 2 3 4";

  test.each([
    [
      zUp,
      {},
      /^cannot use "worlds\/level.obj": it has no walkable surface.* \| if the file's up axis is Z, give `up: z`/,
    ],
    [objOf(floor), { up: "z" }, /no walkable surface.* \| if the file's up axis is Y, give `up: y`/],
    [objOf(floor), { scale: 0.05 }, /it measures 0.5 by 0.5 m, and 0 m high \| .* `scale`, which is 0.05, too small/],
    [objOf([floor[0].toReversed()]), {}, /no walkable surface.* \| its level faces point down/],
    ["v 0 0 0\nv 1 0 0\nl 1 2", {}, /no faces at all/],
    [
      objOf(floor),
      { scale: 500 },
      /span 5000 by 5000 m, .* the limit is 64 million \| .*`scale: 0.01`.*`cellSize` of 0.63/,
    ],
    [objOf(floor), { scale: 5000 }, /span 50000 by 50000 m, .* the limit is 10000 m across/],
    [objOf(floor), { scale: 1e6, baked: true }, /further than 1000000 m from the origin/],
    [objOf(floor), { height: 0.3 }, /a body 0.3 m high cannot step up 0.4 m/],
    [objOf(floor), { cellSize: 0.01 }, /cells are too small for a radius of 0.35 m/],
    ["version https://git-lfs.github.com/spec/v1\noid sha256:0", {}, /only a pointer of Git LFS/],
  ])("case %#", (text, fields, message) => {
    const { said, definition } = level({ "level.obj": text }, fields);
    expect(said).toEqual([expect.stringMatching(message)]);
    expect(definition).toMatchObject({ meshes: [], gridsMissing: true });
  });

  test("the up axis that is suggested mends it, and Y then runs up the map", () => {
    expect(heightsAt(baked(zUp, { up: "z" }), 5, -3)).toEqual([2]);
  });

  test("a mesh cannot share a grid's id", () => {
    const text = "grids: [{ id: a, tiles: '.' }]\nmeshes: [{ id: a, file: a.obj, baked: true }]";
    expect(world(text, { "worlds/a.obj": objOf(floor) }).said).toEqual([
      expect.stringContaining('two grids or meshes are called "a"'),
    ]);
  });
});

describe.skipIf(NO_CORPUS)("other projects' levels (skipped without the corpus)", () => {
  const read = (name) => readFileSync(join(CORPUS, "navmesh", name));

  test.each(["dungeon", "nav_test", "undulating"])(
    "%s has a way between two points just where Detour finds one",
    (name) => {
      const { mesh } = level({ "level.obj": read(`recast/${name}.obj`) });
      expect(flawsOf(mesh)).toEqual([]);
      for (const { from, to, length } of JSON.parse(read(`recast/${name}.trips.json`)).trips) {
        const [start, end] = [from, to].map(([x, y, z]) =>
          floorsAt(mesh, x, y).find((floor) => Math.abs(floor.z - z) < 0.3),
        );
        expect(start.island === end.island, `${from} to ${to}`).toBe(length !== null);
      }
    },
  );

  test("a surface that Blender baked is welded into 24 islands", () => {
    const { mesh } = level({ "nav.glb": read("three-pathfinding/level.nav.glb") }, { baked: true });
    expect([islandsOf(mesh).length, flawsOf(mesh), mesh.levelTriangles.length]).toEqual([24, [], 0]);
  });
});
