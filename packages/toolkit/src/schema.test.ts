import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineOperator } from "@populace/behavior";
import { blackboardKey } from "@populace/content";
import { customTags, jsonSchema, vocabulary } from "@populace/toolkit";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parseDocument } from "yaml";
import { z } from "zod";
import { act, compound, entity, when } from "../../simulation/src/authoring.fixture.js";
import { CORPUS, corpusNote, hasCorpus } from "../../simulation/src/simulate.fixture.js";

const PROTOTYPES = fileURLToPath(new URL("../../../prototypes", import.meta.url));
const ajv = new Ajv({ allErrors: true, allowUnionTypes: true, strictTuples: false });
const validators = { prototypes: ajv.compile(jsonSchema("prototypes")), world: ajv.compile(jsonSchema("world")) };

/** As an editor sees a file: with its tags dropped. */
function faultsIn(text) {
  const value = parseDocument(text).toJS();
  const validate = validators[value === null || Array.isArray(value) ? "prototypes" : "world"];
  return validate(value) ? [] : validate.errors.filter(({ keyword }) => keyword !== "if");
}

function textsIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".yml"));
  expect(names).not.toEqual([]);
  return names.map((name) => readFileSync(join(folder, name), "utf8"));
}

function unlistedTags(texts) {
  const used = texts.flatMap((text) => text.replace(/#.*/g, "").match(/!type:\w+/g) ?? []);
  const listed = new Set(customTags());
  return used.filter((tag) => !listed.has(`${tag} mapping`) || !listed.has(`${tag} scalar`));
}

test("our own prototypes and worlds fit the schemas", () => {
  expect(textsIn(PROTOTYPES).flatMap(faultsIn)).toEqual([]);
  expect(unlistedTags(textsIn(join(PROTOTYPES, "built-in")))).toEqual([]);
});

test.skipIf(!hasCorpus)(`Space Station 14's files fit, but for the field that it ignores${corpusNote}`, () => {
  const texts = textsIn(join(CORPUS, "ss14"));
  expect(texts.flatMap(faultsIn).map(({ params }) => params)).toEqual(
    Array(4).fill({ additionalProperty: "preconditions" }),
  );
  expect(unlistedTags(texts)).toEqual([]);
});

test.each([
  ["- { type: htnCompound, id: A }", "required"],
  ["- { type: htnCompound, id: A, branches: [{ tasks: [], precondition: [] }] }", "additionalProperties"],
  [compound("A", [act("Juke", "jukeType: Sideways")]), "enum"],
  [compound("A", { when: [when("KeyExists", "key: K, held: perhaps")], tasks: [] }), "type"],
  [entity("A", "B", "Body, radius: 100"), "maximum"],
  [entity("A", "B", "HTN, rootTsk: A"), "additionalProperties"],
  ["{ grids: [{ tiles: '.' }], spawn: [{ proto: A, at: [1] }] }", "minItems"],
  ["{ seed: 1.5, grids: [] }", "type"],
])("%s is marked", (text, keyword) => {
  expect(faultsIn(text).map((fault) => fault.keyword)).toContain(keyword);
});

test("another game's prototypes, components and tags are let through", () => {
  const text = `- { type: reagent, id: Water, color: blue }\n${entity("A", "B", "Sprite, state: up")}${compound("A", [act("Dance", "beats: 3")])}`;
  expect(faultsIn(text)).toEqual([]);
});

test("a game's own tag is described as plain data", () => {
  const step = z.lazy(() => z.object({ next: step.optional() }));
  const fields = {
    partner: blackboardKey("entity", "Target"),
    beats: z.number().int().min(1).describe("In a bar.").default(3),
    step,
  };
  const features = [{ name: "ball", tags: [defineOperator({ name: "DanceOperator", summary: "Dances.", fields })] }];
  const described = vocabulary(features);
  expect(JSON.parse(JSON.stringify(described))).toEqual(described);
  expect(described.tags.at(-1).fields).toMatchObject([
    { name: "partner", required: false, default: "Target", value: { type: "key", holds: "entity", role: "reads" } },
    { name: "beats", default: 3, text: "In a bar.", value: { type: "number", whole: true, bounds: { minimum: 1 } } },
    { name: "step", required: true, value: { type: "mapping", fields: [{ name: "next", value: { type: "any" } }] } },
  ]);
  expect(customTags(features)).toContain("!type:DanceOperator mapping");
});
