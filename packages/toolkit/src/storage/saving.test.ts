import { Diagnostics, memoryFiles } from "@populace/content";
import { Component, defineSystem } from "@populace/core";
import { loadBaker } from "@populace/maps/baker";
import { loadSnapshot } from "@populace/simulation";
import { expect, test } from "vitest";
import { TWO_FLOORS } from "../../../maps/src/meshes/levels.fixture.js";
import { differences } from "../../../simulation/src/history/anatomy.fixture.js";
import { mayhem } from "../../../simulation/src/history/mayhem.fixture.js";
import { decodeSave, encodeSave } from "./save-format.js";

const SEEDS = Number(process.env.POPULACE_SEEDS ?? 8);
const TICKS = 240;

async function reopened(simulation, features) {
  const diagnostics = new Diagnostics();
  const snapshot = decodeSave("a.save", await encodeSave(simulation.snapshot()));
  const platform = { files: memoryFiles({}), builtIn: [], now: () => 0 };
  const opened = loadSnapshot(platform, snapshot, "a.save", { features }, diagnostics);
  expect(diagnostics.list().filter(({ severity }) => severity === "error")).toEqual([]);
  return opened;
}

/** Runs a random world beside a twin that is saved and opened at random ticks. Gives what the saves caught under way. */
async function cutAndCompare(seed, features, heights = {}) {
  const { simulation, command, chance, log } = mayhem(seed, { features, ...heights });
  const twinLog = [];
  const saves = [];
  let twin = null;
  for (let tick = 0; tick < TICKS; tick++) {
    while (chance() < 0.15) {
      const line = command();
      for (const each of [simulation, twin]) each?.execute(line);
    }
    if (!twin || chance() < 0.03) {
      const from = twin ?? simulation;
      saves.push(from.snapshot().state);
      twin = await reopened(from, features);
      if (saves.length === 1) log.length = 0;
      twin.world.events.listen((event) => twinLog.push(event));
      expect(differences(simulation, twin).join(), `what the save at tick ${tick} of seed ${seed} lost`).toBe("");
    }
    simulation.step();
    twin.step();
  }
  expect(twinLog).toEqual(log);
  expect(twin.hash()).toBe(simulation.hash());
  return saves;
}

test("a run that is saved and opened at any ticks is the run that never was", { timeout: 600_000 }, async () => {
  const saves = [];
  for (let seed = 1; seed <= SEEDS; seed++) saves.push(...(await cutAndCompare(seed)));
  const caught = (test) => saves.some(({ sections }) => test(sections));
  expect({
    pathSearches: caught(({ pathQueue }) => pathQueue.waiting.length > 0),
    planSearches: caught(({ brains }) => brains.kinds.htn.search?.some((search) => search?.work > 400)),
    backgroundTasks: caught(({ brains }) => brains.kinds.htn.plan?.some((plan) => plan?.background)),
    pries: caught(({ resolution }) => resolution),
    shots: caught(({ projectiles }) => projectiles),
    rebuilds: caught(({ navigation }) => navigation.waiting.length > 0),
    respawns: caught(({ respawnQueue }) => respawnQueue),
    dormancy: caught(({ index }) => index),
  }).toSatisfy((cases) => Object.values(cases).every(Boolean));
});

test.each([
  ["on storeys", { storeys: true }],
  ["on a mesh", { mesh: TWO_FLOORS }],
])("so is a run %s", { timeout: 600_000 }, async (_, heights) => {
  await loadBaker();
  for (let seed = 1; seed <= Math.ceil(SEEDS / 4); seed++) {
    const saves = await cutAndCompare(seed, undefined, heights);
    expect([...saves.at(-1).sections.transforms.z].filter((z) => z > 2).length).toBeGreaterThan(5);
  }
});

test("a feature that forgets some of its state fails that test, even if the state has yet to show", async () => {
  class Moods extends Component {
    savedAs = "moods";
    kept = this.floats("kept");
    forgotten = 0;
  }
  const systems = [
    defineSystem({ name: "brood", phase: "rules", writes: { moods: Moods }, update: ({ moods }) => moods.forgotten++ }),
  ];
  await expect(cutAndCompare(1, [{ name: "moods", stores: [Moods], systems }])).rejects.toThrow(/Moods.forgotten/);
});

test.each([1, 2, 3])(
  "a snapshot that is finished while the world runs on is that of its own tick (seed %i)",
  (seed) => {
    const { simulation, command, chance } = mayhem(seed);
    const drafts = [];
    for (let tick = 0; tick < TICKS; tick++) {
      while (chance() < 0.15) simulation.execute(command());
      if (tick % 10 === 0) drafts.push([simulation.draftSnapshot().state, simulation.snapshot().state]);
      simulation.step();
    }
    for (const [draft, whole] of drafts) expect(draft.finish()).toEqual(whole);
  },
);
