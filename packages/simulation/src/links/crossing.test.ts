import { describe, expect, test } from "vitest";
import { simulate } from "../simulate.fixture.js";
import { AGILE, climber, DROP, isCrossing, isOnFloor, LADDER, pointOf, tower } from "./links.fixture.js";

const types = (sim, name) =>
  sim.log
    .filter((event) => event.name === name && /Link|Portal|arrived|moveFailed/.test(event.type))
    .map(({ type }) => type);

/** Half way up the ladder. */
function climbing(options) {
  const sim = tower([LADDER], [climber("ann", [8.5, 5.5, 0])], options).run("goto ann 15.5 5.5 3");
  return sim.until(() => isCrossing(sim, "ann")).after(0.5);
}

/** Its positions from the start of its crossing to the landing. */
function trace(sim, name) {
  const points = [];
  sim.until(() => isCrossing(sim, name));
  sim.until(() => points.push(pointOf(sim, name)) && !isCrossing(sim, name));
  return points;
}

describe("a crossing", () => {
  test.each([30, 10, 120])("takes the link's time, and is told of at both ends (%i ticks a second)", (tickRate) => {
    const sim = tower([LADDER], [climber("ann", [2.5, 5.5, 0])], { world: { tickRate } });
    sim.run("goto ann 15.5 5.5 3").after(6);
    expect(types(sim, "ann")).toEqual(["enteredLink", "crossedLink", "arrived"]);
    const [[start], [end]] = [sim.events("enteredLink"), sim.events("crossedLink")];
    const far = { link: "ladder", kind: "ladder", x: 11.5, y: 5.5, z: 3 };
    expect(start).toMatchObject({ ...far, seconds: 1, fromX: 10.5, fromY: 5.5, fromZ: 0 });
    expect(end).toMatchObject(far);
    expect(end.tick - start.tick + 1).toBe(tickRate);
    expect(pointOf(sim, "ann")).toEqual([expect.closeTo(15.5, 1), expect.closeTo(5.5, 1), 3]);
  });

  test("of a ladder goes up and then over, and of a drop outwards and down ever faster", () => {
    const sim = tower([LADDER, DROP], [climber("ann", [8.5, 5.5, 0])]).run("goto ann 15.5 5.5 3");
    const up = trace(sim, "ann").slice(6);
    for (const [x, , z] of up) expect(Math.abs(x - 10.5) < 1e-9 || z === 3).toBe(true);
    expect(up.map(([, , z]) => z)).toEqual(up.map(([, , z]) => z).sort((a, b) => a - b));
    const down = trace(sim.run("goto ann 3.5 2.5 3").after(4).run("goto ann 9.5 2.5 0"), "ann");
    expect(down).toHaveLength(18);
    for (const [at, [, , z]] of down.entries()) expect(z).toBeCloseTo(3 - 3 * ((at + 1) / 18) ** 2);
  });

  test("of a jump arcs over the gap, in no sudden step", () => {
    const links = [{ from: [2.5, 0.5], to: [5.5, 0.5], needs: "jump" }];
    const sim = simulate("A..~~..B", { cast: { A: { proto: "Walker", blackboard: AGILE } }, world: { links } });
    const points = trace(sim.run("goto A @B"), "A");
    expect(Math.max(...points.map(([, , z]) => z))).toBeCloseTo(0.6);
    for (let at = 1; at < points.length; at++) expect(points[at][0] - points[at - 1][0]).toBeLessThan(0.25);
    expect(sim.after(2).outcomes("A")).toEqual(["arrived"]);
    expect(sim.events("enteredLink")).toMatchObject([{ link: "link1", kind: "jump", seconds: 0.7 }]);
  });

  test("goes straight up to a goal that is right overhead", () => {
    const lift = { from: [5.5, 5.5, 0], to: [5.5, 5.5, 3], seconds: 0 };
    const sim = tower([lift], [climber("ann", [5.5, 5.5, 0])]).run("goto ann 5.5 5.5 3");
    expect(types(sim.after(1), "ann")).toEqual(["enteredLink", "crossedLink", "arrived"]);
    expect(pointOf(sim, "ann")).toEqual([5.5, 5.5, 3]);
  });

  test("is open only to those who can, and a drop only downwards", () => {
    const sim = tower([DROP], [climber("up", [2.5, 5.5, 0]), climber("weak", [2.5, 5.5, 3], { blackboard: {} })]);
    sim.run("goto up 2.5 2.5 3").run("goto weak 2.5 2.5 0").after(2);
    expect(sim.outcomes()).toEqual(["unreachable", "unreachable"]);
  });

  test("leads from link to link, for a large body too", () => {
    const links = [LADDER, { from: [11.5, 5.5, 3], to: [15.5, 5.5, 6], seconds: 0.5 }];
    const sim = simulate(Array(10).fill(".".repeat(20)).join("/"), {
      world: {
        grids: [3, 6].map((z) => ({ origin: [0, 0, z], tiles: Array(10).fill(".".repeat(20)).join("\n") })),
        links,
        spawn: [climber("small", [2.5, 2.5, 0]), climber("large", [2.5, 7.5, 0], { radius: 0.9 })],
      },
    });
    sim.run("goto small 18.5 2.5 6").run("goto large 17 8 6").after(10);
    for (const name of ["small", "large"])
      expect(types(sim, name)).toEqual(["enteredLink", "crossedLink", "enteredLink", "crossedLink", "arrived"]);
  });

  test("neither pushes nor is pushed by those that it passes over", () => {
    const links = [{ from: [1.5, 0.5], to: [9.5, 0.5], seconds: 2, kind: "zipline" }];
    const sim = simulate("A.~~.D.~~..B", { cast: { A: "Walker", D: "Dummy" }, world: { links } }).run("goto A @B");
    for (const [, y] of trace(sim, "A")) expect(y).toBe(0.5);
    expect(pointOf(sim, "D")).toEqual([5.5, 0.5, 0]);
  });

  test("`why` and `inspect` tell of it", () => {
    const sim = climbing();
    expect(sim.run("why ann").reply.text).toContain("It is crossing the ladder ladder, with 0.5 s to go.");
    expect(sim.reply.data.link).toMatchObject({ id: "ladder", state: "crossing" });
    expect(sim.inspect("ann").link).toEqual(sim.run("why ann").reply.data.link);
    expect(sim.after(1).run("why ann").reply.data.link).toBeUndefined();
  });
});

describe("half way across", () => {
  test("a new order waits for the landing, and starts from there", () => {
    const sim = climbing().run("goto ann 2.5 5.5 0").after(5);
    expect(types(sim, "ann")).toEqual([
      "enteredLink",
      "moveFailed",
      "crossedLink",
      "enteredLink",
      "crossedLink",
      "arrived",
    ]);
    expect(sim.outcomes("ann")).toEqual(["cancelled", "arrived"]);
    expect(pointOf(sim, "ann")[2]).toBe(0);
  });

  test.each(["unlink ladder", "undock ladder", "link ladder 2.5 2.5 0 2.5 2.5 3", "link ladder seconds=9"])(
    "`%s` lets it finish as it began",
    (line) => {
      const sim = climbing().run(line).after(2);
      expect(types(sim, "ann")).toEqual(["enteredLink", "crossedLink", "arrived"]);
    },
  );

  test("one who dies falls off a ladder, and flies on to the end of a drop", () => {
    const sim = climbing().run("damage ann 1000").after(1);
    expect(types(sim, "ann")).toEqual(["enteredLink", "moveFailed", "leftLink"]);
    expect(pointOf(sim, "ann")).toEqual([10.5, 5.5, 0]);
    const other = tower([DROP], [climber("bob", [3.5, 2.5, 3])]).run("goto bob 9.5 2.5 0");
    other.until(() => isCrossing(other, "bob")).run("damage bob 1000");
    expect(pointOf(other.after(1), "bob")).toEqual([7.5, 2.5, 0]);
  });

  test("one who is removed frees the link", () => {
    const sim = climbing().run("spawn Crew 9.5 5.5 0 bob").run("goto bob 15.5 5.5 3").run("despawn ann");
    expect(sim.after(3).outcomes("bob")).toEqual(["arrived"]);
  });

  test.each(["#", "~", "w"])("it lands on floor when the far end becomes %s", (tile) => {
    const sim = climbing().run(`tile 11.5 5.5 3 ${tile}`).after(0.6);
    expect(isOnFloor(sim, "ann")).toBe(true);
    expect(sim.after(5).outcomes("ann")).toEqual(["arrived"]);
  });

  test("it is put back if the far grid goes, and goes on if that is only laid afresh", () => {
    const sim = tower([LADDER], [climber("ann", [8.5, 5.5, 0])]).run("goto ann 15.5 5.5 3");
    sim.until(() => isCrossing(sim, "ann")).after(0.2);
    expect(sim.simulation.update({ removeGrids: ["upstairs"] })).toEqual([]);
    expect(types(sim.after(0.1), "ann").slice(0, 2)).toEqual(["enteredLink", "leftLink"]);
    expect(pointOf(sim, "ann")).toEqual([10.5, 5.5, 0]);

    const other = climbing();
    const tiles = Array(10).fill(".".repeat(20));
    expect(other.simulation.update({ grids: [{ id: "upstairs", origin: [0, 0, 3], tiles }] })).toEqual([]);
    expect(other.after(0.6).events("crossedLink")).toMatchObject([{ x: 11.5, z: 3 }]);
    expect(isOnFloor(other, "ann")).toBe(true);
  });

  test("a save carries on to the same end", () => {
    const sim = climbing();
    const loaded = sim.savedAndLoaded();
    sim.after(2, () => loaded.step());
    expect(loaded.hash()).toBe(sim.simulation.hash());
    expect(sim.outcomes("ann")).toEqual(["arrived"]);
  });

  test("one who falls asleep lands all the same", () => {
    const yaml =
      "- { type: entity, id: Dozer, parent: Crew, components: [{ type: Sleeper, slowBeyond: 9, sleepBeyond: 9 }] }";
    const spawn = [
      { proto: "Dozer", name: "ann", at: [9.5, 5.5, 0], blackboard: { FollowTarget: [19.5, 5.5, 3] } },
      { proto: "Player", name: "eye", at: [8.5, 8.5, 0] },
    ];
    const sim = tower([{ ...LADDER, seconds: 5 }], spawn, { yaml });
    sim.until(() => isCrossing(sim, "ann")).run("despawn eye");
    sim.until(() => sim.events("slept").length > 0);
    expect(isCrossing(sim, "ann")).toBe(true);
    expect(pointOf(sim.after(5), "ann")).toEqual([11.5, 5.5, 3]);
  });
});

describe("a player who holds a direction", () => {
  const player = (at) => [climber("pat", at, { proto: "Player" })];

  test("takes a link by heading along it, and not by walking past its end", () => {
    const sim = tower([LADDER], player([10.5, 2.5, 0]))
      .run("drive pat 0 1")
      .after(1.5);
    expect(types(sim, "pat")).toEqual([]);
    sim.run("goto pat 8.5 5.5 0").after(2).run("drive pat 1 0").after(2);
    expect(sim.events("crossedLink")).toHaveLength(1);
    expect(sim.entity("pat")).toMatchObject({ z: 3, x: expect.toSatisfy((x) => x > 13) });
    expect(pointOf(sim.run("drive pat -1 0").after(3), "pat")[2]).toBe(0);
  });

  test("takes an upright one by stepping onto it, once", () => {
    const lift = { from: [5.5, 5.5, 0], to: [5.5, 5.5, 3], seconds: 0.5 };
    const sim = tower([lift], player([3.5, 5.5, 0]))
      .run("drive pat 1 0")
      .after(3);
    expect(types(sim, "pat")).toEqual(["enteredLink", "crossedLink"]);
  });

  test("takes none that is closed to it", () => {
    const sim = tower([DROP], player([9.5, 2.5, 0]))
      .run("drive pat -1 0")
      .after(2);
    const other = tower([DROP], [{ proto: "Player", name: "pat", at: [3.5, 2.5, 3] }])
      .run("drive pat 1 0")
      .after(2);
    expect([...types(sim, "pat"), ...types(other, "pat")]).toEqual([]);
  });
});

describe("a body that its host moves", () => {
  function hosted() {
    const links = [{ id: "gap", from: [2.5, 0.5], to: [5.5, 0.5], seconds: 1 }];
    const sim = simulate("...~~.........", { world: { links } });
    sim.simulation.update({ owns: { movement: "host" }, entities: [{ id: "ann", proto: "Walker", x: 2.3, y: 0.5 }] });
    return sim.run("goto ann 8.5 0.5").until(() => isCrossing(sim, "ann"));
  }

  test("is carried across, wherever along the way the host has it meanwhile", () => {
    const sim = hosted();
    sim.until(() => !isCrossing(sim, "ann") || sim.simulation.update({ moves: [["ann", 2.3, 0.5]] }).length > 0);
    expect(sim.events("crossedLink")).toMatchObject([{ x: 5.5, y: 0.5 }]);
    expect(pointOf(sim.after(1), "ann")).toEqual([5.5, 0.5, 0]);
  });

  test("leaves the link when it is put somewhere else", () => {
    const sim = hosted().after(0.4);
    sim.simulation.update({ moves: [["ann", 12.5, 0.5]] });
    expect(sim.after(1).events("leftLink")).toMatchObject([{ link: "gap", x: 12.5, z: 0 }]);
    expect(pointOf(sim, "ann")).toEqual([12.5, 0.5, 0]);
  });
});
