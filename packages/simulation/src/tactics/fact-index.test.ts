import { World } from "@populace/core";
import { Teams } from "@populace/tactics";
import fc from "fast-check";
import { expect, test } from "vitest";

test("a team finds just the facts that a look at all of them finds, whatever it learns, moves and forgets", () => {
  const coordinate = fc.integer({ min: -100, max: 100 });
  const action = fc.record({
    kind: fc.constantFrom("learn", "learn", "learn", "step", "jump", "erase", "look"),
    id: fc.integer({ min: 1, max: 400 }),
    x: coordinate,
    y: coordinate,
  });
  const property = fc.property(fc.array(action, { minLength: 600, maxLength: 900 }), (actions) => {
    const team = new World().use(Teams).of(0);
    const known = new Map();
    const inOrder = () => [...known.values()].sort((a, b) => a.id - b.id);
    for (const { kind, id, x, y } of actions) {
      const fact = known.get(id);
      expect(team.about(id)).toBe(fact);
      if (kind === "learn") team.learn(known.set(id, { kind: "Enemy", id, surface: 0, x, y, holder: 0 }).get(id));
      if (kind === "step" && fact) team.moveEnemy(fact, { surface: 0, x: fact.x + (x % 3), y: fact.y + (y % 3) });
      if (kind === "jump" && fact) team.moveEnemy(fact, { surface: 0, x, y });
      if (kind === "erase" && known.delete(id)) team.erase(id);
      if (kind !== "look") continue;
      const near = inOrder().filter((each) => (each.x - x) ** 2 + (each.y - y) ** 2 <= 30 ** 2);
      expect(team.enemies.near({ surface: 0, x, y }, 30).map((each) => each.id)).toEqual(near.map((each) => each.id));
    }
    expect([team.facts(), team.enemies.all]).toEqual([inOrder(), inOrder()]);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
