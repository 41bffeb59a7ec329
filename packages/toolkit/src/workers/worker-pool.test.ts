import { channel } from "node:diagnostics_channel";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { kernels } from "@populace/simulation";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { openWorld } from "../../dist/index.js";
import { Control } from "./batch.js";

const TICKS = 90;
const folder = mkdtempSync(join(tmpdir(), "populace-"));
const file = join(folder, "crowd.yml");
let expected = "";

/** So many that the workers steer them too, and those jobs write to shared memory. */
beforeAll(async () => {
  const spawn = [{ proto: "Wanderer", count: 3000, in: [0, 0, 140, 140] }];
  writeFileSync(file, JSON.stringify({ grids: [{ tiles: `${".".repeat(140)}\n`.repeat(140) }], spawn }));
  const { simulation } = await openWorld(file, { workers: 0 });
  while (simulation.world.tick < TICKS) simulation.step();
  expected = simulation.hash();
});
afterAll(() => rmSync(folder, { recursive: true }));

/** `threads` gets every worker that is started, from the next turn of the event loop. */
async function crowdOnOneWorker() {
  const threads = [];
  const note = (thread) => threads.push(thread);
  process.on("worker", note);
  const { simulation } = await openWorld(file, { workers: 1 });
  onTestFinished(() => {
    process.off("worker", note);
    vi.restoreAllMocks();
    simulation.close();
  });
  const runTo = (tick) => {
    while (simulation.world.tick < tick) simulation.step();
  };
  return { simulation, threads, runTo, jobs: () => simulation.stats().jobs };
}

/** Holds up each batch until a worker has claimed a job of it, which a busy machine does not promise otherwise. */
function onceClaimed(kernel, then = () => undefined) {
  const { notify } = Atomics;
  return vi.spyOn(Atomics, "notify").mockImplementation((control, ...rest) => {
    const unclaimed = Atomics.load(control, Control.Unclaimed);
    notify(control, ...rest);
    if (unclaimed <= 0 || kernels[control[Control.Kernel]].name !== kernel) return;
    for (const until = Date.now() + 20_000; Atomics.load(control, Control.Unclaimed) === unclaimed; )
      if (Date.now() > until) throw new Error("no worker came");
    then();
  });
}

test("a worker that dies while idle is replaced by one that does its share", async () => {
  const { simulation, threads, runTo, jobs } = await crowdOnOneWorker();
  runTo(20);
  await threads[0].terminate();
  const before = jobs();
  expect(before).toMatchObject({ workers: 1, deaths: 1 });
  onceClaimed("steering");
  runTo(TICKS);
  expect(jobs().onWorkers).toBeGreaterThan(before.onWorkers);
  expect([simulation.hash(), jobs().deaths]).toEqual([expected, 1]);
});

test.each([
  ["paths", 0],
  ["steering", 25],
])("one that dies in a batch of %s has its jobs done again, and is not taken for hung", async (kernel, tick) => {
  const { simulation, threads, runTo, jobs } = await crowdOnOneWorker();
  const causes = [];
  const notices = channel("populace:workerDied");
  const hear = ({ cause }) => causes.push(cause);
  notices.subscribe(hear);
  onTestFinished(() => void notices.unsubscribe(hear));
  // The watch is the only thread that is sent messages this way.
  const watches = vi.spyOn(Worker.prototype, "postMessage").mock.contexts;
  runTo(tick);
  // A worker may finish the batch before it can be ended. Its replacement is then tried.
  while (jobs().redone === 0 && simulation.world.tick < TICKS - 5) {
    const victims = threads.filter((thread) => thread.threadId > 0 && !watches.includes(thread));
    const exits = victims.map((victim) => once(victim, "exit"));
    let isDone = false;
    const spy = onceClaimed(kernel, () => {
      spy.mockRestore();
      isDone = true;
      for (const victim of victims) void victim.terminate();
    });
    while (!isDone && simulation.world.tick < TICKS) simulation.step();
    expect(isDone, `a batch of ${kernel}`).toBe(true);
    await Promise.all(exits);
    await new Promise(setImmediate);
  }
  runTo(TICKS);
  expect(causes).toContain("it stopped in the middle of a batch");
  expect(jobs().redone).toBeGreaterThan(0);
  expect([simulation.hash(), jobs().workers]).toEqual([expected, 1]);
});
