import { Rays } from "@populace/navigation";
import { Steering } from "@populace/steering";
import { addComponent, removeComponent } from "bitecs";
import { describe, expect, test } from "vitest";
import { clearance, discFlood, floorOf, LEGEND, randomMap } from "../navigation/maps.fixture.js";
import { dice, room, rowsOf, simulate } from "../simulate.fixture.js";

const handless = { proto: "Walker", blackboard: { NavInteract: false } };
const hasEnded = (name) => (sim) => sim.outcomes(name).length > 0;

/** Runs until the move ends, and gives every place that the body was in. */
function trail(sim, name, seconds = 30) {
  const places = [];
  const before = sim.outcomes(name).length;
  sim.until(() => places.push(sim.entity(name)) && sim.outcomes(name).length > before, seconds);
  return places;
}

describe("arriving", () => {
  test.each([
    [10, 4.5],
    [30, 4.5],
    [144, 4.5],
    [30, 0.4],
    [10, 12],
    [30, 30],
    [60, 100],
  ])(
    "at %s ticks a second and %s m/s it goes straight there, brakes, arrives once and stands still",
    (tickRate, speed) => {
      const sim = simulate(room(20, 8), {
        world: { tickRate, spawn: [{ proto: "Walker", name: "N", at: [1.5, 1.5], speed }] },
      });
      const goal = [18.2, 7.3];
      const away = trail(sim.run("goto N 18.2 7.3"), "N", 60).map(({ x, y }) => Math.hypot(x - goal[0], y - goal[1]));
      expect(away).toEqual([...away].sort((a, b) => b - a));
      expect(sim.world.time).toBeLessThan(away[0] / speed + 1);
      expect((away.at(-2) - away.at(-1) || away.at(-3) - away.at(-2)) * tickRate).toBeLessThanOrEqual(
        Math.max(0.81, speed / 2),
      );
      const rest = sim.entity("N");
      expect(sim.after(3).entity("N")).toEqual(rest);
      expect(sim.distance("N", goal)).toBeLessThan(0.1);
      expect(sim.outcomes()).toEqual(["arrived"]);
    },
  );

  test("a goal in the very corner of a room is reached as nearly as the body fits", () => {
    const sim = simulate(room(5, 5), { world: { spawn: [{ proto: "Walker", name: "N", at: [4.5, 4.5] }] } });
    expect(sim.run("goto N 1.01 1.01").after(4).outcomes()).toEqual(["arrived"]);
    expect(sim.distance("N", [1.01, 1.01])).toBeLessThanOrEqual(0.5);
  });

  test("each order ends with one event that says why", () => {
    const sim = simulate("N.M.T.S...#G", {
      cast: { N: "Walker", M: "Walker", S: "Walker", T: { proto: "Walker", speed: 0 } },
    });
    sim.run("goto N @G").run("goto T 8 0.5").run("goto M 3.2 0.5").run("goto S 9.5 0.5").after(0.1);
    sim
      .run("goto M 2.5 0.5")
      .run("damage S 100")
      .after(2)
      .run("goto N 99 99")
      .after(1)
      .run("goto N 1.2 0.5")
      .run("despawn N");
    expect(["N", "T", "M", "S"].map((name) => sim.outcomes(name))).toEqual([
      ["unreachable", "unreachable", "cancelled"],
      ["immobile"],
      ["cancelled", "arrived"],
      ["incapacitated"],
    ]);
  });

  test("adding the component starts a move, and removing it stops the body", () => {
    const sim = simulate("N...................", { cast: { N: "Walker" } });
    const steering = sim.world.use(Steering);
    addComponent(sim.world.ecs, sim.id("N"), steering);
    steering.goalX[sim.id("N")] = 19.5;
    steering.goalY[sim.id("N")] = 0.5;
    expect(sim.after(1).entity("N").x).toBeGreaterThan(4);
    removeComponent(sim.world.ecs, sim.id("N"), steering);
    const { x } = sim.after(0.4).entity("N");
    expect([x < 5.5, sim.after(2).entity("N").x]).toEqual([true, x]);
  });

  test("a target under a table is reached from beside it with a long reach, and rejected with a short one", () => {
    const outcome = (range) => {
      const sim = simulate("N..t", { cast: { N: "Walker" } }).run("spawn Dummy 3.5 0.5 under");
      sim.world.use(Steering).moveTo(sim.id("N"), sim.place([3.5, 0.5]), { range, target: sim.id("under") });
      return [sim.after(3).outcomes(), sim.entity("N").x <= 3 - 0.35];
    };
    expect([outcome(1.5), outcome(0.2)]).toEqual([
      [["arrived"], true],
      [["unreachable"], true],
    ]);
  });

  test("in range through a wall is not there", () => {
    const sim = simulate("N#G/.#./...", { cast: { N: "Walker" } });
    sim.world.use(Steering).moveTo(sim.id("N"), sim.place([2.5, 0.5]), { range: 2.5 });
    const { x, y } = sim.until(hasEnded("N")).entity("N");
    expect(sim.world.use(Rays).canSee(sim.place([x, y]), sim.place([2.5, 0.5]))).toBe(true);
  });
});

describe("things in the way", () => {
  test.each([
    ["+", { NavInteract: true }, "opened", 0],
    ["L", { NavPry: true }, "pried", 2],
    ["+", { NavInteract: false, NavPry: true }, "pried", 2],
    ["w", { NavSmash: true }, "destroyed", 5],
    ["t", { NavClimb: true }, "climbed", 0.5],
    ["e", { NavInteract: true }, "opened", 0],
  ])("%s with %o: %s, which takes %s s", (tile, blackboard, event, seconds) => {
    const sim = simulate(`N..${tile}..G`, { legend: LEGEND, cast: { N: { proto: "Walker", blackboard } } });
    sim.run("goto N @G").until(() => sim.events(event).length > 0);
    expect(sim.entity("N").x).toBeGreaterThan(2.4);
    expect(sim.entity("N").x).toBeLessThan(3.5);
    expect(sim.until(hasEnded("N")).outcomes()).toEqual(["arrived"]);
    expect(sim.world.time - seconds).toBeGreaterThan(1.2);
    expect(sim.world.time - seconds).toBeLessThan(2.2);
  });

  test("one who cannot work doors passes an open one, and at a shut one fails as blocked and stops pushing", () => {
    const sim = simulate("N.+.P", { cast: { N: handless } })
      .run("door 2 0 open")
      .after(0.5);
    expect(sim.run("goto N @P").after(2).outcomes()).toEqual(["arrived"]);
    sim.run("goto N @N").after(0.1).run("door 2 0 shut").after(6);
    expect(sim.outcomes()).toEqual(["arrived", "blocked"]);
    expect(sim.inspect("N").velocity).toEqual([0, 0]);
  });

  test("a door that shuts for a second does not end the order", () => {
    const sim = simulate("N...+..P", { cast: { N: handless } })
      .run("door 4 0 open")
      .after(0.5);
    sim.run("goto N @P").after(0.2).run("door 4 0 shut").after(1).run("door 4 0 open").after(5);
    expect(sim.outcomes()).toEqual(["arrived"]);
  });

  test("a near door that takes ten seconds to pry is passed over for a far one, until it works again", () => {
    const yaml = "- { type: entity, id: Dead, parent: Door, components: [{ type: Door, locked: true, pryTime: 10 }] }";
    const sim = simulate("N......./d######+/G.......", {
      yaml,
      legend: { d: "Dead" },
      cast: { N: { proto: "Walker", blackboard: { NavPry: true } } },
    });
    const furthest = (marker) => Math.max(...trail(sim.run(`goto N @${marker}`), "N").map(({ x }) => x));
    expect(furthest("G")).toBeGreaterThan(7);
    sim.run("door 0 1 unlock").after(0.5);
    expect(furthest("N")).toBeLessThan(1);
    expect([sim.outcomes(), sim.events("pried")]).toEqual([["arrived", "arrived"], []]);
  });

  test("a small body takes the near gap and a large one the far, and neither snags", () => {
    const rows = rowsOf(`
      ..............
      ..N...........
      ..............
      ##.######...##
      ..............
      ..G...........
      ..............`);
    for (const [radius, gap, seconds] of [
      [0.35, 2.5, 1.5],
      [0.8, 10, 5.5],
    ]) {
      const sim = simulate(rows.join("\n"), { cast: { N: { proto: "Walker", radius } } });
      const places = trail(sim.run("goto N @G"), "N", seconds);
      expect(Math.abs(places.find(({ y }) => y > 3.5).x - gap)).toBeLessThan(0.6);
      expect(Math.min(...places.map(({ x, y }) => clearance(rows, x, y, "NG")))).toBeGreaterThan(radius - 1e-6);
      expect(sim.outcomes()).toEqual(["arrived"]);
    }
  });

  test.each([
    ["doors", { NavInteract: true }, "+nse=c", 30, 4.5],
    ["nothing", { NavInteract: false }, "", 30, 4.5],
    ["everything", { NavPry: true, NavSmash: true, NavClimb: true }, "+Lwtnse=c", 30, 4.5],
    ["doors and tables, fast and at a low tick rate", { NavClimb: true }, "+tnse=c", 10, 12],
    ["doors, at a high tick rate", {}, "+nse=c", 120, 6],
  ])(
    "on random maps, one that can deal with %s arrives wherever a disc can go, and is never in a solid",
    (_, blackboard, passable, tickRate, speed) => {
      let arrivals = 0;
      for (let seed = 0; seed < 25; seed++) {
        const random = dice(seed);
        const rows = randomMap(random, 14, 9, "####~+Lwtnse=c", 0.35);
        const floor = floorOf(rows);
        const at = random.pick(floor);
        const sim = simulate(rows.join("\n"), {
          legend: LEGEND,
          world: { tickRate, spawn: [{ proto: "Walker", name: "N", at, speed, blackboard }] },
        });
        const reaches = discFlood(rows, at, 0.375, passable);
        for (let trip = 0; trip < 4; trip++) {
          const goal = random.pick(floor);
          const places = trail(sim.run(`goto N ${goal.join(" ")}`), "N", 90);
          const story = `seed ${seed}, to ${goal}, ended at ${places.at(-1).x}, ${places.at(-1).y}\n${rows.join("\n")}`;
          expect(sim.outcomes().at(-1), story).toBe(reaches(goal) ? "arrived" : "unreachable");
          expect(Math.min(...places.map(({ x, y }) => clearance(rows, x, y, passable))), story).toBeGreaterThan(
            0.35 - 1e-6,
          );
          arrivals += reaches(goal);
        }
      }
      expect(arrivals).toBeGreaterThan(40);
    },
  );
});

describe("a map that changes", () => {
  test("a walker takes the long way when a wall closes the short one", () => {
    const sim = simulate("A...B/.###./.....", { cast: { A: "Walker" } });
    sim.run("goto A @B").after(0.2).run("tile 3 0 #").after(8);
    expect([sim.outcomes(), sim.distance("A", "B") < 0.1]).toEqual([["arrived"], true]);
  });

  test.each([2, 15, 16])(
    "no one enters a wall put up at x = %s in the tick of the request, before the rebuild",
    (wall) => {
      const sim = simulate(".".repeat(20), {
        world: { spawn: [{ proto: "Walker", name: "N", at: [wall - 0.6, 0.5] }] },
      });
      const places = trail(sim.run(`tile ${wall} 0 #`).run("goto N 19.5 0.5"), "N", 6);
      expect(Math.max(...places.map(({ x }) => x))).toBeLessThan(wall - 0.349);
      expect(sim.outcomes()).toEqual(["blocked"]);
    },
  );

  test("an order given as a wall comes down waits for the rebuild, and is carried out", () => {
    const sim = simulate("N.#.G", { cast: { N: "Walker" } });
    expect(sim.run("tile 2 0 .").run("goto N @G").after(3).outcomes()).toEqual(["arrived"]);
  });

  test.each(["#", "~", "+", "t", "e"])(
    "a new %s pushes aside at once whoever stands there, and not through a wall",
    (tile) => {
      const sim = simulate(".../###/.../###", {
        legend: LEGEND,
        world: { spawn: [{ proto: "Walker", name: "N", at: [1.6, 2.5] }] },
      });
      const { x, y } = sim.run(`tile 1 2 ${tile}`).entity("N");
      expect(clearance(["...", "###", `.${tile}.`, "###"], x, y)).toBeGreaterThan(0.349);
      expect(Math.floor(y)).toBe(2);
    },
  );
});

describe("portals", () => {
  const docked = (rotation, more = {}) => {
    const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
    const aboard = (x, y) => [200 + x * cos - y * sin, 50 + x * sin + y * cos];
    const grids = [{ id: "shuttle", origin: [200, 50], rotation, tiles: "......\n......\n####..\n......\n......" }];
    const world = { grids, portals: [{ id: "dock", from: [9.5, 1.5], to: aboard(1.5, 0.5) }] };
    return [
      simulate("........../.N......../..........", { world, cast: { N: { proto: "Walker", ...more } } }),
      aboard(1, 4),
    ];
  };

  test.each([
    [0, 0.35],
    [90, 0.35],
    [217, 0.35],
    [45, 0.8],
  ])("join a grid turned by %s° both ways, for a radius of %s", (rotation, radius) => {
    const [sim, goal] = docked(rotation, { radius });
    sim.run(`goto N ${goal.join(" ")}`).after(6);
    expect([sim.inspect("N").grid, sim.distance("N", goal) < 0.1]).toEqual(["shuttle", true]);
    sim.run("goto N @N").after(6);
    expect([sim.inspect("N").grid, sim.outcomes()]).toEqual(["main", ["arrived", "arrived"]]);
  });

  test("undocking stops even one who is a step away, and docking again lets it through", () => {
    const [sim, goal] = docked(90);
    sim.run(`goto N ${goal.join(" ")}`).until(() => sim.entity("N").x > 8.9);
    sim.run("undock dock").after(6);
    expect([sim.inspect("N").grid, sim.outcomes()]).toEqual(["main", ["blocked"]]);
    expect(
      sim
        .run("dock dock")
        .run(`goto N ${goal.join(" ")}`)
        .after(6)
        .outcomes(),
    ).toEqual(["blocked", "arrived"]);
  });

  test("the two ends themselves can be start and goal", () => {
    const sim = simulate("N#G", { cast: { N: "Walker" }, world: { portals: [{ from: [0.5, 0.5], to: [2.5, 0.5] }] } });
    expect([sim.run("goto N @G").after(1).outcomes(), sim.entity("N").x]).toEqual([["arrived"], 2.5]);
  });

  test("two crowds cross one portal against each other", () => {
    const spawn = [0, 100].map((x) => ({ proto: "Walker", count: 15, in: [x + 1, 1, 5, 8] }));
    const grids = [{ origin: [100, 0], tiles: room(12, 8) }];
    const sim = simulate(room(12, 8), { world: { grids, spawn, portals: [{ from: [12.5, 4.5], to: [112.5, 4.5] }] } });
    for (const { id, x, y } of sim.simulation.summary()) sim.run(`goto ${id} ${(x + 100) % 200} ${y}`);
    expect(sim.until(() => sim.outcomes().length === 30, 60).outcomes()).toEqual(Array(30).fill("arrived"));
  });
});
