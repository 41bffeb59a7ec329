import { expect, test } from "vitest";
import { dice, simulate } from "../simulate.fixture.js";

/** Updates of the right shape, in which much else is wrong. */
function updates(seed) {
  const { below, pick, next } = dice(seed);
  const maybe = (value) => (below(3) === 0 ? value : undefined);
  const ref = () => pick([1, 2, 3, 4, "ann", "bob", "7", "a b", "A", `#${1 + below(12)}`]);
  const metres = () => (below(20) === 0 ? pick([-1e9, 1e9, -3]) : next() * 7);
  const place = () => ({ x: metres(), y: metres() / 2 });
  const point = () => Object.values(place());
  const tile = () => pick([..."......#+Lwt~?X", ""]);
  const amount = () => pick([0, 5, 60, 1e300]);
  const proto = () => pick(["Xeno", "Grunt", "Soldier", "Player", "Wanderer", "Turret", "PlayerStart", "Door", "Nil"]);
  const value = () => pick([1, "ann", null, true, point(), { entity: ref() }]);
  const parts = {
    remove: ref,
    removeGrids: () => pick(["annex", "annex", "nowhere"]),
    grids: () => ({
      id: pick(["main", "annex"]),
      tiles: Array.from({ length: below(5) }, () => Array.from({ length: 7 }, () => pick([...".......#+X"])).join("")),
      origin: maybe(point()),
      rotation: maybe(pick([90, 33, 1e300])),
      legend: { X: pick(["Door", "Door", "Xeno"]) },
    }),
    tiles: () => ({ ...place(), tile: tile() }),
    doors: () => ({ ...place(), open: maybe(below(2) === 0), locked: maybe(below(2) === 0) }),
    portals: () => ({ id: pick(["p", "q"]), from: point(), to: point(), docked: maybe(false) }),
    entities: () => ({
      id: ref(),
      ...pick([{}, { adopt: ref() }, ...Array(3).fill({ proto: proto(), ...place() })]),
      mirror: maybe(true),
      name: maybe(pick(["ann", "A", "12", "#3"])),
      facing: maybe(pick([1, 1e300])),
      health: maybe(amount()),
      factions: maybe([pick(["Xeno", "Crew"])]),
      blackboard: maybe({ [pick(["Target", "IdleTime", "Mood", "Owner"])]: value() }),
    }),
    moves: () => [ref(), ...point()],
    damage: () => ({ target: ref(), amount: amount(), by: maybe(ref()) }),
    sounds: () => ({ kind: pick(["Danger", "Meat"]), ...place(), radius: amount(), seconds: maybe(amount()) }),
    answers: () => ({ request: below(3), status: "done" }),
  };
  return () => {
    const name = pick([...Object.keys(parts), "entities", "entities", "entities"]);
    const owns = maybe({ movement: pick(["host", "server"]), damage: pick(["host", "server"]) });
    return { owns, [name]: [parts[name](), parts[name]()] };
  };
}

test.each(Array.from({ length: 8 }, (_, seed) => seed))(
  "no update throws, or parts a world from its save (%i)",
  (seed) => {
    const sim = simulate("A...... / ...+... / .......", { cast: { A: "Xeno" }, world: { capacity: 16 } });
    const nextUpdate = updates(seed);
    let twin = sim.savedAndLoaded();
    for (let round = 1; round <= 100; round++) {
      const update = nextUpdate();
      expect(twin.update(update)).toHaveLength(sim.simulation.update(update).length);
      sim.after(0.1, () => twin.step());
      expect(twin.hash(), JSON.stringify(update)).toBe(sim.simulation.hash());
      if (round % 20 === 0) twin = sim.savedAndLoaded();
    }
    expect(sim.events("error")).toEqual([]);
  },
);
