import { expect, test } from "vitest";
import { act, brain, call, compound, entity, probe, when } from "./authoring.fixture.js";
import { room, simulate } from "./simulate.fixture.js";

const npc = (htn = "") => entity("Npc", "Walker", `HTN, rootTask: Root, ${htn}`);

test("a reload that removes the running branch stops its tasks once each, and the NPC replans", () => {
  const sim = brain("N", compound("Root", [probe("hum", "behind: true"), probe("old")], [probe("new")])).after(1);
  sim
    .edit(compound("Root", [probe("new")]) + npc())
    .run("reload")
    .after(0.1);
  expect(sim.calls).toEqual(["+hum", "+old", "-old interrupted", "-hum interrupted", "+new"]);
  expect(sim.events("reloaded")).toHaveLength(1);
});

test("broken content is refused with its errors, and the run goes on as if no one had tried", () => {
  const [sim, twin] = [0, 1].map(() => brain(`N${".".repeat(20)}`, compound("Root", [call("Roam")])).after(1));
  for (const broken of ["- type: [", compound("Root", [call("Rome")]) + npc(), compound("Root", [call("Roam")])]) {
    const { ok, text, data } = sim.edit(broken).simulation.execute("reload");
    expect([ok, data.diagnostics[0].severity]).toEqual([false, "error"]);
    expect(text).toMatch(/^npcs\/test.yml:\d+:\d+ error: /);
  }
  expect(sim.after(5).simulation.hash()).toBe(twin.after(5).simulation.hash());
});

test("an NPC that can reach no change is not disturbed, and its tasks have their new lines", () => {
  const root = compound("Root", [probe("hum", "behind: true"), call("Roam")]);
  const [sim, twin] = [0, 1].map(() => brain(`N${".".repeat(20)}`, root).after(0.5));
  sim.edit(`# new\n${compound("Other", [act("Wait", "key: Fresh")])}${root}${npc()}`).run("reload");
  expect(sim.run("why N").reply.text).toContain("ProbeOperator (in the background)  npcs/test.yml:3");
  expect(sim.after(9).simulation.hash()).toBe(twin.after(9).simulation.hash());
  expect(sim.calls).toEqual(twin.calls);
});

test("a change deep in what a root refers to counts", () => {
  const curve = (slope) =>
    `- { type: utilityCurvePreset, id: NearerIsBetter, curve: !type:QuadraticCurve { slope: ${slope}, yOffset: 0.5 } }`;
  const sim = simulate("A..T.....B", { yaml: curve(-0.5), cast: { T: "Turret", A: "Dummy", B: "Dummy" } }).after(1);
  sim.edit(curve(0.5)).run("reload").after(0.1);
  expect(sim.inspect("T").blackboard.Target).toEqual({ entity: sim.entity("B").id });
});

test("living entities take edits of their prototype, but keep what their spawn and their run gave them", () => {
  const yaml = (speed, root, values) =>
    compound("Root", [act("No")]) +
    compound("Next", [act("No")]) +
    entity("Npc", "", `Body, speed: ${speed}`, `HTN, rootTask: ${root}, blackboard: { ${values} }`);
  const sim = simulate("N..", {
    yaml: yaml(2, "Root", "A: 1, B: 1, C: 1, D: 1"),
    cast: { N: { proto: "Npc", speed: 1, blackboard: { C: 9 } } },
  });
  sim.run("spawn Npc 2.5 0.5 M").run("set M B 7").run("damage M 30").after(1);
  sim
    .edit(yaml(3, "Next", "A: 2, B: 1, C: 2"))
    .run("reload")
    .after(1);
  expect(sim.inspect("M")).toMatchObject({ speed: 3, health: 70, htn: { root: "Next" } });
  expect(sim.inspect("M").blackboard).toEqual({ A: 2, B: 7, C: 2, Owner: { entity: 2 } });
  expect(sim.inspect("N")).toMatchObject({ speed: 1, blackboard: { A: 2, C: 9 } });
});

test("a key that is first set while a reload is under way keeps its value", () => {
  const sim = brain("N", compound("Root", [probe("idle")]));
  sim.edit(
    compound("Root", { when: [when("KeyExists", "key: Other")], tasks: [probe("wrong")] }, [probe("idle")]) + npc(),
  );
  const steps = sim.simulation.reloading.steps();
  for (let step = 0; !steps.next().done; step++) if (step === 10) sim.run("set N Mood 3").after(0.1);
  expect(sim.after(1).inspect("N").blackboard).toEqual({ Mood: 3, NavInteract: true, Owner: { entity: 1 } });
  expect(sim.calls).not.toContain("+wrong");
});

test("factions, new prototypes and removed roots take effect", () => {
  const faction = "- { type: npcFaction, id: Wardens, hostile: [Passive] }\n";
  const warden = entity("Warden", "Wanderer", "NpcFactionMember, factions: [Wardens]");
  const spawn = [
    { proto: "Dummy", name: "D", at: [2, 2] },
    { proto: "Walker", name: "N", at: [8, 8] },
  ];
  const sim = simulate(room(9, 9), { yaml: compound("Mine", [call("Pause")]), world: { spawn } })
    .run("addnpc N Mine")
    .after(1);
  sim
    .edit(faction + warden)
    .run("reload")
    .run("spawn Warden 3 3")
    .until(() => sim.entity("D").health < 100);
  expect(sim.run("why N").reply.text).toMatch(/It has no brain.*dropped Mine .* \(reloaded\)/s);
  const { health } = sim.edit(warden).run("reload").after(1).entity("D");
  expect([health > 0, sim.after(8).entity("D").health]).toEqual([true, health]);
});

test("a reload prints only the warnings that are new", () => {
  const sim = brain("N", compound("Root", [act("Old")]));
  const { text, data } = sim.edit(compound("Root", [act("New")], [act("Old")]) + npc()).run("reload").reply;
  expect([text.match(/unknown operator "\w+"/g), data.diagnostics.length]).toEqual([
    ['unknown operator "NewOperator"'],
    2,
  ]);
});
