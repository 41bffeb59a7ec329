import { Domain } from "@populace/htn";
import { describe, expect, test } from "vitest";
import { entity } from "./authoring.fixture.js";
import { corpusNote, hasCorpus, room, simulate } from "./simulate.fixture.js";

const faultsOf = (sim) =>
  sim.log.filter(({ type, reason }) => type === "error" || (type === "planFailed" && reason !== "noPlan"));

describe.skipIf(!hasCorpus).each(["current", "legacy"])(`Space Station 14's %s behaviours${corpusNote}`, (dialect) => {
  const corpus = `ss14/${dialect}`;
  const hunter = dialect === "current" ? "XenoCompound" : "SimpleHostileCompound";
  const rooted = (picture, parent, root, { cast, blackboard } = {}) =>
    simulate(picture, {
      corpus,
      yaml: entity("Npc", parent, `HTN, rootTask: { task: ${root} }`),
      cast: { N: { proto: "Npc", blackboard }, ...cast },
    });

  test("a turret spins, shoots what comes into sight until it is dead, and spins again", () => {
    const sim = rooted("N..+.D", "Turret", "TurretCompound", { cast: { D: "Dummy" } }).after(8);
    const spins = () => sim.events("task").filter(({ task }) => task === "RotateToTargetOperator").length;
    expect([spins() > 1, sim.events("shot")]).toEqual([true, []]);
    sim.run("door 3 0 open").until(() => sim.entity("D").health === 0, 7);
    const [before, shots] = [spins(), sim.events("shot").length];
    sim.after(8);
    expect([spins() > before, sim.events("shot").length]).toEqual([true, shots]);
  });

  test.each(["....", ".w..", ".t.."])("a xeno crosses %s, kills its prey and wanders off", (between) => {
    const sim = rooted(`N${between}D..`, "Xeno", hunter, { cast: { D: "Dummy" } });
    sim.until(() => sim.entity("D").health === 0, 15).after(3);
    expect(sim.events("plan").at(-1).traversal).toMatch(/^1/);
    expect(faultsOf(sim)).toEqual([]);
  });

  test("a xeno pries its way after prey that has fled behind a door", () => {
    const sim = rooted("N..D.L....", "Xeno", hunter, { cast: { D: { proto: "Dummy", speed: 9 } } });
    sim
      .run("door 5 0 open")
      .after(0.5)
      .run("goto D 9.5 0.5")
      .until(() => sim.entity("D").x > 6.6)
      .run("door 5 0 shut");
    expect(sim.until(() => sim.entity("D").health === 0, 15).events("pried")).toHaveLength(1);
  });

  test.each(["Walker", "Wanderer"])("an idling %s walks and waits by turns", (parent) => {
    const sim = rooted(room(15, 15).replace(".", "N"), parent, "IdleCompound").after(40);
    expect(sim.outcomes("N").length).toBeGreaterThan(2);
    expect(new Set(sim.outcomes("N"))).toEqual(new Set(["arrived"]));
    expect(sim.events("task").filter(({ task }) => task === "WaitOperator").length).toBeGreaterThan(2);
  });

  test("a follower keeps up with its leader, and idles near it", () => {
    const sim = rooted(`N.W${".".repeat(30)}G/${".".repeat(34)}`, "Walker", "FollowCompound", {
      cast: { W: "Walker" },
      blackboard: { FollowTarget: "W" },
    });
    sim.after(2).run("goto W @G").after(12);
    let furthest = 0;
    sim.after(30, () => {
      furthest = Math.max(furthest, sim.distance("N", "W"));
    });
    expect(furthest).toBeLessThan(9.5);
  });

  test("a carp follows its dragon, breaks off to kill an enemy on the way, and catches up", () => {
    const sim = rooted(`N.W${".".repeat(30)}G/${".".repeat(22)}D${".".repeat(11)}`, "Xeno", "DragonCarpCompound", {
      cast: { W: "Walker", D: "Dummy" },
      blackboard: { FollowTarget: "W", VisionRadius: 5 },
    });
    sim.run("goto W @G").until(() => sim.entity("D").health === 0, 20);
    expect(sim.distance("N", "W")).toBeGreaterThan(7);
    expect(sim.after(4).distance("N", "W")).toBeLessThan(7);
  });

  test("it loads with no warning but for the fields that the game ignores too", () => {
    const warned = simulate(".", { corpus }).warnings.map(({ message }) => message);
    expect(warned.filter((message) => !message.startsWith('unknown field "preconditions"'))).toEqual([]);
  });

  test("every compound can be a root, with an enemy about, and nothing throws", () => {
    const roots = simulate(".", { corpus }).world.use(Domain).ids();
    const sim = simulate(room(20, 20), {
      corpus,
      yaml: roots.map((root) => entity(`As${root}`, "Xeno", `HTN, rootTask: { task: ${root} }`)).join(""),
      world: {
        spawn: [...roots.map((root) => `As${root}`), "Dummy"].map((proto) => ({
          proto,
          name: proto,
          in: [1, 1, 20, 20],
        })),
      },
    }).after(15);
    // These NPCs have no gun and no medicine, and those that try to use one are told so.
    const isLack = ({ hint }) => /^give it a (Gun|Medibot) component$/.test(hint);
    expect([...faultsOf(sim), ...sim.problems.filter((problem) => !isLack(problem))]).toEqual([]);
    const idlers =
      dialect === "current"
        ? ["Mouse", "Medibot", "Cleanbot", "SimpleHumanoidHostile", "DragonCarp"]
        : ["SimpleHostile", "DragonCarp"];
    for (const root of idlers) expect(sim.events("task", `As${root}Compound`), root).not.toEqual([]);
  });

  test("the built-in entities still work", () => {
    const cast = { T: "Turret", D: "Dummy", X: "Xeno", E: "Dummy", W: "Wanderer" };
    const picture = [`T..D${"~".repeat(20)}X.L.E`, "#".repeat(29), `W${".".repeat(28)}`].join("/");
    const sim = simulate(picture, { corpus, cast }).after(10);
    expect(sim.events("died").map(({ name, by }) => [name, by])).toEqual([
      ["D", 1],
      ["E", 3],
    ]);
    expect(sim.outcomes("W")).toContain("arrived");
  });
});

test.skipIf(!hasCorpus)(`the legacy RangedCombatCompound shoots the enemy that it sees${corpusNote}`, () => {
  const yaml = entity("Npc", "Xeno", "Gun", "HTN, rootTask: RangedCombatCompound");
  const sim = simulate("N.....D", { corpus: "ss14/legacy", yaml, cast: { N: "Npc", D: "Dummy" } });
  expect(sim.until(() => sim.entity("D").health === 0, 15).events("shot").length).toBe(10);
});
