import { finish } from "@populace/content";
import { loadBaker } from "@populace/maps/baker";
import { Recorder, Replay, Rewinder, settle } from "@populace/simulation";
import { expect, test } from "vitest";
import { TWO_FLOORS } from "../../../maps/src/meshes/levels.fixture.js";
import { act, compound } from "../authoring.fixture.js";
import { simulate } from "../simulate.fixture.js";
import { EXTRAS, mayhem } from "./mayhem.fixture.js";

const PLENTY = 2 ** 30;
const hasty = (seconds) =>
  EXTRAS +
  compound("Pause", [act("SetFloat", `targetKey: IdleTime, amount: ${seconds}`), act("Wait", "key: IdleTime")]);

/** Runs random commands and reloads, and notes the hash after each tick. */
function stir(story, ticks, hashes = []) {
  const { simulation, chance, command } = story;
  for (let tick = 0; tick < ticks; tick++) {
    while (chance() < 0.2) simulation.execute(command());
    if (chance() < 0.02) story.edit(hasty(chance())).run("reload");
    simulation.step();
    hashes[simulation.world.tick] = simulation.hash();
  }
  return hashes;
}

function recorded(seed, play, heights) {
  const story = mayhem(seed, heights);
  const start = story.simulation.snapshot();
  const written = [];
  const recorder = new Recorder(story.simulation, (entry) => written.push(entry));
  play(story);
  recorder.end();
  return { hash: story.simulation.hash(), recording: settle(start, written) };
}

function replayed(seed, recording, meddle = () => {}, heights = {}) {
  const { simulation } = mayhem(seed, heights);
  const replay = new Replay(simulation, recording);
  while (!replay.isOver) {
    meddle(simulation);
    replay.step();
  }
  return { hash: simulation.hash(), difference: replay.difference };
}

test.each([1, 2, 3])("a rewind gives the very state of that tick, again and again (seed %i)", (seed) => {
  const story = mayhem(seed);
  const { simulation, below } = story;
  const rewinder = new Rewinder(simulation, PLENTY);
  const hashes = stir(story, 150, [simulation.hash()]);
  for (let round = 0; round < 4; round++) {
    const { tick, tickRate } = simulation.world;
    const back = 1 + below(70);
    expect(finish(rewinder.steps(back / tickRate))).toBe(tick - back);
    expect([simulation.world.tick, simulation.hash()]).toEqual([tick - back, hashes[tick - back]]);
    stir(story, 50, hashes);
  }
  expect(story.events("rewound")).toHaveLength(4);
  expect([finish(rewinder.steps(1000)), simulation.hash()]).toEqual([0, hashes[0]]);
});

test.each([
  ["on storeys", { storeys: true }],
  ["on a mesh", { mesh: TWO_FLOORS }],
])("a run %s with commands, reloads and a rewind replays the same", async (_, heights) => {
  await loadBaker();
  const play = (story) => {
    const rewinder = new Rewinder(story.simulation, PLENTY);
    const hashes = stir(story, 90);
    finish(rewinder.steps(1));
    expect(story.simulation.hash()).toBe(hashes[story.simulation.world.tick]);
    stir(story, 40);
  };
  const { hash, recording } = recorded(7, play, heights);
  expect(replayed(7, recording, undefined, heights)).toEqual({ hash, difference: undefined });
});

test("the past is kept within its memory, and the oldest goes first", () => {
  const story = mayhem(1);
  const most = 4.5 * new Rewinder(mayhem(1).after(3).simulation, PLENTY).bytes;
  const rewinder = new Rewinder(story.simulation, most);
  story.after(30, () => expect(rewinder.bytes).toBeLessThanOrEqual(most));
  expect(rewinder.seconds).toBeGreaterThanOrEqual(4);
  expect(finish(rewinder.steps(30)) * story.world.dt).toBeGreaterThan(15);
  expect(() => finish(new Rewinder(story.simulation, 10).steps(1))).toThrow(/over the memory allowed/);
});

test("a level of much furniture keeps its commands, and its reach, when checkpoints are thinned out to fit", () => {
  const rows = ["A.......".padEnd(100, "t"), ...Array(69).fill("t".repeat(100)), ...Array(6).fill(".".repeat(100))];
  const story = simulate(rows.join("\n"), { cast: { A: "Walker" } });
  // Enough are awake for the checkpoints to come as often as they may. The tables wall them off.
  for (let i = 0; i < 600; i++) story.run(`spawn Dummy ${(i % 100) + 0.5} ${70.5 + Math.floor(i / 100)}`);
  const { simulation } = story;
  const most = 3.5 * new Rewinder(simulation, PLENTY).bytes;
  const rewinder = new Rewinder(simulation, most);
  const hashes = [];
  for (let second = 0; second < 10; second++) {
    hashes.push(simulation.hash());
    story.run(`goto A ${(second % 7) + 0.5} 0.5`).after(1);
  }
  expect([rewinder.bytes <= most, rewinder.seconds]).toEqual([true, 10]);
  for (const second of [9, 5, 3]) {
    finish(rewinder.steps(simulation.world.time - second));
    expect(simulation.hash()).toBe(hashes[second]);
  }
});

test.each([5, 6])("a run with commands, reloads and rewinds replays the same (seed %i)", (seed) => {
  const { hash, recording } = recorded(seed, (story) => {
    const rewinder = new Rewinder(story.simulation, PLENTY);
    for (const seconds of [1, 2.5]) {
      stir(story, 120);
      finish(rewinder.steps(seconds));
    }
    stir(story, 60);
    story.simulation.execute("tile 1 1 #");
  });
  expect(recording.entries.some((entry) => entry.reload)).toBe(true);
  expect(replayed(seed, recording)).toEqual({ hash, difference: undefined });
});

test("a replay names the first tick that differs, or the first hash where nothing shows", () => {
  const { recording } = recorded(2, (story) => story.after(4));
  const at = (tick, line) => (simulation) => simulation.world.tick === tick && simulation.execute(line);
  expect(replayed(2, recording, at(41, "spawn Dummy 0.5 0.5")).difference.tick).toBe(42);
  const hashed = recording.entries.find(({ tick, hash }) => tick > 41 && hash).tick;
  expect(replayed(2, recording, at(41, "set 1 Secret 1")).difference).toMatchObject({ tick: hashed });
});
