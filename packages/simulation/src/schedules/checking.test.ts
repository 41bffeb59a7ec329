import { Diagnostics } from "@populace/content";
import { expect, test } from "vitest";
import { simulate } from "../simulate.fixture.js";
import { archetype, op, own, schedule } from "./schedules.fixture.js";

const pause = op("Pause", "seconds: 1");

test.each([
  [schedule("A", [op("Juggle")]), /cannot use "JuggleOperator"/],
  [schedule("A", [pause], "interrupts: [NewEnemey]"), /did you mean "NewEnemy"/],
  [schedule("A", [pause], "onFail: Cowr"), /no schedule type is called "Cowr".*did you mean "Cower"/s],
  [schedule("A", [op("SetSchedule", "to: Nowhere")]), /no schedule type is called "Nowhere"/],
  [schedule("A", [op("PlayActivity", "activity: Flnch")]), /no activity is called "Flnch"/],
  [own("rules: [{ state: Idle }]"), /this leads to nothing/],
  [own("rules: [{ type: Fail, defer: true }]"), /cannot have both/],
  [own("types: { Fail: Missing }"), /"Missing"/],
  [own(`activities: { A: { seconds: 1, events: [{ at: 2, do: ${pause} }] } }`), /comes after its end/],
  [archetype("A", "parent: B") + archetype("B", "parent: A"), /inherits from itself/],
])("this is refused, with its place: %s", (yaml, message) => {
  expect(() => simulate(".", { yaml })).toThrow(/test.yml:\d+:\d+ error/);
  expect(() => simulate(".", { yaml })).toThrow(message);
});

function warnings(yaml) {
  const { simulation, warnings: atLoad } = simulate(".", { yaml });
  const diagnostics = new Diagnostics();
  for (const feature of simulation.features) feature.review?.(simulation.content, [], diagnostics);
  return [...atLoad, ...diagnostics.list()]
    .filter(({ at }) => at.file.endsWith("test.yml"))
    .map(({ message }) => message);
}

test.each([
  [schedule("A", [pause], "interrupts: [HearSound]"), '"A" can notice no sound, so none will interrupt it'],
  [schedule("A", [pause], "sounds: [Meat]"), '"A" can notice a scent, but none interrupts it'],
  [schedule("A", [op("Pause")]), 'PauseOperator may wait for ever, and nothing interrupts "A"'],
  [
    own("rules: [{ if: [Damage], type: Fail }, { state: Idle, if: [HeavyDamage], type: Cower }]"),
    "this rule can never be reached",
  ],
  [
    own("types: { Fail: [{ schedule: Cower }, { chance: 0.5, schedule: Fail }] }"),
    "this override can never be reached",
  ],
  [
    own("types: { Fail: { type: ChaseEnemyFailed } }"),
    'the type "Fail" leads round in a circle: Fail, ChaseEnemyFailed, Fail',
  ],
  [own("rules: [{ has: [Flinchd], type: Cower }]"), 'nothing sets the key "Flinchd"'],
  [own("types: { VictoryDanse: Cower }"), 'nothing asks for the type "VictoryDanse"'],
  [own("activities: { RangeAtack1: { seconds: 1 } }"), 'nothing plays the activity "RangeAtack1"'],
  [own("rules: [{ slot: Engag, type: Cower }]"), 'no squad has the slot "Engag", so it is always free'],
])("this is warned of: %s", (yaml, message) => {
  expect(warnings(yaml)).toEqual([message]);
});

test.each([
  own("rules: [{ if: [HeavyDamage], type: Fail }, { if: [Damage], type: Cower }]"),
  own("rules: [{ chance: 0.5, type: Fail }, { has: [Flinched], type: Cower }]"),
  own("types: { Fail: { state: Idle, type: ChaseEnemyFailed } }"),
  schedule("A", [op("Pause")], "indefinite: true"),
  own("rules: [{ slot: Engage, type: Duck }], types: { Duck: Cower }, activities: { Tinker: {}, MeleeAttack2: {} }"),
])("this is not: %s", (yaml) => {
  expect(warnings(yaml)).toEqual([]);
});
