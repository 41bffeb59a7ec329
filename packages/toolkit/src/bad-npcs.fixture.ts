import { defineOperator } from "@populace/behavior";
import { field } from "@populace/content";
import { Bodies, defineSystem, Transforms } from "@populace/core";
import { featuresOf, Space } from "@populace/embedding";

// NPCs that misbehave on purpose, whatever the engine does for others. Each runs one habit in every tick.

function positionOf(npc, name) {
  const { x, y } = npc.entity(name);
  return { x, y };
}

const distanceTo = (npc, name) => {
  const { x, y } = positionOf(npc, name);
  return Math.hypot(x - npc.position.x, y - npc.position.y);
};

/** True once in so many seconds. */
function every(npc, seconds) {
  if (npc.time < npc.state.nextAt) return false;
  npc.state.nextAt = npc.time + seconds;
  return true;
}

/** By world, and then by entity: where it is pinned. */
const pins = new WeakMap();

function stayPut({ world, eid, transforms }) {
  const pinned = pins.get(world) ?? new Map();
  if (!pinned.has(eid)) pinned.set(eid, { ...transforms.placeOf(eid), facing: transforms.facing[eid] });
  pins.set(world, pinned);
}

// A system holds them, since the engine may stop a brain and move the body out of danger itself.
const pinSystem = defineSystem({
  name: "pin",
  phase: "movement",
  writes: { transforms: Transforms, bodies: Bodies },
  update({ transforms, bodies }, world) {
    for (const [entity, { x, y, z, facing }] of pins.get(world) ?? []) {
      transforms.move(entity, x, y, z);
      transforms.facing[entity] = facing;
      bodies.vx[entity] = 0;
      bodies.vy[entity] = 0;
    }
  },
});

const HABITS = {
  Statue: stayPut,
  Berserker(npc) {
    if (every(npc, 0.25)) npc.simulation.damage("player", 1, npc.id);
  },
  Flailer(npc) {
    stayPut(npc);
    if (every(npc, 1)) npc.emit("missed", { target: "player" });
  },
  BlankShooter(npc) {
    stayPut(npc);
    if (every(npc, 0.3)) npc.emit("shot", { target: "player" });
  },
  Ditherer(npc) {
    stayPut(npc);
    const target = Math.floor(npc.time) % 2 === 0 ? "player" : "player2";
    if (npc.entity(target) && every(npc, 0.5)) npc.emit("shot", { target });
  },
  Bouncer(npc) {
    stayPut(npc);
    npc.state.limit ??= positionOf(npc, "player");
    if (distanceTo(npc, "player") < 0.9) npc.simulation.change("player", { position: npc.state.limit });
  },
  Queuer(npc) {
    stayPut(npc);
    if (distanceTo(npc, "player") < 2.1 && every(npc, 1)) npc.simulation.damage("player", 1, npc.id);
  },
  CrowFollower(npc) {
    if (npc.get("FollowTarget") && distanceTo(npc, "player") > 7) npc.moveTo(positionOf(npc, "player"));
  },
  Treadmill(npc) {
    stayPut(npc);
    npc.moveTo(positionOf(npc, "player"));
  },
  Shiverer(npc) {
    npc.state.home ??= npc.position;
    const { x, y } = npc.state.home;
    npc.moveTo({ x: x + (Math.floor(npc.time * 6) % 2 === 0 ? 1 : -1), y }, 0.1);
  },
};

const habit = defineOperator({
  name: "HabitOperator",
  fields: { habit: field.text() },
  state: () => ({ nextAt: 0 }),
  update({ habit }, npc) {
    if (npc.entity("player")) HABITS[habit](npc);
    return "running";
  },
});

export const features = [...featuresOf([habit], new Space({})), { name: "pins", systems: [pinSystem] }];

// The second branch makes the first one true, and the first makes itself false.
const FLIP_FLOP = `
- type: htnCompound
  id: FlipFlop
  branches:
    - preconditions: [!type:KeyBoolEqualsPrecondition { key: Restless }]
      tasks: [!type:HTNPrimitiveTask { operator: !type:SetBoolOperator { targetKey: Restless } }]
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:SetBoolOperator { targetKey: Restless, value: true } }
        - !type:HTNPrimitiveTask { operator: !type:PauseOperator { seconds: 10 } }`;

/** The prototype `Suspect`, with one of the habits. */
export function badNpc(name, weapon = "MeleeWeapon") {
  const task = `!type:HTNPrimitiveTask { operator: !type:HabitOperator { habit: ${name} } }`;
  return `
- type: entity
  id: Suspect
  parent: Walker
  components:
    - { type: ${weapon} }
    - { type: NpcFactionMember, factions: [Xeno] }
    - { type: HTN, rootTask: ${name} }
${name === "FlipFlop" ? FLIP_FLOP : `- { type: htnCompound, id: ${name}, branches: [{ tasks: [${task}] }] }`}
`;
}
