import { expect, test } from "vitest";
import { served } from "../served.fixture.js";

test.each([
  ["pause", 15],
  ["step 70", 85],
])("`%s` during a rewind takes effect after it", async (line, tick) => {
  const { simulation } = await served();
  await simulation.execute("step 45").later;
  simulation.execute("resume");
  const rewinding = simulation.execute("rewind 1").later;
  const reply = simulation.execute(line);
  await rewinding;
  expect(((await reply.later) ?? reply).data).toEqual({ paused: true, tick });
  expect([simulation.world.tick, simulation.stats().server.paused]).toEqual([tick, true]);
});
