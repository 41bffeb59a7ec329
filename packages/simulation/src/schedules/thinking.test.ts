import { readFileSync } from "node:fs";
import { defineCondition } from "@populace/behavior";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { entity, tag } from "../authoring.fixture.js";
import { room, simulate } from "../simulate.fixture.js";
import { archetype, monster, op, own, schedule } from "./schedules.fixture.js";

const IDLES_IN_WORK = own("types: { IdleStand: Work }");
const forever = op("Pause");
const work = (tasks, more) => IDLES_IN_WORK + schedule("Work", tasks, more);
const probe = (id, fields = "") => op("Probe", `id: ${id}, ${fields}`);

test("a game's task is started once, and stopped once with the reason", () => {
  const story = monster(
    "N.",
    work([probe("a", "ends: Done"), probe("b", "behind: true"), probe("c")], "interrupts: [Damage]"),
  );
  expect(story.after(1).calls).toEqual(["+a", "-a finished", "+b", "+c"]);
  expect(story.run("damage N 1").after(0.2).calls.slice(4)).toEqual(["-c interrupted", "-b interrupted"]);
});

test.each(["damage N 1000", "despawn N", "state N Prone"])("no task is left running after `%s`", (line) => {
  expect(
    monster("N.", work([probe("a")]))
      .after(1)
      .run(line)
      .after(0.2).calls,
  ).toEqual(["+a", "-a interrupted"]);
});

test("a failure goes to the type that was last named, and the next schedule has forgotten it", () => {
  const fail = probe("x", "ends: Failed");
  const yaml = work([op("SetFailSchedule", "to: Second"), fail], "onFail: Cower") + schedule("Second", [fail]);
  expect(monster("N.", yaml).after(1).started()).toEqual(["Work", "Second", "Fail"]);
  const cleared = work([op("SetFailSchedule"), fail], "onFail: Cower");
  expect(monster("N.", cleared).after(1).started()).toEqual(["Work", "Fail"]);
});

test("a game's precondition interrupts, and is named as the cause", () => {
  let isNight = false;
  const night = defineCondition({ name: "NightPrecondition", summary: "", test: () => isNight });
  const yaml = work([forever], `interruptWhen: [${tag("NightPrecondition")}]`);
  const story = monster("N.", yaml, { features: [{ name: "sky", tags: [night] }] }).after(2);
  expect(story.started()).toEqual(["Work"]);
  isNight = true;
  expect(story.after(0.1).run("report N").reply.data.changes.at(-1).cause).toBe("NightPrecondition");
});

test("the enemy changes, and sounds are heard, only in a schedule that asks for them", () => {
  const story = monster("N...D", work([forever], "indefinite: true"), { cast: { D: "Dummy" } });
  const report = story.run("sound Combat 2 0 10 5").after(2).run("report N").reply.data;
  expect(report).toMatchObject({ state: "Idle", enemy: null, conditions: [] });
});

test("an activity that is cut short has only its earlier events", () => {
  const say = (at, line) => `{ at: ${at}, do: ${op("Speak", `speech: ${line}`)} }`;
  const yaml =
    own(
      `types: { IdleStand: Work }, activities: { Count: { seconds: 3, events: [${say(2, "two")}, ${say(1, "one")}] } }`,
    ) + schedule("Work", [op("PlayActivity", "activity: Count")], "interrupts: [Damage]");
  const said = (story) => story.events("said").map(({ text }) => text);
  expect(said(monster("N.", yaml).after(3))).toEqual(["one", "two"]);
  expect(said(monster("N.", yaml).after(1.8).run("damage N 1").after(3))).toEqual(["one"]);
});

test("a hit taken while a player has the body is not felt when it is given back", () => {
  const story = monster("N#P", entity("Npc", "Shambler"), { cast: { P: "Player" } }).after(1);
  story.run("possess P N").run("damage N 1").after(3).run("release P").after(1);
  expect(story.started()).toEqual(["IdleStand", "IdleStand"]);
});

test("a sleeper feels the hit that wakes it", () => {
  const story = monster("N.", entity("Npc", "Shambler", "Sleeper")).after(10);
  expect(story.run("damage N 1").after(1).started()).toContain("AlertSmallFlinch");
});

test("a wounded grunt limps at 60% of its pace", () => {
  const pace = (damage) => {
    const cast = { G: { proto: "Grunt", blackboard: { Post1: [29.5, 0.5] } } };
    const story = simulate(`G${".".repeat(29)}`, { cast })
      .run(`damage G ${damage}`)
      .after(25);
    const from = story.entity("G").x;
    return story.after(2).entity("G").x - from;
  };
  expect(pace(30) / pace(29)).toBeCloseTo(0.6, 1);
});

test("rules that match nothing are reported, and the NPC falls back on Fail", () => {
  const yaml = archetype("Bare", "rules: []") + entity("Npc", "Shambler", "Schedules, archetype: Bare");
  const story = monster("N.", yaml).after(1);
  expect([story.started(), story.problems[0].message]).toEqual([
    ["Fail"],
    'no rule of "Bare" matches in the state Idle',
  ]);
});

test("a reload restarts only those whose schedule changed", () => {
  const story = monster("N.S", work([probe("old")]), { cast: { S: "Shambler" } }).after(1);
  story
    .edit(`# a remark\n${work([probe("old")])}`)
    .run("reload")
    .after(0.5);
  expect(story.calls).toEqual(["+old"]);
  story
    .edit(work([probe("new")]))
    .run("reload")
    .after(0.5);
  expect([story.calls, story.started("S")]).toEqual([["+old", "-old interrupted", "+new"], ["IdleStand"]]);
});

test("a reload leaves a corpse as it fell", () => {
  const story = monster("N.", own("")).after(1).run("damage N 1000").after(1);
  story.edit(own("types: { Fail: Cower }")).run("reload").after(1);
  expect([story.inspect("N").schedules.activity, story.started()]).toEqual(["Die", ["IdleStand", "Die"]]);
});

test("asking about every grunt in every tick changes nothing", () => {
  const play = (lines) => {
    const spawn = ["Grunt", "Grunt", "LauncherGrunt", "Xeno", "Shambler"].map((proto) => ({
      proto,
      in: [0, 0, 20, 12],
    }));
    const story = simulate(room(20, 12), { world: { spawn } });
    return story.after(6, () => lines.forEach((line) => void story.run(line))).simulation.hash();
  };
  expect(play(["why 1", "report 2", "why 3", "impulse 103"])).toBe(play([]));
});

test("`why` names the interrupt, the rule and both layers; `impulse 103` picks whom the player faces", () => {
  const story = simulate("A#..P....G.....D", {
    cast: { A: "Shambler", G: "Grunt", P: "Watcher", D: "Dummy" },
    yaml: entity("Watcher", "Walker", "Observer"),
  });
  story.until(() => story.inspect("G").schedules.schedule === "GruntVictoryDance");
  expect(story.run("why G").reply.text).toContain(
    'after EnemyDead, NoAmmo, rule "victory" of Monster asked for VictoryDance; Grunt made that GruntVictoryDance',
  );
  expect(story.run("impulse 103").reply.data).toMatchObject({
    name: "G",
    proto: "Grunt",
    health: 50,
    turnSpeed: expect.closeTo(300, 0),
  });
});

test("`impulse 103` passes over a corpse, and one behind a wall", () => {
  const cast = { P: "Player", A: "Shambler", B: "Shambler", C: "Shambler" };
  const story = simulate("P..A..#B/.....C#.", { cast }).run("damage A 1000").after(0.1);
  expect(story.run("impulse 103").reply.data.name).toBe("C");
});

test.each([1, 2, 3])("in the demo they suppress, take cover, flush with grenades and dance (seed %i)", (seed) => {
  const read = (name) => readFileSync(new URL(`../../../../prototypes/demo/${name}.yml`, import.meta.url), "utf8");
  const { grids, spawn } = parse(read("squad"));
  const story = simulate(grids[0].tiles, {
    legend: grids[0].legend,
    yaml: read("squad-cast"),
    world: { seed, spawn },
  }).after(180);
  const tasks = story.events("task");
  expect(tasks.map(({ task }) => task)).toEqual(
    expect.arrayContaining(["GruntSuppress", "GruntTakeCover", "GruntVictoryDance"]),
  );
  expect(tasks.some(({ rule }) => rule === "flush")).toBe(true);
  expect([story.events("flagged"), story.problems]).toEqual([[], []]);
});

test("a grunt that wins with its last round reloads after its dance", () => {
  const story = simulate("G.....D", {
    cast: { G: "Marksman", D: "Dummy" },
    yaml: entity("Marksman", "Grunt", "Gun, ammunition: 1, damage: 100, spread: 0"),
  }).until((now) => now.events("died").length > 0);
  expect([story.inspect("G").ammunition.rounds, story.after(12).inspect("G").ammunition.rounds]).toEqual([0, 1]);
});

test("a dropped rifle is cleared away, unless it is picked up", () => {
  const story = simulate("ABC", {
    cast: { A: "Rifle", B: "Rifle", C: "Holder" },
    yaml: entity("Holder", "Walker", "Hands"),
  });
  story.run("give C B").after(1).run("drop C").after(28);
  expect([story.id("A") > 0, story.after(2).id("A") > 0, story.id("B") > 0]).toEqual([true, false, true]);
});
