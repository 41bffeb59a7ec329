import { expect, test } from "vitest";
import { act, brain, compound, entity, failures, probe, tag, when } from "../authoring.fixture.js";

const standIn = (id, fields = "") => `- { type: standIn, id: ${id}, ${fields} }\n`;
const warningsOf = ({ warnings }) => warnings.map(({ message }) => message);
const dancer = (fields, written = "") =>
  brain(
    "N..",
    standIn("DanceOperator", fields) + compound("Root", [act("Dance", written), probe("after")], [probe("else")]),
  );

test("an unknown tag's warning says what happens, and that a stand-in can be given", () => {
  const { warnings } = brain("N", compound("Root", [act("Pirouette")]));
  expect(warnings).toMatchObject([
    { message: 'unknown operator "PirouetteOperator"', hint: expect.stringMatching(/branch fails.*"standIn"/) },
  ]);
});

test("a stand-in operator takes its time, has its effects, takes any fields, and is said to be one", () => {
  const sim = dancer("duration: 2, effects: { Danced: true, Spot: [1, 2] }", "style: waltz, beats: 3").after(3);
  expect(warningsOf(sim)).toEqual(['a stand-in is used for the operator "DanceOperator"']);
  expect(sim.events("standIn", "N")).toMatchObject([{ task: "DanceOperator", result: "finished", duration: 2 }]);
  const [dance, after] = sim.events("task", "N");
  // The tick in which a task starts counts towards it, as for a wait.
  expect(after.tick - dance.tick).toBe(59);
  expect(sim.inspect("N").blackboard).toMatchObject({ Danced: true, Spot: [1, 2] });
});

test("its effects count in planning, and reach the blackboard only when it has run", () => {
  const tasks = [probe("first"), act("Dance"), act("No", "", `preconditions: [${when("KeyExists", "key: Danced")}]`)];
  const sim = brain("N", standIn("DanceOperator", "effects: { Danced: true }") + compound("Root", tasks)).after(1);
  expect([sim.calls, sim.events("standIn"), sim.inspect("N").blackboard.Danced]).toEqual([["+first"], [], undefined]);
});

test("it can fail, run on, or be refused", () => {
  expect(failures(dancer("result: Failed, duration: 1").after(1.2))).toEqual(["standIn"]);
  expect(dancer("result: running").after(5).entity("N").task).toBe("DanceOperator");
  expect(dancer("result: invalid").after(1).calls).toEqual(["+else"]);
});

test("one that fails, or has yet to finish, has not had its effects", () => {
  for (const fields of ["result: failed, duration: 1", "duration: 5"]) {
    expect(dancer(`${fields}, effects: { Danced: true }`).after(3).inspect("N").blackboard.Danced).toBeUndefined();
  }
});

test("its clock is part of the state", () => {
  const hash = (duration) => dancer(`duration: ${duration}`).after(1).simulation.hash();
  expect(hash(5)).toBe(hash(5));
  expect(hash(5)).not.toBe(hash(6));
});

test.each([
  [true, "+yes"],
  [false, "+no"],
])("a stand-in precondition can be %s", (result, call) => {
  const root = compound("Root", { when: [when("Merry", "held: true, level: 3")], tasks: [probe("yes")] }, [
    probe("no"),
  ]);
  expect(brain("N", standIn("MerryPrecondition", `result: ${result}`) + root).after(1).calls).toEqual([call]);
});

test("stand-ins gather, filter and score the candidates of a query", () => {
  const picked = (query, filter, measure) => {
    const considerations = [
      tag("TastyCon", `curve: ${tag("BoolCurve")}`),
      tag("TargetDistanceCon", `curve: ${tag("QuadraticCurve")}`),
    ];
    const yaml = [
      standIn("SnackQuery", query) + standIn("FreshFilter", filter) + standIn("TastyCon", measure),
      `- { type: utilityQuery, id: Q, query: [${tag("SnackQuery")}, ${tag("FreshFilter")}], considerations: [${considerations}] }\n`,
      entity("Cake", "Dummy", "Sweet") + compound("Root", [act("Utility", "proto: Q"), act("SayKey", "key: Target")]),
    ];
    return brain("N.C.D", yaml.join(""), { cast: { C: "Cake", D: "Dummy" } })
      .after(0.2)
      .events("said")[0]?.text;
  };
  expect(picked("result: nearby")).toBe("D");
  expect(picked("components: [{ type: Sweet }]")).toBe("C");
  expect(picked("result: hostiles")).toBeUndefined();
  expect(picked("result: nearby", "result: none")).toBeUndefined();
  expect(picked("result: nearby", "", "result: 0")).toBeUndefined();
});

const hunting = (query, consideration, more = "") =>
  brain(
    "N.D",
    `- { type: utilityQuery, id: Q, query: [${query}], considerations: [${consideration}] }\n${more}` +
      compound("Root", [act("Utility", "proto: Q"), act("SayKey", "key: Target")]),
    { cast: { D: "Dummy" }, components: ["NpcFactionMember, factions: [Xeno]"] },
  ).after(0.2);
const HOSTILES = tag("NearbyHostilesQuery");
const tasty = (curve) => tag("TastyCon", `curve: ${tag(curve)}`);

test.each([
  ["an unknown consideration", HOSTILES, tasty("BoolCurve"), ""],
  ["an unknown consideration, inverted", HOSTILES, tasty("InverseBoolCurve"), ""],
  ["a stand-in with no measure, inverted", HOSTILES, tasty("InverseBoolCurve"), standIn("TastyCon")],
  ["an unknown curve", HOSTILES, tag("TargetIsDeadCon", `curve: ${tag("SigmoidalCurve")}`), ""],
  ["an unknown filter", [HOSTILES, tag("FreshFilter")], "", ""],
])("%s rules no one out", (_, query, consideration, more) => {
  expect(hunting(query, consideration, more).events("said")[0].text).toBe("D");
});

test.each([
  ["an unknown source", tag("SnackQuery"), "", ""],
  ["a stand-in source that adds nothing", tag("SnackQuery"), "", standIn("SnackQuery")],
  ["a stand-in that drops all", [HOSTILES, tag("FreshFilter")], "", standIn("FreshFilter", "result: none")],
  ["a measure that its curve makes 0", HOSTILES, tasty("InverseBoolCurve"), standIn("TastyCon", "result: 1")],
])("a query that can pick nothing for %s says so as it loads", (_, query, consideration, more) => {
  const sim = hunting(query, consideration, more);
  expect(sim.events("said")).toEqual([]);
  expect(warningsOf(sim)).toContain('the query "Q" can never pick anything');
});

test("a stand-in service stores its effects while its task runs", () => {
  const root = compound("Root", [probe("busy", "", `services: [${tag("Listen")}]`)]);
  const sim = brain("N", standIn("Listen", "family: service, effects: { Heard: 1 }") + root).after(1);
  expect(sim.inspect("N").blackboard.Heard).toBe(1);
});

test("a real definition wins", () => {
  const sim = brain(
    "N",
    standIn("SpeakOperator", "result: invalid") + compound("Root", [act("Speak", "speech: hi")]),
  ).after(0.2);
  expect([warningsOf(sim), sim.events("said").length]).toEqual([
    ['this stand-in is unused, since the operator "SpeakOperator" is defined'],
    1,
  ]);
});

test.each([
  [standIn("Dance"), /does not tell what sort of tag/],
  [
    standIn("DanceOperator", "result: maybe"),
    /operator cannot be "maybe".*expected finished, failed, running or invalid/s,
  ],
  [standIn("MerryPrecondition", "result: 1"), /expected true or false/],
  [standIn("TastyCon", "result: 2"), /expected a number from 0 to 1/],
  [standIn("DanceOperator", "duration: -1"), /at least 0/],
])("%s is refused", (yaml, error) => {
  expect(() => brain("N", yaml + compound("Root", [act("No")]))).toThrow(error);
});

test("a field that the family has no use for is a warning", () => {
  const sim = brain("N", standIn("MerryPrecondition", "duration: 1") + compound("Root", [act("No")]));
  expect(warningsOf(sim)).toEqual(['a stand-in precondition ignores "duration"']);
});
