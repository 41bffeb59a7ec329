import { Bodies, localJobs, Transforms, Vitals } from "@populace/core";
import { expect, test } from "vitest";
import { clearance, LEGEND, randomMap } from "../navigation/maps.fixture.js";
import { dice, simulate } from "../simulate.fixture.js";

const SIDE = 70;
const tiles = randomMap(dice(1), SIDE, SIDE, "##+tn", 0.06);
const everywhere = [0, 0, SIDE, SIDE];
const yaml = "- { type: entity, id: Dozer, parent: Walker, components: [{ type: Sleeper }] }";

/** So many that each pass is cut into several jobs, and so close that pairs touch across the cuts. */
function crowd(jobs) {
  const spawn = Object.entries({ Wanderer: 1800, Xeno: 60, Crew: 60, Dozer: 100 }).map(([proto, count]) => ({
    proto,
    count,
    in: everywhere,
  }));
  return simulate(tiles.join("\n"), { yaml, legend: LEGEND, world: { spawn }, jobs });
}

test("a run is the same whatever the order of a batch's jobs, and if some are run twice", () => {
  const local = localJobs();
  let batches = 0;
  const careless = {
    ...local,
    run(kernel, inputs) {
      if (kernel.name === "steering" && inputs.length > 2) batches++;
      const again = inputs.filter((_, job) => (job + batches) % 2 === 0);
      local.run(kernel, again);
      return local.run(kernel, inputs.toReversed()).toReversed();
    },
  };
  expect(crowd(careless).after(3).simulation.hash()).toBe(crowd().after(3).simulation.hash());
  expect(batches).toBeGreaterThan(250);
});

test("in a crowd that takes several jobs, no one is in a wall, and hardly anyone in another", () => {
  const sim = crowd().after(4);
  const { x, y } = sim.world.use(Transforms);

  const walkers = [...sim.world.use(Bodies).members()].filter((entity) => sim.world.use(Vitals).canAct(entity));
  const rows = tiles.map((row) => [...row]);
  expect(walkers.length).toBeGreaterThan(1800);
  expect(walkers.filter((entity) => clearance(rows, x[entity], y[entity], "+tn") < 0.35 - 1e-4)).toEqual([]);
  const overlapping = walkers.filter((a) =>
    walkers.some((b) => a !== b && Math.hypot(x[a] - x[b], y[a] - y[b]) < 0.55),
  );
  expect(overlapping.length / walkers.length).toBeLessThan(0.01);
});
