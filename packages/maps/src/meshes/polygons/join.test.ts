import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { islandsOf, meshFromPolygons } from "../../index.js";
import { CORPUS, NO_CORPUS } from "../../worlds.fixture.js";
import { areaOf, flawsOf, floorsAt, polygonsOf, sheet } from "../levels.fixture.js";

/** Each face gets vertices of its own, as an exporter gives them. */
function meshOf(...parts) {
  let next = 0;
  const faces = parts.flat();
  const mesh = meshFromPolygons(
    faces.flat(2),
    faces.map((face) => face.map(() => next++)),
  );
  expect(flawsOf(mesh)).toEqual([]);
  return mesh;
}

const square = (x, y, z = 0) => sheet([x, y, z], [1, 1]);

test("floors that touch only at a point are not joined", () => {
  expect(islandsOf(meshOf(square(0, 0), square(1, 1)))).toHaveLength(2);
});

test("a floor of many squares becomes one polygon of four corners, with no detail", () => {
  const mesh = meshOf(...Array.from({ length: 48 }, (_, index) => square(index % 8, Math.floor(index / 8), 2)));
  expect(polygonsOf(mesh).map((ring) => ring.map(String).sort())).toEqual([["0,0,2", "0,6,2", "8,0,2", "8,6,2"]]);
  expect(mesh.detail).toHaveLength(0);
});

test("a corridor that meets the middle of a wall gives that wall two more corners", () => {
  const mesh = meshOf(sheet([0, 0, 0], [4, 4]), sheet([4, 1, 0], [3, 1]));
  expect(polygonsOf(mesh).map((ring) => ring.length)).toEqual([6, 4]);
  expect(islandsOf(mesh)).toHaveLength(1);
});

test.each([
  [0.4, 1],
  [0.5, 2],
])("a floor %s m above the next makes %s islands, and each keeps its height", (rise, islands) => {
  const mesh = meshOf(square(0, 0), square(1, 0, rise));
  expect(islandsOf(mesh)).toHaveLength(islands);
  expect([0.9, 1.1].map((x) => floorsAt(mesh, x, 0.5)[0].z)).toEqual([0, expect.closeTo(rise)]);
});

test("a ramp is not joined to the floor along its side", () => {
  const ramp = [
    [0, 1, 0],
    [4, 1, 2],
    [4, 2, 2],
    [0, 2, 0],
  ];
  expect(islandsOf(meshOf(sheet([0, 0, 0], [4, 1]), [ramp]))).toHaveLength(2);
});

test("a gentle fold is one polygon that keeps its triangles", () => {
  const mesh = meshOf([
    [
      [0, 0, 0],
      [4, 0, 0],
      [4, 4, 0],
    ],
    [
      [0, 0, 0],
      [4, 4, 0],
      [0, 4, 0.3],
    ],
  ]);
  expect(polygonsOf(mesh)).toHaveLength(1);
  expect([floorsAt(mesh, 3, 1)[0].z, floorsAt(mesh, 1, 3)[0].z]).toEqual([0, expect.closeTo(0.15)]);
});

test("faces that are repeated, upright or without area add nothing, and a concave one is cut up", () => {
  const ell = [
    [0, 0],
    [2, 0],
    [2, 1],
    [1, 1],
    [1, 2],
    [0, 2],
  ].map(([x, y]) => [x, y, 0]);
  const useless = [
    [
      [0, 0, 0],
      [1, 0, 0],
      [2, 0, 0],
    ],
    [
      [0, 0, 0],
      [2, 0, 0],
      [2, 0, 3],
    ],
  ];
  const mesh = meshOf([ell], square(2, 0), [square(2, 0)[0].toReversed()], useless);
  expect([areaOf(mesh), islandsOf(mesh).length, floorsAt(mesh, 1.4, 1.4)]).toEqual([4, 1, []]);
});

test("any rectangles, turned and rounded to 32 bits, keep their area and are joined as a flood fill finds", () => {
  const side = fc.integer({ min: 1, max: 4 });
  const wishes = fc.array(fc.tuple(fc.nat(9), fc.nat(9), side, side, fc.boolean()), {
    minLength: 1,
    maxLength: 60,
    size: "max",
  });
  const property = fc.property(wishes, fc.nat(90), (wanted, degrees) => {
    const cells = new Set();
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
    const turned = ([x, y, z]) => [100 + x * cos - y * sin, x * sin + y * cos, z].map(Math.fround);
    const faces = wanted.flatMap(([x, y, width, depth, isCut]) => {
      const covered = Array.from(
        { length: width * depth },
        (_, at) => x + (at % width) + 20 * (y + Math.floor(at / width)),
      );
      if (covered.some((cell) => cells.has(cell))) return [];
      for (const cell of covered) cells.add(cell);
      const [a, b, c, d] = sheet([x, y, 0], [width, depth])[0].map(turned);
      return isCut
        ? [
            [a, b, c],
            [d, c, a],
          ]
        : [[a, b, c, d]];
    });
    const mesh = meshOf(faces);
    expect(areaOf(mesh)).toBeCloseTo(cells.size, 2);
    const flood = (cell) => cells.delete(cell) && [-20, -1, 1, 20].map((step) => flood(cell + step));
    expect(islandsOf(mesh)).toHaveLength([...cells].filter(flood).length);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.skipIf(NO_CORPUS)("a mesh of 19,244 polygons keeps its 143 islands (skipped without the corpus)", () => {
  const text = readFileSync(join(CORPUS, "navmesh/polyanya/aurora-merged.mesh"), "utf8");
  const [, , [count], ...lines] = text
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  const vertices = lines.slice(0, count).flatMap(([x, y]) => [x, y, 0]);
  const mesh = meshFromPolygons(
    vertices,
    lines.slice(count).map((line) => line.slice(1, 1 + line[0])),
  );
  expect([islandsOf(mesh).length, flawsOf(mesh)]).toEqual([143, []]);
});
