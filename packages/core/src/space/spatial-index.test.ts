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
        transforms.move(entity, x + shift, y, 0);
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

test("each tier holds what it should, whatever comes, goes, moves, sleeps or is made static", () => {
  const action = fc.record({
    kind: fc.constantFrom("spawn", "spawn", "destroy", "move", "lift", "drop", "sleep", "fix", "fix", "free", "look"),
    pick: fc.nat(),
    x: fc.integer({ min: -40, max: 40 }),
  });
  const property = fc.property(fc.array(action, { maxLength: 120, size: "max" }), (actions) => {
    const world = new World({ capacity: 120 });
    const [transforms, index] = [world.use(Transforms), world.use(SpatialIndex)];
    const [dormant, fixed] = [new Set(), new Set()];
    const found = (count) => Array.from(index.found.subarray(0, count), (slot) => index.entity[slot]).sort();
    function look(x) {
      if (index.isOutOfDate) index.rebuild();
      const placed = [...world.entities()].filter((it) => transforms.has[it]);
      const near = placed.filter((it) => Math.abs(transforms.x[it] - x) <= 20).sort();
      expect([...index.awake()]).toEqual(placed.filter((it) => !dormant.has(it) && !fixed.has(it)));
      expect(found(index.allNear({ surface: 0, x, y: 0 }, 20))).toEqual(near);
      expect(found(index.near({ surface: 0, x, y: 0 }, 20))).toEqual(near.filter((it) => !fixed.has(it)));
    }
    for (const { kind, pick, x } of actions) {
      const entity = kind === "spawn" ? world.create() : world.entities()[pick % world.population];
      if (!entity) continue;
      if (kind === "look") look(x);
      if (kind === "spawn" || (kind === "drop" && !transforms.has[entity])) transforms.add(entity);
      if (["spawn", "drop", "move"].includes(kind)) transforms.move(entity, x, 0, 0);
      // Only the awake move without the index hearing of it, as they are sorted in every tick.
      if (["drop", "move"].includes(kind) && !fixed.has(entity)) index.invalidate();
      if (kind === "lift") transforms.remove(entity);
      if (kind === "destroy") world.destroy(entity);
      if (kind === "fix" || kind === "free") index.setStatic(entity, kind === "fix");
      if (["drop", "move", "lift", "destroy", "fix"].includes(kind)) dormant.delete(entity);
      if (kind === "fix") fixed.add(entity);
      if (kind === "free" || kind === "destroy") fixed.delete(entity);
      if (kind === "sleep" && transforms.has[entity] && !fixed.has(entity)) {
        index.makeDormant([entity]);
        dormant.add(entity);
      }
    }
    look(0);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
