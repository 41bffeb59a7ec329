import { expect, test } from "vitest";
import { createSimulation } from "./index.js";

test.each([1, 3])("a shambler lands blows on a player that the game moves by hand, once in %d ticks", (ticks) => {
  const simulation = createSimulation({
    world: { grids: [{ tiles: ".".repeat(30) }] },
    prototypes: "- { type: entity, id: Tough, parent: Player, components: [{ type: Health, max: 5000 }] }",
  });
  simulation.spawn("Shambler", { x: 0.5, y: 0.5 });
  simulation.spawn("Tough", { x: 3.5, y: 0.5 }, { id: "player" });
  let blows = 0;
  simulation.on("damaged", () => blows++);
  for (let tick = 1; tick <= 450; tick++) {
    if (tick % ticks === 0) simulation.change("player", { position: { x: 3.5 + tick / 30, y: 0.5 } });
    simulation.step();
  }
  expect(blows).toBeGreaterThanOrEqual(8);
});
