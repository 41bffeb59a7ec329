import { defineCondition } from "@populace/behavior";
import { describe, expect, test } from "vitest";
import { act, call, compound, entity, when } from "./authoring.fixture.js";
import { reviewed } from "./review.fixture.js";
import { corpusNote, hasCorpus } from "./simulate.fixture.js";

const settings = (fields) => `- { type: checkSettings, id: Game, ${fields} }\n`;
const OURS = settings("setByGame: [A, B, N]");
const messages = (yaml, options) => reviewed(yaml, options).found.map(({ message }) => message);
const findings = (...prototypes) => messages(prototypes.join("") + OURS);

const idle = act("No");
const flag = (key, value = true) => when("KeyBoolEquals", `key: ${key}, value: ${value}`);
const needs = (...conditions) => act("No", "", `preconditions: [${conditions.join(", ")}]`);
const never = (index, id = "Root") => `branch ${index} of "${id}" can never be reached`;

describe("recursion", () => {
  test("a cycle with no way out is one error, which names it", () => {
    const yaml =
      compound("Root", [call("Ping")]) + compound("Ping", [idle, call("Pong")]) + compound("Pong", [call("Ping")]);
    expect(reviewed(yaml + OURS).found).toMatchObject([
      { severity: "error", message: "recursion without an exit: Ping > Pong > Ping", at: { line: 2 } },
    ]);
  });

  test("a way out after a branch that is always taken is none", () => {
    expect(findings(compound("Root", [idle, call("Root")], [idle]))).toContain(
      "recursion without an exit: Root > Root",
    );
  });

  test("a loop that counts is sound", () => {
    const again = {
      when: [when("KeyFloatLess", "key: N, value: 3")],
      tasks: [act("AddFloat", "targetKey: N, amount: 1"), call("Root")],
    };
    expect(findings(compound("Root", again, [idle]))).toEqual([]);
  });

  test("a cycle through a built-in compound is shown in the author's file", () => {
    expect(findings(compound("Pause", [call("FightOrRoam")]), compound("CloseIn", [call("Pause")]))).toEqual([
      expect.stringMatching(/^recursion without an exit: CloseIn > Pause > FightOrRoam > CloseIn$/),
    ]);
  });

  test("a chain 10,000 deep is reviewed to its end", () => {
    const links = Array.from(
      { length: 9999 },
      (_, at) => `- {type: htnCompound, id: C${at}, branches: [tasks: [id: C${at + 1}]]}\n`,
    );
    expect(messages(links.join("") + compound("C9999", [call("C0")], [idle]))).toEqual([
      expect.stringMatching(/: C0 > C1 > .* > 9988 more > C0$/),
      never(1, "C9999"),
    ]);
  });
});

describe("branches", () => {
  const less = (value) => when("KeyFloatLess", `key: N, value: ${value}`);
  const greater = (value) => when("KeyFloatGreater", `key: N, value: ${value}`);
  const inSight = (more = "") => when("TargetInLOS", `targetKey: A, rangeKey: N, ${more}`);
  const on = (...conditions) => ({ when: conditions, tasks: [idle] });

  test.each([
    ["one that cannot fail", [[idle], on(flag("A"))]],
    ["a compound that cannot fail", [[call("Pause")], [idle]]],
    ["one with fewer conditions", [on(flag("A")), on(flag("B"), flag("A"))]],
    ["one with a wider range", [on(less(50)), on(less(20))]],
    ["one whose condition is on its first task", [[needs(flag("A"))], on(flag("A"))]],
    ["one with the very same condition", [on(inSight()), on(inSight("held: true"))]],
  ])("a branch after %s is never reached", (_, branches) => {
    expect(findings(compound("Root", ...branches))).toEqual([never(1)]);
  });

  test.each([
    [flag("A"), flag("A", false)],
    [less(1), greater(2)],
    [when("KeyExists", "key: A"), when("KeyNotExists", "key: A")],
  ])("%s contradicts %s", (...conditions) => {
    expect(findings(compound("Root", on(...conditions)))).toEqual([never(0)]);
    expect(findings(compound("Root", [idle, needs(...conditions)]))).toEqual([never(0)]);
  });

  test.each([
    ["one that may be refused", [[act("PickAccessible", "rangeKey: N")], [idle]]],
    ["one with a narrower range", [on(less(20)), on(less(50))]],
    ["one with a later task's condition", [[idle, needs(flag("A"))], on(flag("A"))]],
    ["an unknown operator", [[act("Dance")], [idle]]],
    ["a large number", [on(when("KeyFloatEquals", "key: N, value: 1e12")), [idle]]],
  ])("a branch after %s can be reached", (_, branches) => {
    expect(findings(compound("Root", ...branches))).toEqual([]);
  });

  test("a later refusal can send the planner past a branch that cannot fail", () => {
    const choose = compound("Choose", [act("SetBool", "targetKey: A")], [act("SetBool", "targetKey: A, value: true")]);
    expect(findings(choose, compound("Root", [call("Choose"), needs(flag("A"))]))).toEqual([]);
  });

  test("a condition that varies hides no branch, and a stand-in is named as the cause where it does", () => {
    const chance = defineCondition({
      name: "ChancePrecondition",
      summary: "",
      varies: true,
      test: (_, npc) => npc.random() < 0.5,
    });
    const twice = (name) => compound(name, on(when(name)), on(when(name)));
    const yaml = `${twice("Chance") + twice("Lucky")}- { type: standIn, id: LuckyPrecondition }\n${OURS}`;
    expect(messages(yaml, { features: [{ name: "dice", tags: [chance] }] })).toEqual([
      'the stand-in for "LuckyPrecondition" keeps branch 1 of "Lucky" from being reached',
    ]);
  });

  test("what is empty is said to be", () => {
    expect(findings(compound("Root", []), compound("Hollow"))).toEqual([
      'branch 0 of "Root" has no tasks',
      '"Hollow" has no branches, and so can never be planned',
    ]);
  });
});

describe("keys", () => {
  const wait = compound("Root", [act("Wait", "key: Nap")]);

  test("a misspelt key is one that nothing sets", () => {
    const yaml = compound("Root", [act("SetFloat", "targetKey: NapTime"), act("Wait", "key: NapTme")]);
    expect(reviewed(yaml).found).toMatchObject([
      { severity: "error", message: 'nothing sets the key "NapTme"', hint: expect.stringContaining('mean "NapTime"?') },
    ]);
  });

  test.each([
    ["a brain's blackboard", entity("Npc", "Walker", "HTN, rootTask: Root, blackboard: { Nap: 1 }")],
    [
      "a parent's values",
      entity("Base", "", "Blackboard, values: { Nap: 1 }") + entity("Npc", "Base", "HTN, rootTask: Root"),
    ],
    ["a stand-in", `- { type: standIn, id: YawnOperator, effects: { Nap: 1 } }\n${compound("Other", [act("Yawn")])}`],
    ["an unknown operator that names it", compound("Other", [act("Yawn", "into: Nap")], [act("No")])],
    ["the game", settings("setByGame: [Nap]")],
  ])("a key may be set by %s", (_, setter) => {
    expect([messages(wait), messages(wait + setter)]).toEqual([['nothing sets the key "Nap"'], []]);
  });

  test("each key of a list is read", () => {
    expect(findings(compound("Root", [act("Patrol", "postKeys: [A, Gate]")]))).toEqual(['nothing sets the key "Gate"']);
  });

  test("defaults, computed keys and the game's own need no setting", () => {
    const tasks = [act("MoveTo", "targetKey: FollowTarget"), needs(flag("CanMove")), act("SayKey", "key: Owner")];
    expect(messages(compound("Root", tasks))).toEqual([]);
  });

  test("a key that only another brain sets is not set for this one", () => {
    const strike = compound("Strike", [act("Melee", "targetKey: Target")]);
    const npc = entity("Npc", "Walker", "HTN, rootTask: Root", "MeleeWeapon");
    expect(findings(strike)).toEqual([]);
    expect(findings(strike, npc, compound("Root", [call("Strike")]))).toEqual([
      'nothing sets the key "Target" for the entities that run this',
    ]);
    expect(findings(strike, npc, compound("Root", [act("Utility", "proto: EnemiesInSight"), call("Strike")]))).toEqual(
      [],
    );
  });

  test("a key holds one sort of value", () => {
    const pick = (key) => act("Utility", `proto: EnemiesInSight, key: ${key}`);
    expect(findings(compound("Root", [pick("Foe"), act("Wait", "key: Foe")]))).toEqual([
      expect.stringMatching(/^the key "Foe" is used as an entity or a point here, and as a number at npcs.test.yml:1:/),
      expect.stringMatching(/^the key "Foe" is used as a number here, and as an entity or a point at /),
    ]);
    expect(findings(compound("Root", [pick("IdleRange")]))).toEqual([
      'the key "IdleRange" is used as an entity or a point here, but it holds a number',
    ]);
    expect(findings(compound("Root", [pick("Foe"), act("MoveTo", "targetKey: Foe")]))).toEqual([]);
  });

  test("a first value or an effect must suit its key", () => {
    const npc = entity("Npc", "Walker", "HTN, rootTask: Root, blackboard: { FollowTarget: true }");
    expect(findings(wait, npc, "- { type: standIn, id: YawnOperator, effects: { Nap: long } }\n")).toEqual([
      'nothing sets the key "Nap"',
      "FollowTarget takes a point, or an entity's name or id, not true",
      'Nap takes a number, not "long"',
    ]);
  });
});

describe("Space Station 14's planner", () => {
  const differences = (...prototypes) =>
    messages(prototypes.join("") + settings("ss14: true, setByGame: [A, B]")).map(
      (message) => /interrupt|after those|lose/.exec(message)?.[0] ?? message,
    );
  const ASKED = "- { type: checkSettings, id: Station, ss14: true }\n";
  const plain = compound("Plain", [idle]);
  const guarded = compound("Guarded", { when: [flag("A")], tasks: [idle] }, [idle]);
  const retrying = compound("Retrying", [needs(flag("A"))], [idle]);

  test("a compound in mid-branch is out of order, unless what follows lies as deep", () => {
    expect(differences(plain, compound("Root", [call("Plain"), idle]))).toEqual(["after those"]);
    expect(differences(plain, compound("Root", [idle, call("Plain")]))).toEqual([]);
    expect(differences(plain, compound("Root", [call("Plain"), call("Plain")]))).toEqual([]);
  });

  test("a later compound's branch is chosen before an earlier one has had its effects", () => {
    const root = compound("Root", [call("Set"), call("Guarded")]);
    const set = (key) => compound("Set", [act("SetBool", `targetKey: ${key}`)]);
    expect([differences(root, guarded, set("A")), differences(root, guarded, set("B"))]).toEqual([["after those"], []]);
  });

  test("siblings are lost only where a task is refused and another branch is tried", () => {
    expect(differences(plain, retrying, compound("Root", [call("Retrying"), call("Plain")]))).toEqual(["lose"]);
    expect(differences(plain, guarded, compound("Root", [call("Guarded"), call("Plain")]))).toEqual([]);
    expect(differences(guarded, compound("Root", [call("Guarded"), needs(flag("B"))]))).toEqual([
      "lose",
      "after those",
    ]);
  });

  test("a retry in a later compound undoes an earlier one", () => {
    expect(findings(plain, retrying, compound("Root", [call("Plain"), call("Retrying")]))).toEqual([]);
    expect(differences(plain, retrying, compound("Root", [call("Plain"), call("Retrying")]))).toEqual(["lose"]);
  });

  test("a later branch usurps only if its record goes on, and can be lower there", () => {
    const root = (first, second) => compound("Root", { when: [flag("B")], tasks: [first] }, [second]);
    expect(differences(plain, guarded, root(call("Guarded"), call("Plain")))).toEqual(["interrupt"]);
    expect(differences(plain, guarded, root(call("Guarded"), idle))).toEqual([]);
    expect(differences(plain, guarded, root(call("Plain"), call("Guarded")))).toEqual([]);
  });

  test("the places of one difference merge, the built-in ones apart, and are told only when asked for", () => {
    const yaml = plain + compound("Root", [call("Plain"), idle, call("Plain"), idle]);
    expect(reviewed(yaml + ASKED).found).toMatchObject([{ count: 2 }]);
    expect(reviewed(yaml + OURS + ASKED).found).toMatchObject([{ count: 2 }]);
    expect(messages(yaml)).toEqual([]);
    expect(findings(yaml)).toEqual([]);
  });

  test.skipIf(!hasCorpus).each(["current", "legacy"])(
    `its %s files differ only in their records${corpusNote}`,
    (name) => {
      expect(messages(ASKED, { corpus: `ss14/${name}` })).toEqual([
        expect.stringContaining("interrupt a running plan"),
      ]);
    },
  );
});

test("a slip in a key that is set, or in a component that is asked for, is caught; a game's own names are not", () => {
  const query =
    "- { type: utilityQuery, id: Q, query: [!type:ComponentQuery { components: [{ type: Fod }, { type: Anomaly }] }] }\n";
  const npc = entity(
    "Npc",
    "Walker",
    "HTN, rootTask: Root, blackboard: { VisonRadius: 3, Post1: 1, Post2: 1, NavBlob: true }",
  );
  expect(findings(query, compound("Root", [act("Wait", "key: Post1")]), npc)).toEqual([
    'no entity has a component called "Fod"',
    'nothing reads the key "VisonRadius"',
  ]);
});
