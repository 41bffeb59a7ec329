import { describe, expect, test } from "vitest";
import { entity } from "../authoring.fixture.js";
import { dice, room, simulate } from "../simulate.fixture.js";

const refusal = (sim, line) => {
  const { ok, text } = sim.simulation.execute(line);
  return ok ? "it was done" : text;
};

describe("a held direction", () => {
  test.each([
    ["1 0", 4.5],
    ["1e308 0", 4.5],
    ["0.5 0", 2.25],
    ["1e-320 0", 0],
  ])("%s goes at %d m/s, until it is let go", (direction, speed) => {
    const sim = simulate(`P${".".repeat(20)}`, { cast: { P: "Player" } });
    const from = sim.run(`drive P ${direction}`).after(1).entity("P").x;
    expect(sim.after(1).entity("P").x - from).toBeCloseTo(speed, 2);
    const stopped = sim.run("drive P 0 0").after(0.5).entity("P").x;
    expect(sim.after(1).entity("P")).toMatchObject({ x: stopped, y: 0.5 });
  });

  test("is no faster on the diagonal", () => {
    const sim = simulate(room(20, 20)).run("spawn Player 2 2 P").run("drive P 1 1").after(1);
    const { x, y } = sim.entity("P");
    expect(sim.after(1).distance("P", [x, y])).toBeCloseTo(4.5, 2);
  });

  test("opens a door and climbs a table, but stops at a locked door", () => {
    const sim = simulate("#########/P.+.t..L./#########", { cast: { P: "Player" } });
    expect(sim.run("drive P 1 0").after(8).entity("P").x).toBeCloseTo(7 - 0.35, 1);
  });

  test("never takes a body into a wall or the void, in a crowd", () => {
    const rows = ["..#..~..", ".P#..~..", "........", "##...w.."];
    const spawn = [{ proto: "Wanderer", count: 3, in: [0, 0, 8, 4] }];
    const sim = simulate(rows.join("/"), { cast: { P: "Player" }, world: { spawn } });
    const { next } = dice(1);
    const visited = new Set();
    for (let turn = 0; turn < 200; turn++) {
      sim.run(`drive P ${4 * next() - 2} ${4 * next() - 2}`).after(next(), () => {
        const { x, y } = sim.entity("P");
        visited.add(`${Math.floor(x)} ${Math.floor(y)}`);
        expect(rows[Math.floor(y)][Math.floor(x)]).toMatch(/[.P]/);
      });
    }
    expect(visited.size).toBeGreaterThan(10);
  });

  test("and a `goto` each take the other's place", () => {
    const sim = simulate("P....G....", { cast: { P: "Player" } });
    expect(sim.run("drive P 1 0").run("goto P @G").after(4).distance("P", "G")).toBeLessThan(0.5);
    sim.run("goto P 9.5 0.5").run("drive P -1 0").after(3);
    expect([sim.outcomes("P"), sim.entity("P").x < 0.5]).toEqual([["arrived", "cancelled"], true]);
  });
});

describe("an attack", () => {
  test("keeps to the weapon's rate, however often it is ordered", () => {
    const shots = (eachTick) =>
      simulate("P....D", { cast: { P: "Player", D: "Dummy" } })
        .run("attack P D")
        .after(2.9, eachTick)
        .events("shot", "P").length;
    expect(shots()).toBe(6);
    expect(shots((sim) => sim.run("halt P").run("attack P D").run("attack P D"))).toBe(6);
  });

  test.each([
    ["range", `P${".".repeat(11)}D`, "Player"],
    ["sight", "P.#.D", "Player"],
    ["reach", "P..D", "Xeno"],
    ["a way for the blow", "PwD", "Reacher"],
  ])("does nothing without %s", (_, picture, proto) => {
    const yaml = entity("Reacher", "Walker", "MeleeWeapon, range: 3");
    const sim = simulate(picture, { yaml, cast: { P: proto, D: "Dummy" } }).run("attack P D");
    expect(sim.reply.data.inRange).toBe(false);
    expect(sim.after(3).events("damaged")).toEqual([]);
  });

  test("begins when the target comes in reach, and ends with its death", () => {
    const sim = simulate("X....D", { cast: { X: "Xeno", D: "Dummy" } });
    sim.run("attack X D").run("drive X 1 0").after(7);
    expect(sim.events("damaged", "D").map(({ amount }) => amount)).toEqual([20, 20, 20, 20, 20]);
    expect(sim.inspect("X").control.attacks).toBe(null);
    expect(refusal(sim, "attack X D")).toBe("D has no health to lose");
  });

  test("spends rounds, and is refused to the unarmed", () => {
    const yaml = entity("Sniper", "Walker", "Gun, ammunition: 2");
    const sim = simulate("S..D", { yaml, cast: { S: "Sniper", D: "Dummy" } });
    expect(sim.run("attack S D").after(3).entity("D").health).toBe(80);
    expect(refusal(sim, "attack S D")).toContain("no loaded gun");
  });
});

describe("an NPC that is taken over", () => {
  const walking = () => {
    const sim = simulate(room(30, 30)).run("spawn Wanderer 15 15 bob").run("join Player ann").run("join Player cy");
    return sim.until(() => sim.entity("bob").task === "MoveToOperator").after(0.2);
  };

  test("stops thinking that tick, and starts on a fresh plan when it is let go", () => {
    const sim = walking();
    sim.log.length = 0;
    expect(sim.run("possess ann bob").entity("bob").task).toBe(null);
    expect(sim.after(1 / 30).inspect("bob")).toMatchObject({ goal: null, htn: { plan: null } });
    const { x, y } = sim.after(0.5).entity("bob");
    expect(sim.after(3).distance("bob", [x, y])).toBe(0);
    expect(sim.events("plan", "bob")).toEqual([]);
    sim.run("drive bob 1 0").run("release ann").after(0.5);
    expect(sim.events("plan", "bob")).toHaveLength(1);
    expect(sim.events("released", "bob")).toHaveLength(1);
    expect(sim.inspect("bob").control).toBeUndefined();
  });

  test("cannot be taken by another, and no one can take a player", () => {
    const sim = walking().run("possess ann bob");
    expect(refusal(sim, "possess cy bob")).toBe("bob is already taken over");
    expect(refusal(sim, "possess cy ann")).toContain("a player's body");
    expect(refusal(sim, "release cy")).toBe("cy has taken over no one");
  });

  test.each(["despawn ann", "damage bob 100", "despawn bob"])("is let go by `%s`", (line) => {
    const sim = walking().run("possess ann bob").run(line).after(0.1);
    expect(sim.events("released", "bob")).toHaveLength(1);
    expect(sim.simulation.stats().detail.observers).toBe(line === "despawn ann" ? 1 : 2);
  });

  test("wakes if it slept, and sleeps again afterwards", () => {
    const yaml = entity("Drowsy", "Wanderer", "Sleeper, slowBeyond: 1, sleepBeyond: 2");
    const sim = simulate("P.....D.....", { yaml, cast: { P: "Player", D: "Drowsy" } }).after(1);
    expect(sim.run("possess P D").run("drive D 1 0").after(4).inspect("D").detail).toBe("full");
    expect(sim.entity("D").x).toBeGreaterThan(11);
    expect(sim.run("set D IdleRange 1").run("release D").after(4).inspect("D").detail).toBe("asleep");
  });
});

describe("a player that joins", () => {
  test.each(["Xeno", "Turret"])("is attacked by a %s", (proto) => {
    const sim = simulate("N.....", { cast: { N: proto } }).run("join Player ann");
    expect(sim.after(5).entity("ann").health).toBeLessThan(100);
  });

  test("is put in the main part of the map, away from enemies", () => {
    const hall = ".".repeat(30);
    for (let others = 0; others < 8; others++) {
      const sim = simulate(`X${hall}L../.${hall}#..`, { cast: { X: "Xeno" } });
      for (let n = 0; n < others; n++) sim.run("join Player");
      expect(sim.run("join Player").reply.data.x).toSatisfy((x) => x > 10 && x < 31);
    }
  });

  test("is put on the safest marked place, if there are any", () => {
    const sim = simulate("XA....B.......", { cast: { X: "Xeno", A: "PlayerStart", B: "PlayerStart" } });
    expect(sim.run("join Player").reply.data).toMatchObject({ x: 6.5, y: 0.5 });
    expect(sim.run("tile @B #").run("join Player").reply.data).toMatchObject({ x: 1.5 });
  });

  test("is refused, with the world as it was, when it cannot be placed or named", () => {
    const yaml = entity("Boss", "Dummy", "Respawn, after: 9");
    const sim = simulate("B.D", { yaml, cast: { B: "Boss", D: "Dummy" } })
      .run("damage B 100")
      .run("despawn B");
    const hash = sim.simulation.hash();
    expect(refusal(sim, "join Player D")).toContain("already called");
    expect(refusal(sim, "join Player B")).toContain("already called");
    expect(refusal(sim, "join Player 12")).toContain("reads as an id");
    expect(refusal(sim, `join Player ${"n".repeat(33)}`)).toContain("at most 32");
    expect(refusal(sim, "join Table")).toContain("has no Body");
    expect(sim.simulation.hash()).toBe(hash);
    expect(refusal(simulate("##"), "join Player")).toContain("no free floor");
  });

  test("has a name and speech that cannot command a terminal", () => {
    const sim = simulate("...").run('join Player "a\x1b[2J\u202eb"').run('say 1 "one\ntwo\x9b" three');
    expect(sim.events("said")).toMatchObject([{ name: "a\ufffd[2J\ufffdb", text: "one\ufffdtwo\ufffd three" }]);
    expect(refusal(sim, `say 1 ${"x".repeat(201)}`)).toContain("at most 200");
  });
});
