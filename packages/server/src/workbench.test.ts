import { expect, test } from "vitest";
import { act, compound, entity } from "../../simulation/src/authoring.fixture.js";
import { logged } from "./logged.fixture.js";
import { eventually, STATION, served } from "./served.fixture.js";

const WORLD = `${STATION}  - { proto: Talker, name: tom, at: [3.5, 1.5] }\n`;
const talker = (line) =>
  compound("Talk", [act("Speak", `speech: ${line}`)]) + entity("Talker", "Walker", "HTN, rootTask: Talk");

test("reload answers when it is done, in order, and a broken file leaves the old content running", async () => {
  const { simulation, connect } = await served(WORLD, { yaml: talker("one"), paused: false });
  const said = [];
  simulation.world.events.listen(({ text }) => said.push(text), ["said"]);
  const client = await connect();
  simulation.edit(talker("two"));
  const [reloaded, domain] = await Promise.all([client.command("reload"), client.command("npcdomain Talk")]);
  expect([reloaded.ok, domain.text]).toEqual([true, expect.stringContaining("speech: two")]);
  simulation.edit(talker("three").replace("rootTask: Talk", "rootTask: Tlak"));
  expect(await client.command("reload")).toMatchObject({
    ok: false,
    text: expect.stringContaining('did you mean "Talk"'),
  });
  said.length = 0;
  await eventually(() => expect(said).toEqual(["two"]));
});

test("the world ticks on while much content is read", async () => {
  const { simulation, connect } = await served(`tickRate: 1000\n${WORLD}`, { yaml: talker("one"), paused: false });
  const client = await connect();
  simulation.edit(talker("two") + Array.from({ length: 2000 }, (_, n) => compound(`C${n}`, [act("No")])).join(""));
  const ticks = new Set();
  const step = simulation.step.bind(simulation);
  const { content } = simulation;
  const reloaded = simulation.execute("reload").later;
  simulation.step = () => {
    if (simulation.content === content) ticks.add(simulation.world.tick);
    step();
  };
  expect((await reloaded).ok).toBe(true);
  expect(ticks.size).toBeGreaterThan(3);
  client.close();
});

test("break pauses at the tick in which a task starts or fails, for the entity named", async () => {
  const { simulation, connect, notices } = await logged();
  const client = await connect();
  const seen = [];
  simulation.world.events.listen((event) => seen.push(event), ["task", "break"]);
  expect((await client.command("break cat wait start")).text).toBe("1. when WaitOperator starts for cat");
  const { data } = await client.command("step 5000");
  const first = seen.find(({ name, task }) => name === "cat" && task === "WaitOperator");
  expect(data).toEqual({ paused: true, tick: first.tick });
  expect(seen.at(-1)).toMatchObject({ type: "break", name: "cat", on: "start" });
  expect(notices).toEqual([`paused at tick ${first.tick} by breakpoint 1: WaitOperator started for cat`]);

  await client.command("break clear");
  await client.command("break fail");
  expect((await client.command("step 100")).data.tick).toBe(first.tick + 100);
  for (const line of ["spawn Turret 2.5 2.5 gun", "step 20", "despawn dummy"]) await client.command(line);
  expect((await client.command("step 100")).data.tick).toBeLessThan(first.tick + 130);
  expect(seen.at(-1)).toMatchObject({ type: "break", name: "gun", on: "fail", task: "GunOperator" });
  expect(await client.command("break Wiat")).toMatchObject({ ok: false });
});
