import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Diagnostics } from "@populace/content";
import { loadSnapshot } from "@populace/simulation";
import { expect, onTestFinished, test } from "vitest";
import { openWorld } from "../../dist/index.js";

const SIDE = 70;
/** So many that the workers steer them too. */
const WALKERS = 1200;

test("crowds at links come out the same with workers, and after a save", async () => {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "storeys.yml");
  const grids = [0, 3].map((z) => ({ origin: [0, 0, z], tiles: `${".".repeat(SIDE)}\n`.repeat(SIDE) }));
  const links = Array.from({ length: 16 }, (_, at) => {
    const [x, y] = [8.5 + 17 * (at % 4), 8.5 + 17 * (at >> 2)];
    return { from: [x, y, 0], to: [x + 1, y, 3], kind: "ladder", seconds: 0.5, capacity: 1 + (at % 3) };
  });
  const spawn = [0, 3].map((z) => ({ proto: "Walker", count: WALKERS / 2, in: [0, 0, SIDE, SIDE], z }));
  writeFileSync(file, JSON.stringify({ grids, links, spawn }));

  const hashes = [];
  for (const workers of [0, 2]) {
    const { simulation } = await openWorld(file, { workers });
    onTestFinished(() => simulation.close());
    const crossed = new Set();
    simulation.world.events.listen(({ type, link }) => type === "crossedLink" && crossed.add(link));
    for (const { id, x, y, z } of simulation.summary()) simulation.execute(`goto ${id} ${x} ${y} ${3 - z}`);
    while (simulation.world.tick < 80) simulation.step();
    const loaded = loadSnapshot({ now: () => 0 }, simulation.snapshot(), "save", {}, new Diagnostics());
    for (const each of [simulation, loaded]) {
      while (each.world.tick < 120) each.step();
      hashes.push(each.hash());
    }
    expect(crossed.size).toBe(links.length);
  }
  expect(new Set(hashes).size).toBe(1);
});
