import { createSimulation, defineOperator } from "@populace/populace";
import {
  addEntity,
  createEntityIndex,
  createWorld,
  deleteWorld,
  entityExists,
  getId,
  removeEntity,
  resetWorld,
  withVersioning,
} from "bitecs";
import { expect, test } from "vitest";

const MAP = {
  grids: [{ tiles: "#########\n#...#...#\n#...+...#\n#...#...#\n#########" }, { origin: [20, 0], tiles: "....." }],
  portals: [{ from: [7.5, 3.5], to: [20.5, 0.5] }],
};

function game(options = {}) {
  const world = createWorld();
  const column = () => new Float32Array(20);
  const [x, y, vx, vy, health, side] = [column(), column(), column(), column(), column(), []];
  const facing = column();
  const simulation = createSimulation({ world: MAP, space: { unitsPerTile: 16 }, ...options });
  const npcs = simulation.attach(world, {
    position: { x, y },
    velocity: { x: vx, y: vy },
    facing,
    health,
    factions: (entity) => side[entity],
  });
  const events = [];
  simulation.on("*", (event) => events.push(event));
  return {
    ...{ world, simulation, npcs, x, y, vx, vy, facing, health, side },
    of: (type) => events.filter((event) => event.type === type),
    add(how, proto, tileX, tileY, name) {
      const entity = addEntity(world);
      [x[entity], y[entity], health[entity]] = [16 * tileX, 16 * tileY, 100];
      npcs[how](entity, proto, { name });
      return entity;
    },
    run(seconds, eachTick) {
      for (let tick = 0; tick < seconds * 30; tick++) {
        simulation.step();
        eachTick?.();
      }
    },
  };
}

test.each([
  ["the simulation", undefined],
  ["the game", 1],
  ["a sluggish game", 0.6],
])("moved by %s, an NPC gets through a door and a portal", (_, share) => {
  const { simulation, add, run, of, x, y, vx, vy } = game({ owns: { movement: share !== undefined } });
  const ann = add("spawn", "Walker", 1.5, 1.5, "ann");
  simulation.command("goto ann 24.5 0.5");
  run(8, () => {
    x[ann] += (vx[ann] * (share ?? 0)) / 30;
    y[ann] += (vy[ann] * (share ?? 0)) / 30;
  });
  expect([of("opened"), of("arrived"), of("moveFailed")]).toMatchObject([[{ by: ann }], [{ entity: ann }], []]);
  expect(Math.abs(x[ann] / 16 - 24.5)).toBeLessThan(0.6);
  expect([vx[ann], vy[ann]]).toEqual([0, 0]);
});

test("an NPC that the game does not move stays put, and in the end says that it is stuck", () => {
  const { simulation, add, run, of, x, vx } = game({ owns: { movement: true } });
  const ann = add("spawn", "Walker", 1.5, 2.5, "ann");
  simulation.command("goto ann 3.5 2.5");
  run(0.5);
  expect([x[ann], vx[ann] > 16]).toEqual([24, true]);
  run(30);
  expect(of("moveFailed")).toMatchObject([{ reason: "stuck" }]);
});

test("health goes both ways, and a change on each side counts", () => {
  const { simulation, add, run, of, health } = game();
  const ann = add("spawn", "Dummy", 1.5, 1.5);
  simulation.damage(ann, 10);
  health[ann] -= 25;
  run(0.1);
  expect([health[ann], simulation.entity(ann).health]).toEqual([65, 65]);
  health[ann] = -5;
  run(0.1);
  health[ann] = 150;
  run(0.1);
  expect([of("died").length, of("revived").length, simulation.entity(ann)]).toMatchObject([
    1,
    1,
    { health: 150, life: "alive" },
  ]);
});

test("with damage the game's, hits only tell, a mirror is never moved, and a change of faction is heeded", () => {
  const { add, run, of, health, side, x } = game({ owns: { damage: true } });
  const [hero, beast] = [add("mirror", "Player", 1.5, 1.5), add("spawn", "Xeno", 3.5, 3.5)];
  run(3);
  expect([of("hit")[0], of("damaged"), health[hero], x[hero]]).toMatchObject([
    { entity: hero, by: beast, amount: 20 },
    [],
    100,
    24,
  ]);
  health[hero] = 90;
  run(0.1);
  expect(of("damaged")).toMatchObject([{ entity: hero, amount: 10, by: beast }]);
  side[hero] = "Xeno";
  run(2);
  const hits = of("hit").length;
  run(4);
  expect(of("hit")).toHaveLength(hits);
});

test("removeEntity is noticed, even when the id is used again at once, or it is called by an operator", () => {
  const prototypes = `
- { type: entity, id: Mayfly, parent: Walker, components: [{ type: HTN, rootTask: Vanish }] }
- { type: htnCompound, id: Vanish, branches: [{ tasks: [!type:HTNPrimitiveTask { operator: !type:VanishOperator {} }] }] }`;
  const vanish = defineOperator({ name: "VanishOperator", start: (_, npc) => removeEntity(world, npc.id) });
  const { world, simulation, add, run, of } = game({ prototypes, definitions: [vanish] });
  const first = add("spawn", "Xeno", 1.5, 1.5);
  removeEntity(world, first);
  expect([add("spawn", "Mayfly", 2.5, 1.5), simulation.entity(first).proto]).toEqual([first, "Mayfly"]);
  run(1);
  expect([simulation.entities(), of("removed").map(({ entity }) => entity)]).toEqual([[], [first, first]]);
});

test("one that our side removes leaves the game's entity alone, to be used again", () => {
  const { world, simulation, npcs, add, run } = game();
  const ann = add("spawn", "Walker", 1.5, 1.5, "ann");
  expect(() => npcs.spawn(ann, "Walker")).toThrow("attached already");
  simulation.command("despawn ann");
  npcs.spawn(ann, "Dummy");
  run(0.1);
  expect([entityExists(world, ann), simulation.entity(ann).proto]).toEqual([true, "Dummy"]);
  expect(() => npcs.spawn(17, "Dummy")).toThrow("make it with addEntity first");
});

test("a NaN in the game's store names the entity, and the run goes on once it is mended", () => {
  const { simulation, add, x } = game();
  const [ann, bob] = [add("mirror", "Player", 1.5, 1.5), add("mirror", "Player", 2.5, 1.5)];
  [x[ann], x[bob]] = [30, Number.NaN];
  expect(() => simulation.step()).toThrow(`the x of the game's entity ${bob} must be a finite number, not NaN`);
  x[bob] = 50;
  simulation.step();
  expect([simulation.tick, simulation.entity(ann).x, simulation.entity(bob).x]).toEqual([1, 30, 50]);
});

test("after a save is opened, the game's entities take up their NPCs again", () => {
  const before = game();
  const ann = before.add("spawn", "Walker", 1.5, 2.5, "ann");
  before.simulation.command("goto ann 7.5 1.5");
  before.run(0.3);
  const after = game({ world: before.simulation.save() });
  expect(after.add("spawn", "Walker", before.x[ann] / 16, before.y[ann] / 16, "ann")).toBe(ann);
  after.run(4);
  expect([after.of("spawned"), after.of("arrived")]).toMatchObject([[], [{ entity: ann }]]);
});

/** A game with one NPC, which walks east and calls `act` in its tenth tick. */
function acting(act) {
  const prototypes = `
- { type: entity, id: Actor, parent: Walker, components: [{ type: HTN, rootTask: Act }] }
- { type: htnCompound, id: Act, branches: [{ tasks: [!type:HTNPrimitiveTask { operator: !type:ActOperator {} }] }] }`;
  const operator = defineOperator({
    name: "ActOperator",
    start: (_, npc) => npc.moveTo({ x: 120, y: 40 }),
    update(_, npc) {
      if (made.simulation.tick === 10) act(npc);
      return "running";
    },
  });
  const problems = [];
  const made = game({ prototypes, definitions: [operator], onProblem: ({ message }) => problems.push(message) });
  return {
    ...made,
    problems,
    actor: made.add("spawn", "Actor", 1.5, 2.5),
    dummy: made.add("spawn", "Dummy", 1.5, 3.5),
  };
}

test("an id that an operator frees and uses again in one tick is tied to the new NPC", () => {
  const { world, simulation, dummy, add, run, health, problems } = acting(() => {
    simulation.remove(dummy);
    removeEntity(world, dummy);
    add("spawn", "Walker", 6.5, 1.5);
  });
  run(1);
  simulation.damage(dummy, 10);
  expect([simulation.entity(dummy).proto, health[dummy], problems]).toEqual(["Walker", 90, []]);
  removeEntity(world, dummy);
  expect(simulation.entity(dummy)).toBeUndefined();
});

test("what an operator writes to the game's stores is kept", () => {
  const { simulation, actor, dummy, run, health, y } = acting(() => {
    y[actor] = 24;
    health[dummy] -= 10;
    simulation.damage(dummy, 5);
  });
  run(0.4);
  expect(simulation.entity(actor).y).toBeLessThan(28);
  expect([health[dummy], simulation.entity(dummy).health]).toEqual([85, 85]);
});

test("a change from inside a tick that cannot be made is a problem, and leaves the entity free", () => {
  let late = 0;
  const { simulation, npcs, add, run, problems } = acting(() => {
    late = add("spawn", "Nobody", 1.5, 1.5);
  });
  run(1);
  expect(problems).toEqual([expect.stringContaining('no entity prototype is called "Nobody"')]);
  npcs.spawn(late, "Dummy");
  expect(simulation.entity(late).proto).toBe("Dummy");
});

test("an event of the game's own is heard as it was given", () => {
  const { simulation, world, add, dummy, run, of } = acting((npc) =>
    npc.emit("howl", { x: 32, y: 48, radius: 80, target: dummy }),
  );
  removeEntity(world, dummy);
  add("spawn", "Dummy", 2.5, 3.5);
  run(1);
  expect([of("howl"), simulation.tick]).toMatchObject([[{ x: 32, y: 48, radius: 80, target: dummy }], 30]);
});

test.each([
  [(npc) => npc.emit("request"), "choose another name"],
  [(npc) => npc.emit("howl", { loudness: Number.NaN }), "must be a finite number"],
  [(npc) => npc.moveTo({ x: 24, y: 24 }, -1), "within must be 0 or more"],
])("wrong use of npc fails the task, and not the step: %#", (act, message) => {
  const { run, problems } = acting(act);
  run(1);
  expect(problems).toEqual([expect.stringContaining(message)]);
});

test("a listener finds the stores up to date, and an NPC faces as the game turns it", () => {
  const { simulation, add, run, health, facing } = game();
  const ann = add("spawn", "Dummy", 1.5, 1.5);
  const seen = [];
  simulation.on("died", () => seen.push(health[ann]));
  facing[ann] = 2;
  run(0.1);
  simulation.damage(ann, 500);
  expect([seen, simulation.entity(ann).facing]).toEqual([[0], 2]);
});

test("a position far off the map loses no other entity's change", () => {
  const { simulation, add, x } = game();
  const [ann, bob] = [add("mirror", "Player", 1.5, 1.5), add("mirror", "Player", 2.5, 1.5)];
  [x[ann], x[bob]] = [30, 1e20];
  expect(() => simulation.step()).toThrow(`the position of the game's entity ${bob}`);
  x[bob] = 50;
  simulation.step();
  expect(simulation.entity(ann).x).toBe(30);
});

test("a save has the game's latest changes, and its entities may be adopted under other numbers", () => {
  const before = game();
  const [hero, beast] = [before.add("mirror", "Player", 1.5, 1.5), before.add("spawn", "Xeno", 3.5, 3.5)];
  before.run(0.2);
  before.health[hero] = 70;
  const after = game({ world: before.simulation.save() });
  const [newBeast, newHero] = [addEntity(after.world), addEntity(after.world)];
  after.npcs.adopt(newBeast, beast);
  after.npcs.adopt(newHero, hero);
  expect([newBeast, after.health[newHero], after.x[newHero]]).toEqual([hero, 70, 24]);
  expect(() => after.npcs.adopt(addEntity(after.world), newHero)).toThrow("attached already");
  before.run(2);
  after.run(2);
  expect(after.of("damaged")[0]).toMatchObject({ entity: newHero, by: newBeast });
  expect([after.health[newHero], after.x[newBeast]]).toEqual([before.health[hero], before.x[beast]]);
});

const idsIn = (simulation) => simulation.entities().map(({ id }) => id);

test("resetWorld removes the NPCs, and their numbers and names can be used again", () => {
  const { world, simulation, add, run, of, x } = game();
  const [old] = [add("spawn", "Wanderer", 1.5, 1.5, "ann"), add("mirror", "Player", 2.5, 1.5)];
  simulation.spawn("Dummy", { x: 88, y: 24 }, { id: "post" });
  resetWorld(world);
  const next = add("spawn", "Dummy", 6.5, 2.5, "ann");
  run(2);
  expect([next, idsIn(simulation), of("removed").length, x[next]]).toEqual([old, ["post", next], 2, 104]);
  removeEntity(world, next);
  expect(idsIn(simulation)).toEqual(["post"]);
});

test.each([
  ["a step", (simulation) => simulation.step()],
  ["a command", (simulation) => expect(simulation.command("list").text).not.toContain("Wanderer")],
  ["a look", (simulation) => expect(simulation.entity(1)).toBeUndefined()],
])("after resetWorld, %s finds no ghost, and leaves the game's new entity alone", (_, act) => {
  const { world, simulation, add, run, of, x } = game();
  add("spawn", "Wanderer", 1.5, 1.5);
  resetWorld(world);
  const crate = addEntity(world);
  x[crate] = 40;
  act(simulation);
  expect(of("removed")).toHaveLength(1);
  run(2);
  expect([idsIn(simulation), x[crate]]).toEqual([[], 40]);
});

test("an operator may reset the world", () => {
  const reset = defineOperator({ name: "ResetOperator", start: () => void resetWorld(played.world) });
  const prototypes = `
- { type: htnCompound, id: Reset, branches: [{ tasks: [!type:HTNPrimitiveTask { operator: !type:ResetOperator {} }] }] }
- { type: entity, id: Wrecker, parent: Walker, components: [{ type: HTN, rootTask: Reset }] }`;
  const played = game({ definitions: [reset], prototypes });
  played.add("spawn", "Wrecker", 1.5, 1.5);
  played.run(1);
  expect([idsIn(played.simulation), played.of("error")]).toEqual([[], []]);
});

test("deleteWorld removes the NPCs, and another world can be attached", () => {
  const { world, simulation, npcs, add, run } = game();
  const ann = add("spawn", "Wanderer", 1.5, 1.5);
  deleteWorld(world);
  run(1);
  expect(idsIn(simulation)).toEqual([]);
  expect(() => npcs.spawn(ann, "Dummy")).toThrow("the game's world has been deleted");
  const next = createWorld();
  simulation.attach(next, { position: { x: [0, 24], y: [0, 24] } }).spawn(addEntity(next), "Dummy");
  expect(idsIn(simulation)).toEqual([1]);
  deleteWorld(next);
  expect(() => simulation.close()).not.toThrow();
});

test.each([
  ["typed arrays", () => new Float64Array(4), getId],
  ["plain arrays indexed by getId", () => [], getId],
  ["plain arrays indexed by the whole id", () => [], (_, entity) => entity],
])("versioned ids work with %s, through every version", (_, column, indexOf) => {
  const index = createEntityIndex(withVersioning());
  const world = createWorld(index);
  const [x, y, vx, vy] = [column(), column(), column(), column()];
  const simulation = createSimulation({ world: { grids: [{ tiles: "........" }] } });
  const npcs = simulation.attach(world, { position: { x, y }, velocity: { x: vx, y: vy } });
  const removed = [];
  simulation.on("removed", ({ entity }) => removed.push(entity));
  const made = Array.from({ length: 260 }, (_, round) => {
    const entity = addEntity(world);
    const at = indexOf(index, entity);
    const start = { x: 0.5 + (round % 5), y: 0.5 };
    if (round % 4 === 3) {
      simulation.spawn("Walker", start, { id: "found" });
      npcs.adopt(entity, "found");
    } else {
      [x[at], y[at]] = [start.x, start.y];
      npcs.spawn(entity, "Walker");
    }
    expect([x[at], simulation.entity(entity).x]).toEqual([start.x, start.x]);
    x[at] = 7.5;
    vx[at] = 99;
    simulation.step();
    expect([simulation.entity(entity).x, vx[at]]).toEqual([7.5, 0]);
    removeEntity(world, entity);
    return entity;
  });
  expect(Math.min(...made)).toBeLessThan(0);
  expect([removed, idsIn(simulation)]).toEqual([made, []]);
});

test("a typed array that is too short for an entity is refused, and not written past", () => {
  const world = createWorld();
  const short = new Float32Array(1);
  const bindings = { position: { x: [0, 1.5], y: [0, 1.5] }, velocity: { x: short, y: short } };
  const npcs = createSimulation({ world: MAP }).attach(world, bindings);
  expect(() => npcs.spawn(addEntity(world), "Walker")).toThrow("velocity.x is too short for the game's entity 1");
});
