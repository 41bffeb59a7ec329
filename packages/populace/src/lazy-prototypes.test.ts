import { ContentError, createSimulation, defineOperator, field } from "@populace/populace";
import { expect, test } from "vitest";

const world = { grids: [{ tiles: `${".".repeat(12)}\n`.repeat(12) }] };
const BRAINS = ["Wanderer", "Xeno", "Turret", "Grunt", "Shambler", "Soldier", "Guard", "Merchant"];

function play(simulation, protos) {
  for (const [index, proto] of protos.entries()) {
    simulation.spawn(proto, { x: 1.5 + index, y: 1.5 + index });
    for (let tick = 0; tick < 30; tick++) simulation.step();
  }
  return simulation.hash();
}

// A save is opened with all of its prototypes read at once.
test.each([[BRAINS], [BRAINS.toReversed()]])(
  "prototypes that are read as they are spawned run the same: %j",
  (protos) => {
    const lazy = createSimulation({ world });
    const eager = createSimulation({ world: lazy.save(), prototypes: "" });
    expect(play(lazy, protos)).toBe(play(eager, protos));
    for (const simulation of [lazy, eager]) simulation.reload("");
    expect(lazy.entities().length).toBeGreaterThan(3);
    expect(play(lazy, ["Grunt"])).toBe(play(eager, ["Grunt"]));
  },
);

test("the console knows the compounds and keys that nothing has used yet", () => {
  const eager = createSimulation({ world: createSimulation({ world }).save() });
  eager.spawn("Walker", { x: 1.5, y: 1.5 }, { name: "ann" });
  for (const line of ["npcdomain", "npcdomain Idl", "set ann Interest 1", "set ann Unheard 1"]) {
    const lazy = createSimulation({ world });
    lazy.spawn("Walker", { x: 1.5, y: 1.5 }, { name: "ann" });
    expect(lazy.command(line)).toEqual(eager.command(line));
  }
});

test.each([
  ["a parent", { prototypes: "- { type: entity, id: Walker, parent: Absent }" }, "Absent"],
  [
    "an operator",
    { definitions: [defineOperator({ name: "WaitOperator", fields: { mood: field.text() }, update: () => "done" })] },
    'needs the field "mood"',
  ],
  [
    "the kind of a key",
    {
      prototypes: `
        - type: htnCompound
          id: Mine
          branches: [{ preconditions: [!type:KeyBoolEqualsPrecondition { key: Interest }], tasks: [] }]`,
    },
    '"Interest" cannot be',
  ],
])("a game that breaks unused built-in prototypes by %s is told at once", (_, options, cause) => {
  expect(() => createSimulation(options)).toThrow(ContentError);
  expect(() => createSimulation(options)).toThrow(cause);
});
