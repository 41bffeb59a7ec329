import { describe, expect, test } from "vitest";
import { act, call, compound, entity, schedule, tag, when } from "./authoring.fixture.js";
import { reviewed } from "./review.fixture.js";

const findings = (yaml) =>
  reviewed(yaml).found.map(({ severity, at, message }) => `${at.line} ${severity}: ${message}`);
const rooted = (...components) => entity("Npc", "Walker", "HTN, rootTask: Root", ...components);
const shoot = [act("Utility", "proto: EnemiesInSight"), act("Gun", "targetKey: Target")];
const NO_GUN = 'GunOperator cannot work for "Npc", which has no Gun or Hands component';

describe("what an entity lacks", () => {
  test("is an error at the tag, however deep, and at the entity if the tag is built in", () => {
    const deep =
      compound("Root", [act("RunCompound", "task: Fight")]) +
      compound("Fight", [call("Shoot")]) +
      compound("Shoot", shoot);
    expect(findings(deep + rooted())).toEqual([`3 error: ${NO_GUN}`]);
    expect(findings(deep + rooted("Gun"))).toEqual([]);
    expect(findings(compound("Root", [call("ShootOrSpin")]) + rooted())).toEqual([`2 error: ${NO_GUN}`]);
  });

  test("is no fault where the behaviour asks first, or the entity is only a parent", () => {
    expect(findings(compound("Root", { when: [when("GunAmmo")], tasks: shoot }) + rooted())).toEqual([]);
    expect(findings(compound("Root", shoot) + rooted().replace("id: Npc", "id: Npc, abstract: true"))).toEqual([]);
  });

  test("is a warning for an entity with another game's components, since they may make up for it", () => {
    expect(findings(compound("Root", shoot) + rooted("PsionicBlast"))).toEqual([`1 warning: ${NO_GUN}`]);
  });

  test("does not count an activity that a child archetype has replaced", () => {
    const archetype = (id, parent, operator) =>
      `- { type: archetype, id: ${id}, parent: ${parent}, activities: { RangeAttack1: { events: [{ at: 0, do: ${operator} }] } } }\n`;
    const both =
      archetype("Spitter", "Monster", tag("FireOperator")) +
      archetype("Howler", "Spitter", tag("SpeakOperator", "speech: Aooo"));
    expect(findings(both + entity("Npc", "Walker", "Schedules, archetype: Howler"))).toEqual([]);
    expect(findings(both + entity("Npc", "Walker", "Schedules, archetype: Spitter"))).toEqual([
      `1 error: ${NO_GUN.replace("GunOp", "FireOp")}`,
    ]);
  });

  test("a schedule that another brain runs may jump, and that brain's own tasks may not", () => {
    const jump = schedule("Jump", [tag("SetScheduleOperator", "to: Fail")]);
    const child = act("RunSchedule", "archetype: Monster, schedule: Jump");
    expect(findings(compound("Root", [child]) + jump + rooted("Senses"))).toEqual([]);
    expect(findings(compound("Root", [act("SetSchedule", "to: Fail")]) + rooted())).toEqual([
      expect.stringContaining("no Schedules component"),
    ]);
    const ready = compound("Root", { when: [when("Sensed", "all: [CanAttack]")], tasks: [act("No")] });
    expect(findings(ready + rooted("Senses"))).toEqual([expect.stringContaining("no Schedules component")]);
  });

  test("a key that only senses store is a warning without them", () => {
    const root = compound("Root", { when: [when("KeyExists", "key: Enemy")], tasks: [act("No")] });
    expect(findings(root + rooted())).toEqual([
      '1 warning: "Npc" has no Senses component, so nothing sets its key "Enemy"',
    ]);
    expect(findings(root + rooted("Senses"))).toEqual([]);
  });

  test("no built-in entity lacks anything, as a child of each shows", () => {
    const ids = reviewed("").simulation.content.brainIds();
    expect(findings(ids.map((id) => entity(`Young${id}`, id)).join(""))).toEqual([]);
  });
});

test("a held condition outside a compound is a warning", () => {
  const held = when("Health", "atMost: 5, held: true");
  const rule = `- { type: archetype, id: Shy, rules: [{ when: [${held}], type: Fail }] }\n`;
  const goal = `- { type: plannerGoal, id: Hide, when: ${held}, candidates: [Evade] }\n`;
  for (const yaml of [rule, goal])
    expect(findings(yaml)).toEqual(['1 warning: "held" has no effect outside a compound']);
});

describe("what unknown tags and stand-ins switch off", () => {
  const standIn = (id, fields = "") => `- { type: standIn, id: ${id}, ${fields} }\n`;
  const messages = (yaml) => reviewed(yaml).found.map(({ message }) => message);

  test.each([
    ["an unknown operator", [act("Pirouette")], ""],
    ["an unknown precondition", { when: [when("Merry")], tasks: [act("No")] }, ""],
    ["a false stand-in", { when: [when("Merry")], tasks: [act("No")] }, standIn("MerryPrecondition", "result: false")],
    ["an invalid stand-in", [act("Pirouette")], standIn("PirouetteOperator", "result: invalid")],
    [
      "a query with no source",
      [act("Utility", "proto: Q")],
      `- { type: utilityQuery, id: Q, query: [${tag("SnackQuery")}] }\n`,
    ],
  ])("%s: its compound, and those that cannot do without that", (_, branch, more) => {
    const yaml =
      compound("Dance", branch) + compound("Party", [call("Dance")]) + compound("Root", [call("Party")], [act("No")]);
    expect(messages(yaml + more).sort()).toEqual([
      '"Dance" can never be carried out',
      '"Party" can never be carried out',
    ]);
  });

  test("a stand-in that always agrees hides the branches after its own", () => {
    const root = compound("Root", { when: [when("Jammed")], tasks: [act("No")] }, [call("Pause")]);
    expect(messages(root + standIn("JammedPrecondition"))).toEqual([
      'the stand-in for "JammedPrecondition" keeps branch 1 of "Root" from being reached',
    ]);
    expect(messages(root + standIn("JammedPrecondition", "result: false"))).toEqual([]);
  });

  test("a schedule, a goal and an action", () => {
    const yaml = `${schedule("Dance", [tag("PirouetteOperator")])}${standIn("PirouetteOperator", "result: failed")}
- { type: plannerGoal, id: Party, when: ${when("Merry")}, candidates: [Twirl] }
- { type: plannerAction, id: Twirl, tasks: [${tag("PirouetteOperator")}] }`;
    expect(messages(yaml)).toEqual([
      'the schedule "Dance" can never finish',
      'the goal "Party" is never wanted',
      'the action "Twirl" can never succeed',
    ]);
  });
});
