import { createSimulation } from "@populace/populace";
import { addEntity, createWorld } from "bitecs";
import { expect, test } from "vitest";

const hero = (max) => `- { type: entity, id: Hero, parent: Walker, components: [{ type: Health, max: ${max} }] }`;
const world = { grids: [{ tiles: "..." }] };

function withHero(options) {
  const simulation = createSimulation({ world, prototypes: hero(100), ...options });
  simulation.spawn("Hero", { x: 0.5, y: 0.5 }, { id: "ann" });
  return simulation;
}

function healthOf(simulation, id = "ann") {
  const { health, maxHealth } = simulation.entity(id);
  return [health, maxHealth];
}

test("health stops at the maximum, which only `maxHealth` changes", () => {
  const simulation = withHero();
  const after = (change) => {
    simulation.change("ann", change);
    return healthOf(simulation);
  };
  expect([{ health: 40 }, { health: 999 }, { maxHealth: 300 }, { health: 999 }, { maxHealth: 50 }].map(after)).toEqual([
    [40, 100],
    [100, 100],
    [100, 300],
    [300, 300],
    [50, 50],
  ]);
  expect(() => simulation.change("ann", { maxHealth: 0 })).toThrow(/maxHealth/);
  expect(simulation.command("inspect ann").data.maxHealth).toBe(50);
});

test("a maximum of its own outlasts a reload, a save and a migration", () => {
  const simulation = withHero();
  simulation.command("spawn Hero 1.5 0.5 bob");
  simulation.change("bob", { maxHealth: 300, health: 60 });
  simulation.reload(hero(200));
  const loaded = createSimulation({ world: simulation.save() });
  const { migrant } = loaded.command("emigrate bob").data;
  loaded.command(`immigrate 2.5 0.5 '${JSON.stringify(migrant)}'`);
  expect([healthOf(loaded), healthOf(loaded, "bob")]).toEqual([
    [200, 200],
    [60, 300],
  ]);
});

test("a figure that the game keeps is never cut down, and the maximum shows it", () => {
  const owning = withHero({ owns: { damage: true } });
  owning.change("ann", { health: 250 });
  expect(healthOf(owning)).toEqual([250, 250]);

  const [simulation, ecs] = [createSimulation({ world }), createWorld()];
  const boss = addEntity(ecs);
  const [x, y, health] = [0.5, 0.5, 400].map((value) => Array(boss + 1).fill(value));
  simulation.attach(ecs, { position: { x, y }, health }).spawn(boss, "Walker");
  expect(healthOf(simulation, boss)).toEqual([400, 400]);
  health[boss] = 500;
  simulation.step();
  expect([health[boss], ...healthOf(simulation, boss)]).toEqual([500, 500, 500]);
});
