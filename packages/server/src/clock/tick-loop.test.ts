import { afterEach, expect, test, vi } from "vitest";
import { logged } from "../logged.fixture.js";
import { Broadcast } from "../replication/broadcast.js";
import { eventually, STATION, served } from "../served.fixture.js";

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

/** A running server on a clock that the test moves. `stall` passes time in which no timer fires. */
async function onTestClock(world = STATION) {
  const running = await logged(world);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setImmediate", "clearImmediate", "Date"] });
  let stalled = -Date.now();
  vi.spyOn(performance, "now").mockImplementation(() => Date.now() + stalled);
  running.simulation.execute("resume");
  const stall = (ms) => {
    stalled += ms;
  };
  return { ...running, stall, stats: () => running.simulation.execute("stats").data.server };
}

test.each([10, 30, 144])("at %i ticks a second, a minute holds a minute's ticks", async (rate) => {
  const { simulation, stats } = await onTestClock(`tickRate: ${rate}\n${STATION}`);
  vi.advanceTimersByTime(60_002);
  expect(simulation.world.tick).toBe(60 * rate);
  expect(stats().droppedTicks).toBe(0);
});

test("a short stall is caught up", async () => {
  const { simulation, stall, notices } = await onTestClock();
  stall(150);
  vi.advanceTimersByTime(852);
  expect(simulation.world.tick).toBe(30);
  expect(notices).toEqual([]);
});

test("after a stall of 30 s, catching up is capped and reported, and the pace is as before", async () => {
  const { simulation, stall, notices, stats } = await onTestClock();
  stall(30_000);
  vi.advanceTimersByTime(40);
  const caughtUp = simulation.world.tick;
  expect(caughtUp).toBeLessThanOrEqual(8);
  expect(stats().droppedTicks).toBe(901 - caughtUp);
  expect(notices).toEqual([expect.stringContaining(`dropped ${901 - caughtUp} ticks`)]);
  vi.advanceTimersByTime(1000);
  expect(simulation.world.tick).toBe(caughtUp + 30);
});

test("time spent paused is not owed afterwards", async () => {
  const { simulation, notices } = await onTestClock();
  simulation.execute("pause");
  vi.advanceTimersByTime(10_000);
  expect(simulation.world.tick).toBe(0);
  simulation.execute("resume");
  vi.advanceTimersByTime(1002);
  expect(simulation.world.tick).toBe(30);
  expect(notices).toEqual([]);
});

test("clients are still answered when every tick overruns", async () => {
  const { simulation, connect } = await served(STATION, { paused: false });
  const step = simulation.step.bind(simulation);
  vi.spyOn(simulation, "step").mockImplementation(() => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    step();
  });
  const client = await connect();
  await eventually(async () => expect((await client.command("stats")).data.server.droppedTicks).toBeGreaterThan(0));
  const asked = simulation.world.tick;
  const { data } = await client.command("stats");
  expect(simulation.world.tick - asked).toBeLessThanOrEqual(4);
  expect(data.server.overruns).toBeGreaterThan(0);
});

test("step runs exactly its ticks, and later commands wait for it", async () => {
  const { connect } = await served();
  const client = await connect();
  const replies = await Promise.all(["step", "step 40", "pause"].map((line) => client.command(line)));
  expect(replies.map(({ data }) => data.tick)).toEqual([1, 41, 41]);
  expect(client.mirror).toMatchObject({ tick: 41, paused: true });
  await client.command("resume");
  expect(client.mirror.paused).toBe(false);
  await eventually(() => expect(client.mirror.tick).toBeGreaterThan(43));
});

test.each(["0", "-1", "NaN", "1.5", "1e9", "1 2"])("step %s is refused with the state intact", async (ticks) => {
  const { simulation, connect } = await served();
  const before = simulation.hash();
  expect((await (await connect()).command(`step ${ticks}`)).ok).toBe(false);
  expect(simulation.hash()).toBe(before);
});

test("another client can cut a long step short", async () => {
  const { simulation, connect } = await served();
  const step = simulation.step.bind(simulation);
  vi.spyOn(simulation, "step").mockImplementation(() => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    step();
  });
  const [first, second] = [await connect(), await connect()];
  const long = first.command("step 10000");
  await eventually(() => expect(second.mirror.tick).toBeGreaterThan(0));
  expect((await second.command("step")).ok).toBe(false);
  const { data } = await second.command("pause");
  expect(data.tick).toBeLessThan(10_000);
  expect((await long).data).toEqual(data);
});

test("a tick that throws pauses the world, which can still be looked at", async () => {
  const { simulation, connect, notices } = await logged();
  vi.spyOn(simulation, "step").mockImplementation(() => {
    throw new Error("a broken system");
  });
  const client = await connect();
  await client.command("resume");
  await eventually(() => expect(client.mirror.paused).toBe(true));
  expect(notices).toEqual([expect.stringContaining("a broken system")]);
  expect((await client.command("list")).ok).toBe(true);
});

test("a server too slow to send every tick keeps its rate, and sends fewer deltas", async () => {
  const { simulation, stall, stats } = await onTestClock();
  const step = simulation.step.bind(simulation);
  simulation.step = () => {
    step();
    stall(20);
  };
  const sentAt = [];
  vi.spyOn(Broadcast.prototype, "publish").mockImplementation(() => {
    sentAt.push(performance.now());
    stall(20);
  });
  const start = performance.now();
  while (performance.now() - start < 10_000) vi.advanceTimersToNextTimer();
  expect([Math.round(simulation.world.tick / 10), stats().droppedTicks]).toEqual([30, 0]);
  // Ticks take 600 ms of each second, which leaves time to send 20.
  expect(sentAt.length / 10).toBeGreaterThan(18);
  expect(Math.max(...sentAt.slice(1).map((at, index) => at - sentAt[index]))).toBeLessThanOrEqual(140);
});
