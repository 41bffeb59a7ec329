import fc from "fast-check";
import { expect, test } from "vitest";
import { SpatialIndex, Transforms, World } from "../index.js";

test("finds just what a look at every entity finds, each once, at any range and distance from the origin", () => {
  const coordinate = fc.integer({ min: -6000, max: 6000 }).map((hundredths) => hundredths / 100);
  const point = fc.tuple(coordinate, coordinate);
  const property = fc.property(
    fc.array(point, { maxLength: 300, size: "max" }),
    point,
    fc.constantFrom(0, 1, 7, 30, 500),
    fc.constantFrom(0, 999_000),
    (points, [centreX, centreY], range, shift) => {
      const world = new World({ capacity: 300 });
      const transforms = world.use(Transforms);
      const index = world.use(SpatialIndex);
      for (const [x, y] of points) {
        const entity = world.create();
        transforms.add(entity);
        transforms.move(entity, x + shift, y);
      }
      index.rebuild();
      const count = index.near({ surface: 0, x: centreX + shift, y: centreY }, range);
      const found = Array.from(index.found.subarray(0, count), (slot) => index.entity[slot]);
      const { x, y } = transforms;
      const near = [...world.entities()].filter(
        (it) => (x[it] - (centreX + shift)) ** 2 + (y[it] - centreY) ** 2 <= range ** 2,
      );
      expect(found.sort((a, b) => a - b)).toEqual(near);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});
