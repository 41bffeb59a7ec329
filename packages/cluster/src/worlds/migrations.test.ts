import { expect, test } from "vitest";
import { house, walker } from "../../../simulation/src/population/storeys.fixture.js";
import { MigrationQueue } from "./migrations.js";

test("an NPC arrives on the storey that its portal names, or is sent back to the one that it left", () => {
  const crossing = (to) => {
    const portals = [{ from: [1.5, 1.5, 3], to, world: "there" }];
    const stories = { here: house({ portals, spawn: [walker("ann", [1.5, 1.5, 3])] }), there: house() };
    const [here, there] = Object.entries(stories).map(
      ([name, story]) => new MigrationQueue(name, story.simulation, () => {}),
    );
    const inboxFrom = (queue) => ({ ...queue.pending().departures.map(({ inboxEntry }) => inboxEntry) });
    here.emigrate();
    there.immigrate(inboxFrom(here));
    here.immigrate(inboxFrom(there));
    return Object.values(stories).map(({ simulation }) => simulation.summary().map(({ z }) => z));
  };
  expect(crossing([4.5, 1.5, 3])).toEqual([[], [3]]);
  expect(crossing([4.5, 1.5])).toEqual([[3], []]);
});
