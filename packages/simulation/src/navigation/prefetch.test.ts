import { localJobs } from "@populace/core";
import { expect, test } from "vitest";
import { dice, simulate } from "../simulate.fixture.js";
import { LEGEND, randomMap } from "./maps.fixture.js";

const SIDE = 60;

/** Stands for a worker that gets through a share of what is started, on the graph as it is at that moment. */
function withWorker(counts) {
  const local = localJobs();
  return {
    ...local,
    workers: 1,
    start(kernel, inputs) {
      const outputs = local.run(kernel, inputs).map((output, job) => (job % 5 === 4 ? undefined : output));
      return () => outputs;
    },
    run(kernel, inputs) {
      if (kernel.name === "paths") counts.searches += inputs.length;
      return local.run(kernel, inputs);
    },
  };
}

function play(jobs) {
  const random = dice(1);
  const rows = randomMap(random, SIDE, SIDE, "###+t", 0.12).map((row) => [...row]);
  [rows[5][5], rows[50][50]] = [".", "."];
  const spawn = [{ proto: "Walker", count: 120, in: [0, 0, SIDE, SIDE] }];
  const portals = [{ id: "lift", from: [5.5, 5.5], to: [50.5, 50.5] }];
  const sim = simulate(rows.map((row) => row.join("")).join("\n"), { legend: LEGEND, world: { spawn, portals }, jobs });
  const walkers = sim.simulation.summary().filter(({ proto }) => proto === "Walker");
  const point = () => `${random.next() * SIDE} ${random.next() * SIDE}`;
  const hashes = [];
  for (let tick = 0; tick < 150; tick++) {
    for (let order = 0; order < 12; order++) sim.run(`goto ${random.pick(walkers).id} ${point()}`);
    for (let edit = 0; edit < 10; edit++)
      sim.simulation.execute(`tile ${10 + random.below(35)} ${random.below(SIDE)} "${random.pick([..."#.."])}"`);
    if (tick % 7 === 0) sim.run(`${tick % 2 ? "dock" : "undock"} lift`);
    sim.simulation.step();
    if (tick % 3 === 0) hashes.push(sim.simulation.hash());
  }
  return { hashes, searched: sim.simulation.stats().navigation.searched };
}

test("paths that are searched ahead change nothing, whatever becomes of the map and the goals meanwhile", () => {
  const counts = { searches: 0 };
  const { hashes, searched } = play(withWorker(counts));
  expect(hashes).toEqual(play(undefined).hashes);
  expect(counts.searches).toBeLessThan(0.8 * searched);
});
