import { Brains, Turning } from "@populace/behavior";
import { Diagnostics } from "@populace/content";
import { Planner } from "@populace/htn";
import { PathQueue } from "@populace/navigation";
import { Senses } from "@populace/perception";
import { loadSnapshot } from "@populace/simulation";
import { Motion, Steering } from "@populace/steering";
import { Squads } from "@populace/tactics";
import { describe, expect, test } from "vitest";
import { manualPage } from "../../../../scripts/manual.fixture.js";
import {
  act,
  brain,
  call,
  compound,
  entity,
  failures,
  probe,
  probes,
  schedule,
  tag,
  when,
} from "../authoring.fixture.js";
import { differences } from "../history/anatomy.fixture.js";
import { reviewed } from "../review.fixture.js";
import { dice, simulate } from "../simulate.fixture.js";

const HALL = "N.........M........B/....................";
const op = (name, fields) => tag(`${name}Operator`, fields);
const flag = (key) => when("KeyExists", `key: ${key}`);
const sensing = { components: ["Senses"] };
const runs = (id, more = "") => `archetype: Grunt, schedule: ${id}, ${more}`;

/** What the innermost level of a nesting may be busy with, as names and fields of operators. */
const LEAVES = [
  [["Probe", "id: leaf"]],
  [["MoveTo", "targetKey: Far, removeKeyOnFinish: false"]],
  [["Pause", "facingKey: Far"]],
  [["Turn", "by: 179"], ["Pause"]],
];

/**
 * An NPC whose level n is of `kinds[n]`, keeps the probe n in the background, and runs level n + 1. Setting `Cut<n>`
 * brings a better plan or an interrupt at that level, and `Until<n>` ends its child.
 */
function nesting(kinds, leaf, note = "") {
  const runnerOf = (n) => {
    const until = `until: [${flag(`Until${n - 1}`)}]`;
    if (kinds[n] === "htn") return ["RunCompound", `task: L${n}, ${until}`];
    return ["RunSchedule", `archetype: A${n}, ${kinds[n] === "one" ? `schedule: L${n}, ` : ""}${until}`];
  };
  const levels = kinds.map((kind, n) => {
    const inner = n + 1 < kinds.length ? [runnerOf(n + 1)] : [...leaf, ["Probe", `id: last${note}`]];
    const tasks = [["Probe", `id: "${n}", behind: true`], ...inner, ["Probe", `id: after${n}`]];
    if (kind === "htn") {
      const better = { when: [flag(`Cut${n}`)], tasks: [probe(`cut${n}`)] };
      return compound(
        `L${n}`,
        better,
        tasks.map(([name, fields]) => act(name, fields)),
      );
    }
    const rules = `[{ has: [Cut${n}], type: C${n} }, { slot: Engage, type: L${n} }]`;
    return [
      schedule(
        `L${n}`,
        [op("SetActivity", "activity: Creep"), ...tasks.map(([name, fields]) => op(name, fields))],
        `timeout: 99, indefinite: true, interruptWhen: [${flag(`Cut${n}`)}]`,
      ),
      schedule(`C${n}`, [op("Probe", `id: cut${n}`)], "timeout: 99"),
      `- { type: archetype, id: A${n}, rules: ${rules}, activities: { Creep: { speed: 0.${n + 1} } } }\n`,
    ].join("");
  });
  const root = kinds[0] === "htn" ? "HTN, rootTask: L0" : "Schedules, archetype: A0";
  const squad = ["Senses", "SquadMember, slots: { Engage: 1 }", "NpcFactionMember, factions: [Crew]"];
  return [
    ...levels,
    entity("Mate", "Walker", ...squad),
    entity(
      "Npc",
      "Mate",
      `${root}, blackboard: { Far: [19.5, 0.5], RotateSpeed: 0.1 }`,
      "Body, speed: 1",
      "Sleeper, slowBeyond: 40, sleepBeyond: 50",
    ),
    entity("Eye", "Walker", "Observer"),
  ].join("");
}

function nested(seed) {
  const { below, pick } = dice(seed);
  const kinds = [pick(["htn", "all"]), ...Array.from({ length: 1 + below(5) }, () => pick(["htn", "one", "all"]))];
  const leaf = pick(LEAVES);
  const { calls, hooks, feature } = probes();
  const world = { capacity: 61, spawn: [{ proto: "Mate", at: [1.5, 1.5] }] };
  const story = simulate(HALL, {
    yaml: nesting(kinds, leaf),
    cast: { N: "Npc", B: "Eye" },
    features: [feature],
    world,
  });
  return Object.assign(story, { calls, hooks, feature, kinds, leaf, below, pick });
}

/** The probes that have started and not stopped. Each stop must be of the newest of them. */
function unstopped(calls) {
  const open = [];
  for (const call of calls) {
    if (call[0] === "+") open.push(call.slice(1));
    else expect(call.slice(1).split(" ")[0], calls.join()).toBe(open.pop());
  }
  return open;
}

const depthOf = (story) => story.world.use(Brains).stackOf(story.id("N")).length - 1;
const upTo = (count) => Array.from({ length: count }, (_, n) => `${n}`);
const settle = (story) => story.until(() => depthOf(story) === story.kinds.length - 1).after(0.5);

describe("in a random nesting", () => {
  const endings = {
    death: (story) => story.run("damage N 1000"),
    goto: (story) => story.run("goto N 15.5 1.5"),
    possession: (story) => story.run("spawn Player 18.5 1.5 P").run("possess P N"),
    sleep: (story) => story.run("despawn B").after(2.5),
    despawn: (story) => story.run("despawn N"),
    "removal by its own innermost task": (story) => {
      story.hooks[story.kinds.length - 1] = ({ world, eid }) => world.destroy(eid);
      story.until(() => !story.id("N"));
    },
  };

  test.each(Object.keys(endings))("%s unwinds every level at any tick, and leaves nothing over", (ending) => {
    for (let seed = 0; seed < 8; seed++) {
      const story = nested(seed + 100 * ending.length);
      const { world, kinds } = story;
      const npc = story.id("N");
      story.after(story.below(45) / 30);
      endings[ending](story);
      story.after(0.2);
      // The dead have a schedule of their own to run.
      if (ending === "death" && kinds[0] === "all") story.run("despawn N");
      expect(unstopped(story.calls)).toEqual([]);
      expect({
        children: world.use(Brains).stackOf(npc).slice(1).length,
        moving: ending !== "goto" && world.use(Steering).has[npc],
        requests: ["short", "long"]
          .flatMap((lane) => world.use(PathQueue)[lane].waiting)
          .filter(({ result }) => !result).length,
        slot: world.use(Squads).slot[npc],
        pace: world.use(Motion).pace[npc],
        turning: world.use(Turning).left(npc),
        driven: world.use(Senses).driven[npc],
        faults: [...story.problems, ...story.events("error")],
      }).toEqual({
        children: 0,
        moving: ending !== "goto" && 0,
        requests: 0,
        slot: undefined,
        pace: 0,
        turning: 0,
        driven: +(kinds[0] === "all" && story.id("N") !== 0),
        faults: [],
      });
    }
  });

  test("a better plan, an interrupt or an `until` unwinds the levels below it, and no other", () => {
    for (let seed = 0; seed < 40; seed++) {
      const story = settle(nested(seed));
      const { kinds, calls, world } = story;
      const level = story.below(kinds.length - 1);
      const isCut = kinds[level] !== "one" && story.below(2) === 0;
      const before = calls.length;
      story.run(`set N ${isCut ? "Cut" : "Until"}${level} true`).after(1);
      expect(unstopped(calls)).toEqual(isCut ? [...upTo(level), `cut${level}`] : [...upTo(level + 1), `after${level}`]);
      expect(calls.slice(before).filter((call) => call[0] === "+")).toHaveLength(1);
      expect(depthOf(story)).toBe(level);
      // The nearest schedule that is still running has its gait and its slot back.
      const kept = kinds.slice(0, isCut ? level : level + 1);
      const npc = story.id("N");
      if (!isCut || kinds[level] === "htn")
        expect(world.use(Motion).pace[npc]).toBe((kept.findLastIndex((kind) => kind !== "htn") + 1) / 10);
      expect(world.use(Squads).slot[npc]).toBe(kept.includes("all") ? "Engage" : undefined);
      expect(world.use(Steering).has[npc]).toBe(0);
    }
  });

  test("a reload carries on if nothing changed, and otherwise builds the chain anew", () => {
    for (let seed = 0; seed < 12; seed++) {
      const [story, twin] = [settle(nested(seed)), settle(nested(seed))];
      const { kinds, leaf, calls } = story;
      story
        .edit(`# a comment\n${nesting(kinds, leaf)}`)
        .run("reload")
        .after(1);
      expect([calls, story.simulation.hash()]).toEqual([twin.after(1).calls, twin.simulation.hash()]);

      story.edit(nesting(kinds, [], "Edited")).run("reload");
      expect(unstopped(calls)).not.toContain(`${kinds.length - 1}`);
      expect(unstopped(settle(story).after(1).calls)).toEqual([...upTo(kinds.length), "lastEdited"]);
      expect(story.events("taskFailed")).toEqual([]);
    }
  });

  test("a save at any tick goes on to the same end, and asking why changes nothing", () => {
    for (let seed = 0; seed < 10; seed++) {
      const [story, twin] = [nested(seed), nested(seed)];
      const cut = `set N Cut${story.below(story.kinds.length)} true`;
      for (let tick = 0; tick < 50; tick++) {
        if (tick === 35) for (const each of [story, twin]) each.run(cut);
        if (tick % 10 === seed) {
          const [saved, options] = [twin.simulation.snapshot(), { features: [twin.feature] }];
          twin.simulation.takeOver(loadSnapshot({ now: () => 0 }, saved, "save", options, new Diagnostics()));
        }
        twin.run("why N");
        for (const { simulation } of [story, twin]) simulation.step();
        expect(twin.simulation.hash()).toBe(story.simulation.hash());
      }
      expect([twin.calls, differences(story.simulation, twin.simulation)]).toEqual([story.calls, []]);
    }
  });
});

describe("RunCompoundOperator", () => {
  const parent = (fields) => compound("Root", [act("RunCompound", `task: Inner, ${fields}`), probe("after")]);

  test("is done when a plan finishes, or with `repeat` plans again", () => {
    const inner = compound("Inner", [probe("a", "ends: Done")]);
    expect(brain("N", parent("") + inner).after(1.2).calls).toEqual(["+a", "-a finished", "+after"]);
    expect(
      brain("N", parent("repeat: true") + inner)
        .after(1.2)
        .calls.join(),
    ).toBe("+a,-a finished,".repeat(3).slice(0, -1));
  });

  test("fails with its child's reason, or for want of a plan", () => {
    const failing = brain("N", parent("repeat: true") + compound("Inner", [probe("a")]));
    failing.hooks.a = (npc) => npc.fail("tired");
    expect([failures(failing.after(0.3)), failing.calls]).toEqual([
      ["tired", "tired"],
      ["+a", "-a failed"],
    ]);
    const planless = brain("N", parent("") + compound("Inner", { when: [flag("Go")], tasks: [probe("a")] }));
    expect(failures(planless.after(0.3))).toEqual(["noPlan"]);
  });

  test("plans again when a held condition turns false", () => {
    const held = { when: [when("KeyExists", "key: Go, held: true")], tasks: [probe("a")] };
    const story = brain("N", parent("") + compound("Inner", held, [probe("b")]), { blackboard: { Go: true } });
    expect(story.after(1).run("set N Go null").after(0.1).calls).toEqual(["+a", "-a interrupted", "+b"]);
  });

  test("searches a slice a tick, on the planner's budget", () => {
    const deeper = {
      when: [when("KeyFloatLess", "key: Count, value: 900")],
      tasks: [act("AddFloat", "targetKey: Count, amount: 1"), call("Inner")],
    };
    const story = brain("N", parent("") + compound("Inner", deeper, [probe("a")]), { blackboard: { Count: 0 } });
    story.until(() => story.calls.length > 0);
    expect(story.events("plan").map(({ tick }) => tick)).toEqual([1, 5]);
    expect(story.world.use(Planner).totals.work).toBeGreaterThan(1800);
  });

  test("keeps time under a parent that thinks ten times a second", () => {
    const yaml =
      compound("Root", [act("RunSchedule", runs("Outer")), probe("after")]) +
      schedule("Outer", [op("RunCompound", "task: Inner")]) +
      compound("Inner", [act("Wait", "key: Time")]);
    const story = brain("N", yaml, { ...sensing, blackboard: { Time: 20 } });
    expect(story.until(() => story.calls.length > 0).world.time).toBeCloseTo(20.15, 0);
  });

  test("fails, at its line, when brains nest too deep", () => {
    const story = brain("N", compound("Root", [probe("a", "behind: true"), act("RunCompound", "task: Root")])).after(
      0.4,
    );
    expect(story.calls).toEqual([...Array(9).fill("+a"), ...Array(9).fill("-a failed")]);
    expect(new Set(failures(story))).toEqual(new Set(["tooDeep"]));
    expect(story.problems).toMatchObject([
      { at: { file: "npcs/test.yml", line: 1 }, hint: expect.stringMatching(/at most 8 deep/) },
    ]);
  });
});

describe("RunScheduleOperator", () => {
  const parent = (fields) => compound("Root", [act("RunSchedule", fields), probe("after")]);

  test("follows jumps, and is done at the end of the last schedule", () => {
    const yaml =
      schedule("First", [op("PlayActivity", "activity: Signal"), op("SetSchedule", "to: Second")]) +
      schedule("Second", [op("Probe", "id: a, ends: Done")]);
    const story = brain("N", parent(runs("First")) + yaml, sensing).after(1);
    expect([story.entity("N").task, story.simulation.activityOf(story.id("N"))]).toEqual(["First", "Signal"]);
    expect(story.after(0.5).calls).toEqual(["+a", "-a finished", "+after"]);
    expect(story.simulation.activityOf(story.id("N"))).toBe(null);
  });

  test("fails when its schedule is interrupted or fails, and without senses or a schedule", () => {
    const yaml = schedule("Nap", [op("Probe", "id: a")], "interrupts: [Damage]");
    const hurt = brain("N", parent(runs("Nap")) + yaml, sensing)
      .after(0.1)
      .run("damage N 1")
      .after(0.2);
    expect([failures(hurt), hurt.calls]).toEqual([["interrupted"], ["+a", "-a interrupted"]]);
    hurt.hooks.a = (npc) => npc.fail("tired");
    expect(failures(hurt.after(0.3)).slice(1)).toEqual(["tired", "tired"]);
    const blind = brain("N", parent(runs("Nap")) + yaml).after(0.1);
    expect([failures(blind), blind.problems[0].hint]).toEqual([["noSenses"], "give it a Senses component"]);
    expect(failures(brain("N", parent(runs("Nip")) + yaml, sensing).after(0.1))).toEqual(["noSchedule"]);
  });

  test("leaves a running child alone when a reflex asks for another", () => {
    const yaml = [
      `- { type: archetype, id: Twitchy, rules: [{ type: Main }], reflexes: [{ has: [Now], do: [${op("RunCompound", "task: Inner")}] }] }\n`,
      schedule("Main", [op("RunCompound", "task: Inner")]),
      compound("Inner", [probe("a")]),
    ];
    const story = brain("N", parent("archetype: Twitchy") + yaml.join(""), sensing);
    expect(story.after(0.5).run("set N Now true").after(0.5).calls).toEqual(["+a"]);
    expect(story.problems).toMatchObject([{ hint: expect.stringMatching(/is running a child brain/) }]);
  });
});

test("the page's watchman shows its chain, and fights from the middle of it", () => {
  const page = manualPage("combining");
  const story = simulate(HALL, { yaml: /^```yaml\n(.*?)^```/ms.exec(page)[1], cast: { N: "Watchman" } });
  story.until(() => story.entity("N").task === "MoveToOperator");
  const { text, data } = story.run("why N").reply;
  expect(page).toContain(`\n${text.split("\n")[1]}\n`);
  expect(text).toMatch(/Child brain 1, schedule Saunter.*Child brain 2, compound Roam.*Planning now/s);
  expect(data.children).toMatchObject([
    { brain: "schedules", schedule: "Saunter" },
    { brain: "htn", root: "Roam" },
  ]);
  expect(story.inspect("N").chain).toEqual(data.chain);
  expect(story.run("showhtn N").reply.text).toMatch(/N: Watch .*\n {2}schedule Saunter.*\n {4}Roam {2}BTR/);
  expect(story.run("report N").reply.data).toMatchObject({ schedule: "Saunter", activity: "Walk" });

  story.run("spawn Dummy @B foe").until(() => story.events("died", "foe").length > 0);
  expect(story.after(2).inspect("N").chain[1]).toMatch(/Saunter/);
  expect(story.run("damage N 65").after(0.3).inspect("N").chain).toHaveLength(2);
  expect([...story.warnings, ...story.problems]).toEqual([]);
});

describe("check", () => {
  const messages = (yaml) =>
    reviewed(yaml + entity("Npc", "Walker", "HTN, rootTask: Root", "Senses")).found.map(({ message }) => message);

  test("follows keys from one brain to another", () => {
    const yaml = [
      compound("Root", [
        act("SetFloat", "targetKey: Down"),
        act("RunSchedule", runs("Middle")),
        act("Wait", "key: Up"),
      ]),
      schedule("Middle", [op("Wait", "key: Down"), op("RunCompound", `task: Inner, until: [${flag("Enough")}]`)]),
      compound("Inner", [act("SetFloat", "targetKey: Up"), act("Wait", "key: Down")]),
    ];
    expect(messages(yaml.join(""))).toEqual(['nothing sets the key "Enough"']);
  });

  test("finds a schedule that does not exist, and what runs itself", () => {
    expect(messages(compound("Root", [act("RunSchedule", runs("Relaod"))]))).toEqual([
      'no schedule type is called "Relaod"',
    ]);
    const loops =
      compound("Root", [act("RunCompound", "task: Root")]) + schedule("Loop", [op("RunSchedule", runs("Loop"))]);
    expect(messages(loops)).toEqual(['"Root" runs itself with no way out', '"Loop" runs itself with no way out']);
  });
});
