import { expect, test } from "vitest";
import { brief, load } from "../game.fixture.js";
import { ContentError, Diagnostics } from "../index.js";

const COMPOUNDS = "- {type: htnCompound, id: Idle, branches: []}\n- {type: htnCompound, id: Hunt, branches: []}";
const BRAIN = "{type: HTN, rootTask: Idle}";
const entities = (...lines) => load(lines.map((line) => `- {type: entity, ${line}}`).join("\n"), COMPOUNDS);
const fieldsOf = (entity, name) => entity.components.find(({ definition }) => definition.name === name).fields;

test("a child beats its parents field by field, and an earlier parent's line beats a later parent", () => {
  const { content, said } = entities(
    "id: Root, abstract: true, components: [{type: Body, speed: 1}]",
    "id: First, parent: Root, components: [{type: HTN, rootTask: Idle, blackboard: {A: 1, B: 2}}]",
    "id: Second, components: [{type: Physics, speed: 2, radius: 2}]",
    "id: Child, parent: [First, Second], components: [{type: HTN, rootTask: {task: Hunt}}]",
    "id: Grandchild, parent: Child, components: [{type: HTN, blackboard: {A: 3}}]",
  );
  expect(said).toEqual([]);
  expect(fieldsOf(content.entity("Child"), "Body")).toEqual({ radius: 2, speed: 1 });
  expect(fieldsOf(content.entity("Child"), "HTN").blackboard).toHaveLength(2);
  expect(fieldsOf(content.entity("Grandchild"), "HTN")).toMatchObject({
    rootTask: { value: { id: "Hunt" } },
    blackboard: [{ value: 3 }, { value: 2 }],
  });
  expect(content.entityIds()).toEqual(["Child", "First", "Grandchild", "Second"]);
});

test("components come in the features' order, with the implied ones, and unknown ones by name alone", () => {
  const { content, said } = entities(`id: A, name: a, noSpawn: true, components: [${BRAIN}, {type: Sprite, state: x}]`);
  expect(said).toEqual([expect.stringContaining('warning: unknown component "Sprite"')]);
  expect(content.entity("A").components.map(({ definition }) => definition.name)).toEqual(["Transform", "Body", "HTN"]);
  expect([...content.entity("A").componentNames].sort()).toEqual(["Body", "HTN", "Sprite", "Transform"]);
});

test("an entity without a brain is validated only when asked for", () => {
  const { content, said } = entities("id: Crate, components: [{type: Body, radius: 9}]");
  expect(said).toEqual([]);
  expect(() => content.entity("Crate")).toThrow(ContentError);
  const diagnostics = new Diagnostics();
  expect(content.entity("Crate", diagnostics)).toBeUndefined();
  expect(diagnostics.list().map(brief)).toEqual(['1:63 error: "radius" cannot be 9 | expected at most 4']);
  expect([content.hasEntity("Crate"), content.hasEntity("Box"), content.entity("Box")]).toEqual([
    true,
    false,
    undefined,
  ]);
});

test("an error in an inherited field is reported once", () => {
  const { said } = entities(
    "id: Base, components: [{type: HTN, rootTask: Idel, colour: red}]",
    "id: A, parent: Base",
    "id: B, parent: A",
  );
  expect(said).toEqual([
    '1:63 error: no compound is called "Idel" | did you mean "Idle"?',
    '1:69 warning: unknown field "colour" in the HTN component | expected "rootTask" or "blackboard"',
  ]);
});

test("an abstract entity may leave a required field to its heirs", () => {
  const { said } = entities(
    "id: Base, abstract: true, components: [{type: HTN}]",
    `id: Good, parent: Base, components: [${BRAIN}]`,
    "id: Bad, parent: Base",
  );
  expect(said).toEqual([expect.stringMatching(/^3:22 error: the HTN component needs the field "rootTask"/)]);
});

test("an unknown parent is an error, and what it might have given is not asked for", () => {
  const { said } = entities(`id: Base, components: [${BRAIN}]`, "id: A, parent: Bsae, components: [{type: HTN}]");
  expect(said).toEqual(['2:33 error: no entity is called "Bsae" | did you mean "Base"?']);
});

test("a cycle of parents is one error", () => {
  const { said } = entities(`id: B, parent: A, components: [${BRAIN}]`, "id: A, parent: B", "id: C, parent: B");
  expect(said).toEqual(['2:33 error: "A" inherits from itself | through A > B > A']);
});

test("an endless line of ancestors is refused", () => {
  const line = Array.from({ length: 300 }, (_, index) => `id: E${index}, parent: E${index + 1}`);
  const { said } = entities(...line, "id: E300", `id: A, parent: E0, components: [${BRAIN}]`);
  expect(said).toEqual([expect.stringContaining('"A" has too many ancestors')]);
});

test.each([
  [`id: A, componets: [${BRAIN}]`, 'error: unknown field "componets" in an entity | did you mean "components"?'],
  ["id: A, components: [{type: HNT}]", 'error: unknown component "HNT" | did you mean "HTN"?'],
  [`id: A, components: ${BRAIN}`, 'error: "components" cannot be a mapping'],
  [`id: A, components: [${BRAIN}, Body]`, 'error: a component cannot be "Body" | expected "type: Body"'],
  [`id: A, components: [${BRAIN}, {radius: 1}]`, 'error: a component needs the field "type"'],
  [`id: A, components: [${BRAIN}, ${BRAIN}]`, "error: the HTN component is listed twice"],
  [`id: A, abstract: yes, components: [${BRAIN}]`, 'error: "abstract" cannot be "yes"'],
])("remarks on %s", (entity, message) => {
  expect(entities(entity).said).toEqual([expect.stringContaining(message)]);
});
