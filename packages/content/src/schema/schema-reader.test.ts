import { expect, test } from "vitest";
import { z } from "zod";
import { field } from "../game.fixture.js";
import { angle, blackboardKey, blackboardValues, flags, literal, located, tagged, variants } from "../index.js";

const mode = z.enum(["Alive", "Dead"]);
const stages = flags(["Task", "Plan"], ["Task"]);
const tree = z.object({ under: z.array(z.lazy(() => tree)).default([]) });

test.each([
  ["a quoted number", z.number(), '"3.5"', 3.5],
  ["a number where text is wanted", z.string(), "007", "007"],
  ["a boolean in another case", z.boolean(), "FALSE", false],
  ["an enum in another case", mode, "dead", "Dead"],
  ["an empty field with a default", z.number().default(2), "", 2],
  ["a default that is parsed", z.object({ a: angle(180) }).prefault({}), "", { a: Math.PI }],
  ["an optional key left out", blackboardKey("number").optional(), "", undefined],
  ["a record", z.record(z.string(), z.number()), "{a: '1'}", { a: 1 }],
  ["a recursive schema", tree, "{under: [{}]}", { under: [{ under: [] }] }],
  ["a loose object", z.looseObject({ type: z.string() }), "{type: Gun, ammo: 3}", { type: "Gun" }],
  ["anything", z.unknown().optional(), "{a: [1, true, x, ~]}", { a: [1, true, "x", null] }],
  ["a union", z.array(z.union([z.string(), z.number()])), "[1, '1', a]", [1, "1", "a"]],
  ["a transform", z.number().transform((n) => n * 2), "4", 8],
  ["flags with commas", stages, "'plan, TASK'", ["Task", "Plan"]],
  ["flags as a list", stages, "[Plan]", ["Plan"]],
  ["no flags", stages, "None", []],
  ["flags left out", stages, "", ["Task"]],
  ["degrees", angle(), "90", Math.PI / 2],
  ["radians", angle(), "1.5rad", 1.5],
  ["literals", z.array(literal()), "[1, True, enum.A.B, [1, 2], !type:String 5]", [1, true, "enum.A.B", [1, 2], "5"]],
  ["a list variant", variants({ noun: "size", list: z.array(z.number()), scalar: z.number() }), "[1]", [1]],
])("reads %s", (_, schema, yaml, value) => {
  const read = field(schema, yaml);
  expect(read.said).toEqual([]);
  expect(read.value).toEqual(value);
});

test.each([
  [z.number(), "fast", '1:29 error: "value" cannot be "fast" | expected a number'],
  [z.number(), ".inf", '1:29 error: "value" cannot be ".inf" | expected a number'],
  [z.number(), "", '1:22 error: "value" cannot be empty | expected a number'],
  [z.number().int(), "1.5", '1:29 error: "value" cannot be 1.5 | expected a whole number'],
  [z.number().min(1), "0", '1:29 error: "value" cannot be 0 | expected at least 1'],
  [z.boolean(), "yes", '1:29 error: "value" cannot be "yes" | expected true or false'],
  [mode, "Aliv", '1:29 error: "value" cannot be "Aliv" | did you mean "Alive"?'],
  [mode, "Sleeping", '1:29 error: "value" cannot be "Sleeping" | expected "Alive" or "Dead"'],
  [stages, "[Task, Plam]", '1:36 error: "value" cannot be "Plam" | did you mean "Plan"?'],
  [z.array(z.number()).min(1), "[]", '1:29 error: "value" cannot be an empty list | expected at least one entry'],
  [z.tuple([z.number(), z.number()]), "[1]", '1:29 error: "value" cannot be a list of 1 | expected a list of 2 values'],
  [z.tuple([z.number(), z.number()]).refine(([a, b]) => a < b, "out of order"), "[2, 1]", "1:29 error: out of order"],
  [z.object({ a: z.number() }).refine(() => false, { message: "no", path: ["a"] }), "{a: 1}", "1:33 error: no"],
  [z.number(), "!type:Single 1", '1:29 warning: "value" takes no tag, so "!type:Single" is ignored'],
  [
    z.object({ range: z.number() }),
    "{rnage: 1}",
    '1:30 error: "value" needs the field "range" | did you mean "range" instead of "rnage"?',
  ],
  [
    z.object({ range: z.number().optional() }),
    "{rnage: 1}",
    '1:30 error: unknown field "rnage" in "value" | did you mean "range"?',
  ],
  [
    tagged("operator"),
    "!WaitOperator {key: A}",
    '1:29 error: an operator needs a tag of the form !type:Name | did you mean "!type:WaitOperator"?',
  ],
  [
    tagged("operator"),
    "!type:WaitOperator",
    '1:29 error: WaitOperator needs the field "key" | expected the name of a blackboard key',
  ],
  [
    tagged("operator"),
    "!type:KeyExistsPrecondition",
    '1:29 error: unknown operator "KeyExistsPrecondition" | KeyExistsPrecondition is a precondition',
  ],
  [blackboardValues(), "{A: !type:Byte 300}", '1:44 error: "A" cannot be 300 | expected a whole number from 0 to 255'],
  [
    blackboardValues(),
    "{IdleRange: far}",
    '1:41 error: "IdleRange" cannot be "far" | expected a number, which is how this key is read',
  ],
])("says what is wrong, case %#", (schema, yaml, said) => {
  expect(field(schema, yaml).said).toEqual([said]);
});

test("a tag gives every field in its definition's order, and what was written apart", () => {
  const { value, keys } = field(
    tagged("operator"),
    "!type:MoveToOperator {tolerance: '2', pathfindInPlanning: 'False'}",
  );
  expect(Object.keys(value.fields)).toEqual(["targetKey", "pathfindInPlanning", "shutdownState", "tolerance"]);
  expect(keys.name(value.fields.targetKey)).toBe("TargetCoordinates");
  expect(keys.kind(value.fields.targetKey)).toBe("coordinates");
  expect(value.written).toEqual({ tolerance: 2, pathfindInPlanning: false });
  expect(value.at).toMatchObject({ line: 1, column: 29, length: "!type:MoveToOperator".length });
});

test("a tag read as legacy takes the legacy defaults", () => {
  const { value, keys } = field(tagged("operator", { legacy: true }), "!type:MoveToOperator");
  expect(keys.name(value.fields.targetKey)).toBe("MovementTarget");
});

test("an unknown tag is a warning, and keeps what was written", () => {
  const { value, said } = field(tagged("operator"), "!type:WalkOperator {key: A}");
  expect(said).toEqual([
    expect.stringContaining('1:29 warning: unknown operator "WalkOperator" | did you mean "WaitOperator"? If not, '),
  ]);
  expect(value).toMatchObject({ name: "WalkOperator", definition: undefined, written: { key: "A" } });
});

test("a variant's unknown or forgotten tag is an error", () => {
  const shape = variants({ noun: "shape", tags: { Circle: located({ radius: z.number() }) } });
  expect(field(shape, "!type:Circel {}").said).toEqual([
    '1:29 error: unknown shape type "Circel" | did you mean "Circle"?',
  ]);
  expect(field(shape, "{radius: 1}").said).toEqual([
    '1:29 error: this shape needs a tag | did you mean "!type:Circle"?',
  ]);
});

test("blackboard values may be tagged or plain, and other classes are dropped", () => {
  const yaml = "{A: !type:Bool true, IdleRange: '3', B: [1, 2], C: !type:SoundPathSpecifier {path: x}, Owner: ann}";
  const { value, keys, said } = field(blackboardValues(), yaml);
  const named = Object.fromEntries(value.map((entry) => [keys.name(entry.key), entry.value]));
  expect(named).toEqual({ A: true, IdleRange: 3, B: [1, 2], Owner: "ann" });
  expect([keys.find("Owner"), keys.find("IdleRange"), keys.find("C")]).toEqual([0, 1, undefined]);
  expect(said).toEqual([expect.stringContaining('warning: unknown value type "SoundPathSpecifier"')]);
});

test("names that every object inherits are ordinary names", () => {
  expect(field(z.object({}), "{constructor: 1}").said).toEqual([
    expect.stringContaining('unknown field "constructor"'),
  ]);
  expect(Object.keys(field(z.record(z.string(), z.unknown()), "{__proto__: {a: 1}}").value)).toEqual(["__proto__"]);
});
