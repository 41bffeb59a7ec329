import { Npc } from "@populace/behavior";
import { Factions, SpatialIndex, Transforms } from "@populace/core";
import { expect, test } from "vitest";
import { simulate } from "../simulate.fixture.js";

const SIDE = 40;
const FIELD = Array.from({ length: SIDE }, () => ".".repeat(SIDE)).join("\n");
const FACTIONS = `
- { type: npcFaction, id: Red, hostile: [Blue] }
- { type: npcFaction, id: Blue, hostile: [Red] }
- { type: npcFaction, id: Grey }`;
const primitive = (operator, more = "") => `!type:HTNPrimitiveTask { operator: !type:${operator}, ${more} }`;
const member = (id, parent, more = "") =>
  `- { type: entity, id: ${id}, parent: ${parent}, components: [{ type: NpcFactionMember, factions: [${id}] }, ${more}] }`;
const scattered = (counts) =>
  Object.entries(counts).map(([proto, count]) => ({ proto, count, in: [0, 0, SIDE, SIDE] }));

/** `first` goes before the choice of an enemy. `waiting` is added to the task that waits. */
function skirmish({ first = "", waiting = "" }) {
  const brain = "{ type: HTN, rootTask: Root }, { type: Respawn, after: 1 }";
  const yaml = `${FACTIONS}
- type: htnCompound
  id: Root
  branches:
    - tasks: [${first} ${primitive("UtilityOperator { proto: EnemiesInSight }")}, ${primitive("MeleeOperator { targetKey: Target }")}]
    - tasks:
        - ${primitive("PickAccessibleOperator { rangeKey: IdleRange }")}
        - ${primitive("MoveToOperator {}")}
        - ${primitive("SetRandomFloatOperator { targetKey: IdleTime, maxAmount: 3 }")}
        - ${primitive("WaitOperator { key: IdleTime }", waiting)}
${member("Red", "Wanderer", brain)}
${member("Blue", "Wanderer", brain)}`;
  return simulate(FIELD, { yaml, world: { spawn: scattered({ Red: 12, Blue: 2 }) } });
}

const happenings = ({ log }) => log.filter(({ task }) => task !== "NoOperator");

test("NPCs that skip their searches while no enemy is near act in the very ticks of those that search", () => {
  const skipping = skirmish({}).after(20);
  const searching = skirmish({ first: `${primitive("NoOperator {}")},` }).after(20);
  expect(skipping.events("damaged").length).toBeGreaterThan(10);
  expect(happenings(skipping)).toEqual(happenings(searching));
  expect(skipping.simulation.stats().htn.searches).toBeLessThan(searching.simulation.stats().htn.searches);
});

test("a wait that is counted down without updates shows the same seconds, and heeds `set`, as one that is updated", () => {
  const held = "preconditions: [!type:KeyNotExistsPrecondition { key: Prisoner, held: true }]";
  const [resting, updated] = [skirmish({}), skirmish({ waiting: held })].map((story) => {
    const seconds = [];
    story.after(20, ({ world }) => {
      const id = world.serial[world.entities()[world.tick % world.population]];
      const left = story.inspect(id).blackboard?.IdleTime;
      if (left !== undefined) seconds.push(left);
      if (left > 2) story.run(`set ${id} IdleTime 0.5`);
    });
    return { seconds, log: story.log };
  });
  expect(resting.seconds.length).toBeGreaterThan(20);
  expect(resting).toEqual(updated);
});

test("enemies are found alike by the first of many searches and by the last, also after some change sides", () => {
  const yaml = [FACTIONS, ...["Red", "Blue", "Grey"].map((id) => member(id, "Walker"))].join("\n");
  const { world } = simulate(FIELD, { yaml, world: { spawn: scattered({ Red: 80, Blue: 80, Grey: 40 }) } }).after(0.1);
  const [{ hostiles }, factions, transforms] = [world.use(Npc), world.use(Factions), world.use(Transforms)];
  const all = Array.from(world.entities());
  const found = (entity, range) => Array.from(hostiles.found.subarray(0, hostiles.around(entity, range)));
  world.use(SpatialIndex).rebuild();
  for (const [round, range] of [7, 3, 30].entries()) {
    const first = all.map((entity) => found(entity, range));
    const near = (entity) =>
      all.filter((it) => factions.isHostile(entity, it) && transforms.distance(entity, it) <= range);
    expect(first.map((each) => each.toSorted((a, b) => a - b))).toEqual(all.map(near));
    expect(all.map((entity) => found(entity, range))).toEqual(first);
    for (const entity of all.slice(20 * round, 20 * round + 20)) factions.join(entity, ["Blue"]);
  }
});
