import { AwayPlayers, MAX_AWAY_PLAYERS } from "@populace/simulation";
import { expect, test } from "vitest";
import { simulate } from "../../simulate.fixture.js";

const yaml =
  "- { type: entity, id: Novice, parent: Walker, components: [{ type: Purse, money: 5 }, { type: Inventory }] }\n";

test("no number of strangers who join and leave costs an earlier player its goods", () => {
  const { simulation } = simulate("...", { yaml });
  const join = () => simulation.execute("join Novice").data.id;
  const veteran = join();
  expect(simulation.execute(`give ${veteran} Jewel`).ok).toBe(true);
  simulation.execute(`leave ${veteran}`);
  for (let count = 0; count < MAX_AWAY_PLAYERS + 5; count++) simulation.execute(`leave ${join()}`);
  expect(simulation.world.use(AwayPlayers).bodies.size).toBe(MAX_AWAY_PLAYERS);
  const { id } = simulation.execute(`rejoin ${veteran}`).data;
  expect(simulation.execute(`inspect ${id}`).data.inventory).toEqual([expect.stringContaining("Jewel")]);
});
