import { expect, test } from "vitest";
import { act, compound, entity } from "./authoring.fixture.js";
import { dice, simulate } from "./simulate.fixture.js";

const MAP = "..........#.../..t..#....L.../.....w....#.../##+####+###.../..........~.../...t......w...";
const BEHIND = "shutdownState: PlanFinished";
const TASKS = [
  act("Utility", "proto: EnemiesByScent"),
  act("PickRangedTarget", "key: Target, keyCoordinates: TargetCoordinates"),
  act("PickAccessible", "rangeKey: IdleRange"),
  ...["", BEHIND].flatMap((state) => [
    act("MoveTo", state),
    act("MoveTo", `targetKey: Target, stopOnLineOfSight: true, removeKeyOnFinish: false, ${state}`),
    act("Melee", `targetKey: Target, ${state}`),
    act("Gun", `targetKey: Target, ${state}`),
  ]),
  act("Juke"),
  act("Juke", "jukeType: Away"),
  act("SetRandomFloat", "targetKey: Time"),
  act("Wait", "key: Time"),
];

test.each([2, 3, 4, 9, 15, 21])(
  "senseless brains under random commands never throw, and every change of status shows (%i)",
  (seed) => {
    const { below, pick } = dice(seed);
    const branch = () => [pick(TASKS.slice(0, 3)), ...Array.from({ length: 1 + below(4) }, () => pick(TASKS))];
    const kinds = ["Turret", "Xeno", "Crew", "Xeno", "Crew"].map((parent, index) => ({ parent, id: `Kind${index}` }));
    const yaml = kinds.map(
      ({ parent, id }) =>
        compound(id, branch(), branch(), branch()) +
        entity(
          id,
          parent,
          `HTN, rootTask: ${id}`,
          "Gun",
          "MeleeWeapon",
          "NPCRetaliation",
          "Respawn, after: 1",
          "Health, critical: 10",
        ),
    );
    const spawn = kinds.map(({ id }) => ({ proto: id, count: 3, in: [0, 0, 14, 6] }));
    const sim = simulate(MAP, { yaml: yaml.join(""), world: { seed, spawn } });
    const { simulation, world } = sim;
    const known = new Map();
    const faults = [];
    const look = () => {
      for (const each of world.entities()) {
        const { id, x, y, health, task } = simulation.summarize(each);
        const now = { status: `${health} ${task} ${simulation.glyphOf(each)}`, revision: world.statusRevision[each] };
        const before = known.get(id);
        if (before?.revision === now.revision && before.status !== now.status)
          faults.push(`${id} became ${now.status} unseen`);
        if (!Number.isFinite(x + y)) faults.push(`${id} is nowhere`);
        known.set(id, now);
      }
    };
    sim.after(40, () => {
      look();
      if (below(6) > 0) return;
      const [who, whom] = [0, 1].map(() => world.serial[pick([...world.entities()])]);
      const where = `${below(14)}.5 ${below(6)}.5`;
      const { text } = simulation.execute(
        pick([
          `goto ${who} ${where}`,
          `damage ${who} 45`,
          `set ${who} Target ${whom}`,
          `set ${who} ${pick(["VisionRadius", "MeleeRange", "RangedRange", "MovementRange", "IdleRange", "RotateSpeed"])} ${pick([-1, 0, 1e308, null])}`,
          `tile ${where} ${pick([..."#~....+Lwt"])}`,
          `door 2 3 ${pick(["open", "shut", "lock"])}`,
          `despawn ${who}`,
          `spawn ${pick(kinds).id} ${where}`,
        ]),
      );
      if (text.includes("threw")) faults.push(text);
      look();
    });
    expect([...faults, ...sim.events("error")]).toEqual([]);
    expect(sim.events("damaged").filter(({ by }) => by !== null)).not.toEqual([]);
  },
);
