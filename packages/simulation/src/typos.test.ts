import { nearMiss } from "@populace/content";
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
  ["Rage", "- { type: plannerGoal, id: Go, candidates: [{ action: TravelTo, on: Target, with: { Rage: 1 } }] }\n"],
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
  expect(load("shout", declaring("shout")).warnings).toMatchObject([{ severity: "warning" }]);
});
