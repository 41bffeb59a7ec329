import {
  check,
  createPathfinder,
  createSimulation,
  defineOperator,
  field,
  serve,
  UsageError,
} from "@populace/populace";
import { createWorld } from "bitecs";
import { expect, test } from "vitest";

const world = { grids: [{ tiles: "......\n......\n......" }] };
const at = { x: 1.5, y: 1.5 };
const position = { x: [], y: [] };

test.each([
  [() => createSimulation({ prototype: "" }), 'did you mean "prototypes"?'],
  [() => createSimulation("world.yml"), "takes an object"],
  [() => createSimulation({ owns: { movment: true } }), 'did you mean "movement"?'],
  [() => createSimulation({ space: { unitPerTile: 2 } }), 'did you mean "unitsPerTile"?'],
  [() => createSimulation({ seed: Number.NaN }), "seed must be a whole number"],
  [(simulation) => simulation.change(7, at), 'change has no "x"'],
  [(simulation) => simulation.spawn("Dummy", at, { health: 3 }), 'spawn has no "health"'],
  [(simulation) => simulation.spawn(undefined, at), "needs a prototype's id"],
  [(simulation) => simulation.damage(7, -1), "expected 0 or more"],
  [(simulation) => simulation.findPath(at, at, { can: "pry" }), "can must be a list"],
  [(simulation) => simulation.on("deid", () => {}), 'no event is called "deid": did you mean "died"?'],
  [(simulation) => simulation.reload({}), "reload takes the text"],
  [(simulation) => createSimulation({ world: simulation.save().slice().buffer }).reload(""), "the option prototypes"],
  [(simulation) => simulation.attach(createWorld(), { position, health: 5 }), "health must be an array"],
  [(simulation) => simulation.attach(createWorld(), { position, factions: [] }), "factions must be a function"],
  [() => defineOperator({ name: "A", updat: () => "done" }), 'did you mean "update"?'],
  [() => defineOperator({ name: "A", state: { left: 1 } }), "its state to be a function"],
  [() => defineOperator({ name: "A", fields: { key: field.key("point") } }), "a key's kind is one of"],
  [() => defineOperator({ name: "A", fields: { n: field.number({ min: 1, default: 0 }) } }), "cannot hold its default"],
  [() => check("npcs.yml"), "paths must be a list"],
])("wrong use is refused in words: $1", (use, message) => {
  const simulation = createSimulation({ world });
  simulation.spawn("Dummy", at, { id: 7 });
  expect(() => use(simulation)).toThrow(UsageError);
  expect(() => use(simulation)).toThrow(message);
});

test("of two servers that are started at once, one is refused", async () => {
  const simulation = createSimulation({ world });
  const tries = await Promise.allSettled([serve(simulation, { port: 0 }), serve(simulation, { port: 0 })]);
  for (const { value } of tries) await value?.close();
  expect(tries.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test.each([
  { x: 4, y: 2 },
  { x: 4, y: 1.5 },
  { x: 4.5, y: 1 },
])("a path may end on the line between tiles, as at %o", (to) => {
  const path = createPathfinder({ world }).findPath(at, to);
  expect(path.points).toEqual([at, to]);
  expect(path.length).toBeCloseTo(Math.hypot(to.x - at.x, to.y - at.y), 2);
});

test("a game may listen for events of its own, and declares one that looks like a typo", () => {
  const plain = createSimulation({ world });
  expect(plain.on("howled", () => {})).toBeTypeOf("function");
  expect(() => plain.on("shout", () => {})).toThrow("definedByGame");
  const declared = createSimulation({
    world,
    prototypes: "- { type: checkSettings, id: Game, definedByGame: [shout] }",
  });
  expect(declared.on("shout", () => {})).toBeTypeOf("function");
  const emitting = createSimulation({ world, definitions: [defineOperator({ name: "ShoutOperator" })] });
  for (const type of ["shout", "barked", "paid", "blocked"]) expect(emitting.on(type, () => {})).toBeTypeOf("function");
  expect(() => emitting.on("deid", () => {})).toThrow('did you mean "died"');
});
