import { nearMiss, nearMissOfOwnName } from "@populace/content";
import { expect, test } from "vitest";
import { act, compound, entity, probes, tag, when } from "./authoring.fixture.js";
import { reviewed } from "./review.fixture.js";
import { simulate } from "./simulate.fixture.js";

const doing = (...tasks) => compound("Root", tasks);
const declaring = (name) => `- { type: checkSettings, id: Game, definedByGame: [${name}] }\n`;

test.each([
  ["precondtions", "preconditions"],
  ["precondtons", "preconditions"],
  ["TASKS", "tasks"],
  ["PuaseOperater", "PauseOperator"],
  ["Pauseoperator", "PauseOperator"],
  ["HNT", "HTN"],
])("%s is a near miss of %s", (word, name) => {
  expect(nearMiss(word, ["other", name])).toBe(name);
});

test.each([
  ["reaction", "faction"],
  ["HackOperator", "HealOperator"],
  ["UnwieldOperator", "WieldOperator"],
  ["MinimumIdleTime", "MaximumIdleTime"],
  ["Post3", "Post2"],
  ["TeamB", "TeamA"],
])("%s is no near miss of %s", (word, name) => {
  expect(nearMiss(word, [name])).toBeUndefined();
});

test.each([
  ["precondtions", "preconditions", doing(act("No")).replace("preconditions", "precondtions")],
  ["PuaseOperator", "PauseOperator", doing(act("Puase", "seconds: 1"))],
  ["Pause", "PauseOperator", doing(tag("HTNPrimitiveTask", `operator: ${tag("Pause")}`))],
  ["KeyExistsCondition", "KeyExistsPrecondition", compound("Root", { when: [tag("KeyExistsCondition")], tasks: [] })],
  ["htnCompond", "htnCompound", "- { type: htnCompond, id: Root, branches: [] }\n"],
  ["entiy", "entity", "- { type: entiy, id: Thing, name: thing, parent: Walker }\n"],
  ["Helth", "Health", entity("Mob", "Xeno", "Helth, max: 5")],
  ["Helth", "Health", entity("Unspawned", "Walker", "Helth")],
  ["sped", "speed", entity("Unspawned", "Walker", "Body, sped: 1")],
  ["tgas", "tags", entity("Unspawned", "", "BallisticAmmoProvider, whitelist: { tgas: [Bolt], sizes: [Small] }")],
  ["Xneo", "Xeno", entity("Unspawned", "Walker", "NpcFactionMember, factions: [Xneo]")],
  ["Singel", "!type:Single", entity("Mob", "Xeno", "Blackboard, values: { A: !type:Singel 1 }")],
])("%s stops the world from loading, unless the game declares it", (typo, meant, yaml) => {
  expect(() => simulate(".", { yaml })).toThrow(new RegExp(`error: .*"${typo}"[^]*did you mean "${meant}"`));
  expect(() => simulate(".", { yaml: yaml + declaring(typo) })).not.toThrow();
});

test.each([
  ["Wanderer", entity("Unspawned", "Wandrer")],
  ["worth", entity("Unspawned", "", "Goods, wroth: 5")],
])("a typo for %s is found in an entity that nothing spawns", (meant, yaml) => {
  expect(() => simulate(".", { yaml })).toThrow(`did you mean "${meant}"`);
});

test.each([
  ["NavInterct", entity("Mob", "Xeno", "Blackboard, values: { NavInterct: true }")],
  ["VisionRadus", doing(act("SetFloat", "targetKey: VisionRadus, amount: 1"))],
  ["Rnage", "- { type: plannerGoal, id: Go, candidates: [{ action: TravelTo, on: Target, with: { Rnage: 1 } }] }\n"],
  ["Targte", compound("Root", { when: [when("KeyExists", "key: Targte")], tasks: [act("No")] })],
])("the review finds the key %s, unless the game declares it", (typo, yaml) => {
  const errors = (text) => reviewed(text).found.filter(({ severity }) => severity === "error");
  expect(errors(yaml)).toMatchObject([{ message: expect.stringContaining(`"${typo}"`) }]);
  expect(errors(yaml + declaring(typo))).toEqual([]);
});

test("a key that an unknown tag names may be read by it", () => {
  const yaml = doing(act("SetFloat", "targetKey: IdleRanges, amount: 1"), act("Juggle", "key: IdleRanges"));
  expect(reviewed(yaml).found.filter(({ severity }) => severity === "error")).toEqual([]);
});

test("a test may expect a game's own event, but no near miss of ours", () => {
  const load = (event, yaml = "") =>
    simulate(".", { yaml, features: [probes().feature], world: { expect: [{ never: 1, event }] } });
  expect(load("howled").warnings).toMatchObject([{ severity: "warning" }]);
  expect(() => load("deid")).toThrow('did you mean "died"');
  expect(load("shout").warnings).toMatchObject([{ severity: "warning" }]);
  expect(load("damage", declaring("damage")).warnings).toMatchObject([{ severity: "warning" }]);
});

test.each([
  ["Gered", "Greed"],
  ["Gred", "Greed"],
  ["shott", "shot"],
  ["target", "Target"],
  ["damged", "damaged"],
  ["VisionRadeus", "VisionRadius"],
])("%s is a near miss of %s even where a game makes up names", (word, name) => {
  expect(nearMissOfOwnName(word, ["Fred", "Gored", name])).toBe(name);
});

test("two slips make another name of a game's", () => {
  expect(nearMissOfOwnName("LooksAround", ["LookRound"])).toBeUndefined();
});

test("a game's own keys are no errors for being words like others", () => {
  const yaml =
    entity("Mob", "Xeno", "Blackboard, values: { Breed: a, Race: b, Rage: 1, Home: 1, Homes: 2, Target2: c }") +
    compound("Root", { when: [when("KeyExists", "key: Weary"), when("KeyExists", "key: Home")], tasks: [act("No")] });
  const { found } = reviewed(yaml);
  expect(found.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(found.map(({ message }) => message)).toContain('nothing reads the key "Rage"');
});

test("a marker that a tag asks for, or a component with fields of its own, is no typo", () => {
  const hunter = entity("Mob", "Xeno", "Hunter");
  const asking = compound("Root", { when: [when("ActiveHandComponent", "components: [{ type: Hunter }]")], tasks: [] });
  expect(() => simulate(".", { yaml: hunter })).toThrow('did you mean "Hunger"');
  expect(() => simulate(".", { yaml: hunter + asking })).not.toThrow();
  expect(() => simulate(".", { yaml: entity("Mob", "Xeno", "Wealth, gold: 5") })).not.toThrow();
});
