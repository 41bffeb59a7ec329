import { query } from "bitecs";
import { describe, expect, test } from "vitest";
import { createSimulation, defineComponent, defineSystem, field, Health } from "./index.js";

const Mana = defineComponent({
  name: "Mana",
  fields: { current: field.number({ default: 50, min: 0 }), max: field.number({ default: 50 }) },
});
const Quests = defineComponent({
  name: "Quests",
  fields: {
    log: field.record(field.object({ kills: field.number({ default: 0 }) }), { default: {} }),
    giver: field.entity({ nullable: true }),
    title: field.text({ optional: true }),
    count: field.number({ default: 1 }),
  },
});
const WORLD = { grids: [{ tiles: "........" }], spawn: [{ proto: "Mage", name: "mia", at: [0.5, 0.5] }] };
const mage = (mana) => `- { type: entity, id: Mage, parent: Dummy, components: [{ type: Mana, ${mana} }] }`;
const open = (definitions = [Mana, Quests], prototypes = mage("max: 80")) =>
  createSimulation({ world: WORLD, prototypes, definitions });

test("YAML sets a component, a child overrides single fields, and inspect shows it", () => {
  const child = "- { type: entity, id: Adept, parent: Mage, components: [{ type: Mana, current: 3 }] }";
  const simulation = open([Mana], `${mage("max: 80")}\n${child}`);
  const adept = simulation.spawn("Adept", { x: 2.5, y: 0.5 });
  expect(simulation.get(adept, Mana)).toEqual({ current: 3, max: 80 });
  expect(simulation.command("inspect mia").data.components).toEqual({ Mana: { current: 50, max: 80 } });
});

test.each([
  ["current: -1", /prototypes.yml:1:\d+.*current/s],
  ["max: lots", /prototypes.yml:1:\d+.*a number/s],
  ["colour: red", /unknown field "colour" in the Mana component/],
])("%s in YAML is an error with its place", (fields, message) => {
  expect(() => open([Mana], mage(fields))).toThrow(message);
});

test("set checks every value before it stores any, and what it stores cannot be changed behind its back", () => {
  const simulation = open();
  expect(() => simulation.set("mia", Mana, { max: 1, current: -1 })).toThrow("Mana.current cannot be -1");
  expect(() => simulation.set("mia", Mana, { max: Number.NaN })).toThrow("Mana.max cannot be NaN");
  expect(() => simulation.set("mia", Mana, { curent: 1 })).toThrow('did you mean "current"');
  expect(simulation.get("mia", Mana)).toEqual({ current: 50, max: 80 });
  const log = { wolves: { kills: 2 } };
  simulation.set("mia", Quests, { log });
  log.wolves.kills = 9;
  expect(simulation.get("mia", Quests)).toEqual({ log: { wolves: { kills: 2 } }, giver: null, count: 1 });
  expect(() => simulation.get("mia", Quests).log.wolves.kills++).toThrow(TypeError);
  simulation.unset("mia", Quests);
  expect(simulation.get("mia", Quests)).toBeUndefined();
});

test("an entity in a field reads as null once it is removed, even when its bitECS id is used again", () => {
  const simulation = open();
  simulation.spawn("Dummy", { x: 3.5, y: 0.5 }, { id: 7 });
  simulation.set("mia", Quests, { giver: 7 });
  expect(simulation.get("mia", Quests).giver).toBe(7);
  simulation.remove(7);
  simulation.spawn("Dummy", { x: 3.5, y: 0.5 }, { id: 8 });
  expect(simulation.get("mia", Quests).giver).toBeNull();
});

test("it is a bitECS component, and query lists it beside ours in the order of spawning", () => {
  const simulation = open();
  for (const id of [3, 2, 1]) simulation.spawn("Dummy", { x: id + 0.5, y: 0.5 }, { id });
  for (const id of [1, 3]) simulation.set(id, Mana);
  expect(simulation.query(Mana, Health)).toEqual(["mia", 3, 1]);
  expect(query(simulation.ecs, [simulation.use(Mana), simulation.use(Health)])).toHaveLength(3);
});

test("a component that is not among the definitions is refused", () => {
  expect(() => open([Mana]).set("mia", Quests)).toThrow("the component Quests must be among the definitions");
  expect(() => open([defineComponent({ name: "Health" })])).toThrow("a built-in component is called Health");
});

test("a reload changes the values that play has not", () => {
  const simulation = open();
  simulation.set("mia", Mana, { current: 7 });
  simulation.reload(mage("current: 20, max: 90"));
  expect(simulation.get("mia", Mana)).toEqual({ current: 7, max: 90 });
});

test("values are hashed and saved, whatever a system has put in an array", () => {
  const drain = defineSystem({
    name: "drain",
    update(simulation) {
      const mana = simulation.use(Mana);
      for (const eid of mana.members()) mana.arrays.current[eid] -= 60;
    },
  });
  const definitions = [Mana, Quests, drain];
  const simulation = open(definitions);
  const before = simulation.hash();
  simulation.set("mia", Quests, { giver: "mia", title: "the Bold", log: { wolves: {} } });
  expect(simulation.hash()).not.toBe(before);
  simulation.step();
  const copy = createSimulation({ world: simulation.save(), definitions });
  expect(copy.hash()).toBe(simulation.hash());
  expect(copy.get("mia", Mana).current).toBe(-10);
  expect(copy.get("mia", Quests)).toEqual({ giver: "mia", title: "the Bold", log: { wolves: { kills: 0 } }, count: 1 });
});

test("values go with an NPC to another world, and an entity that stays behind reads as null", () => {
  const [here, there] = [open(), open()];
  here.spawn("Dummy", { x: 3.5, y: 0.5 }, { name: "elder" });
  here.set("mia", Mana, { current: 4 });
  here.set("mia", Quests, { giver: "elder", log: { wolves: { kills: 3 } } });
  const { migrant } = here.command("emigrate mia").data;
  const { name } = there.command(`immigrate 5.5 0.5 '${JSON.stringify(migrant)}'`).data;
  expect(there.get(name, Mana)).toEqual({ current: 4, max: 80 });
  expect(there.get(name, Quests)).toMatchObject({ giver: null, log: { wolves: { kills: 3 } } });
});

describe("a save from an earlier version of the game", () => {
  const later = (changes) =>
    defineComponent({
      name: "Mana",
      fields: { points: field.number({ default: 1 }), limit: field.number({ default: 1 }) },
      ...changes,
    });
  const Mana2 = later({ version: 2, migrate: ({ current, max }) => ({ points: current * 10, limit: max * 10 }) });
  function saved() {
    const child = "- type: entity\n  id: Adept\n  parent: Mage\n  components:\n    - type: Mana\n      current: 3\n";
    const simulation = open([Mana], `${mage("max: 80")}\n${child}`);
    simulation.set("mia", Mana, { current: 7 });
    return simulation;
  }

  test("is migrated, and so are the prototypes in it", () => {
    const simulation = createSimulation({ world: saved().save(), definitions: [Mana2] });
    expect(simulation.get("mia", Mana2)).toEqual({ points: 70, limit: 800 });
    const again = createSimulation({ world: simulation.save(), definitions: [Mana2] });
    expect(again.get("mia", Mana2)).toEqual({ points: 70, limit: 800 });
    expect(again.get(again.spawn("Adept", { x: 2.5, y: 0.5 }), Mana2)).toEqual({ points: 30, limit: 800 });
  });

  test("is migrated when it is an NPC between worlds", () => {
    const { migrant } = saved().command("emigrate mia").data;
    const there = open([Mana2], mage("limit: 5"));
    const { name } = there.command(`immigrate 5.5 0.5 '${JSON.stringify(migrant)}'`).data;
    expect(there.get(name, Mana2)).toEqual({ points: 70, limit: 800 });
  });

  test("gains a new field's default with no new version", () => {
    const fields = { current: field.number(), max: field.number(), school: field.text({ default: "fire" }) };
    const Wider = later({ fields: { ...fields, current: field.number({ default: 50 }) } });
    const simulation = createSimulation({ world: saved().save(), definitions: [Wider] });
    expect(simulation.get("mia", Wider)).toEqual({ current: 7, max: 80, school: "fire" });
  });

  test("loses a component that has been retired", () => {
    const Retired = later({ version: 2, fields: {}, migrate: () => undefined });
    const simulation = createSimulation({ world: saved().save(), definitions: [Retired] });
    simulation.spawn("Adept", { x: 2.5, y: 0.5 });
    expect(simulation.query(Retired)).toEqual([]);
  });

  test.each([
    ["with other fields and the same version", [later({})], /raise its version/],
    ["without the component", [], /holds the component Mana, which is not among/],
    [
      "with a migrate that gives wrong values",
      [later({ version: 2, migrate: () => ({ points: "x" }) })],
      /from version 1/,
    ],
  ])("is refused %s", (_, definitions, message) => {
    expect(() => createSimulation({ world: saved().save(), definitions })).toThrow(message);
  });

  test("is refused by a still earlier game", () => {
    expect(() => createSimulation({ world: open([Mana2], mage("limit: 5")).save(), definitions: [Mana] })).toThrow(
      "version 2 of the component Mana, and this game has only 1",
    );
  });
});
