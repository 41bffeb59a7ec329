import { expect, test } from "vitest";
import { brain, tag } from "../authoring.fixture.js";

const tasks = (...ids) => `{ tasks: [${ids.map((id) => `{ id: ${id} }`).join(", ")}] }`;
const primitive = (id, operator, fields, more = "") =>
  `- { type: htnPrimitive, id: ${id}, operator: ${tag(`${operator}Operator`, fields)}, ${more} }\n`;

const turret = (picksTime) =>
  `- { type: htnCompound, id: Root, branches: [${tasks("Aim", "Shoot")}, ${tasks("Spin")}] }\n` +
  `- { type: htnCompound, id: Spin, branches: [${tasks("Rest")}, ${tasks("PickAngle", "Turn", picksTime, "Rest")}] }\n` +
  primitive("Aim", "PickRangedTarget") +
  primitive("Shoot", "Ranged", "targetKey: CombatTarget") +
  primitive("PickAngle", "PickRandomRotation", "targetKey: RotateTarget") +
  primitive("Turn", "RotateToTarget", "targetKey: RotateTarget") +
  primitive("PickTime", "Random", "targetKey: IdleTime, minKey: MinimumIdleTime, maxKey: MaximumIdleTime") +
  primitive("Rest", "Wait", "key: IdleTime", `preconditions: [${tag("KeyExistsPrecondition", "key: IdleTime")}]`);

test("a turret of named primitives rests, spins and shoots, each under its own record", () => {
  const components = ["Body, speed: 0", "Gun", "NpcFactionMember, factions: [Xeno]"];
  const sim = brain("N...D", turret("PickTime"), { components, blackboard: { IdleTime: 1 } });
  const record = (seconds) => sim.after(seconds).inspect("N").htn.traversal;
  expect([record(0.5), record(1)]).toEqual([
    [1, 0],
    [1, 1],
  ]);
  sim.run("spawn Dummy @D D");
  expect([record(1), sim.after(2).entity("D").health < 100]).toEqual([[0], true]);
});

test("a primitive that is called by the wrong name is refused, with the right one", () => {
  expect(() => brain("N", turret("PickTim"))).toThrow(/PickTim".*did you mean "PickTime"/s);
});
