import { basename } from "node:path";
import { expect, test } from "vitest";
import { served } from "../served.fixture.js";

const BRAINS = `
- type: htnCompound
  id: Idle
  branches:
    - preconditions: [!type:KeyExistsPrecondition { key: Never }]
      tasks: [!type:HTNCompoundTask { task: Pause }]
    - tasks: [!type:HTNCompoundTask { task: Pause }]
- { type: entity, id: Idler, parent: Walker, components: [{ type: HTN, rootTask: Idle }] }
`;
const CAST = { idler: "Idler", grunt: "Grunt", soldier: "Soldier" };
const WORLD = JSON.stringify({
  grids: [{ tiles: "........\n........" }],
  spawn: Object.entries(CAST).map(([name, proto], index) => ({ proto, name, at: [2.5 * index + 0.5, 0.5] })),
});

test("a viewer is told files by name, in every reply and event, and an admin by path", async () => {
  const { simulation, connect } = await served(WORLD, { yaml: BRAINS });
  const [viewer, admin] = [await connect({ role: "viewer" }), await connect()];
  await admin.command("step 30");
  async function allToldTo(client) {
    const told = [];
    client.on("event", (event) => told.push(event));
    const file = simulation.content.sources.user[0].path;
    simulation.world.events.emitByName("error", simulation.world.find("idler"), {
      message: `see ${file}`,
      file,
      line: 1,
    });
    simulation.world.events.deliver();
    for (const { name } of simulation.commandLine.commands.filter(({ role }) => role === "viewer"))
      for (const word of ["", "Idle", ...Object.keys(CAST)]) told.push(await client.command(`${name} ${word}`));
    return JSON.stringify(told);
  }
  const [toViewer, toAdmin] = [await allToldTo(viewer), await allToldTo(admin)];
  expect(toAdmin).toContain(basename(simulation.folder));
  expect(toViewer).toContain("npcs.yml:5");
  expect(toViewer).toContain("see npcs.yml");
  expect(toViewer).not.toMatch(/[\\/][\w-]+\.yml/);
});
