import { runScenario } from "@populace/simulation";
import { expect, test } from "vitest";
import { overGround } from "./ground.fixture.js";

test("`spawn` is completed with entities, and with no kind of ground", () => {
  const { PROTO } = overGround("...").run("help").reply.data.completions;
  expect(["Walker", "Mud", "Water", "Lava"].filter((id) => PROTO.includes(id))).toEqual(["Walker"]);
});

test("the map of a failed test shows the ground", () => {
  const { simulation } = overGround("A.m=^", {
    cast: { A: "Walker" },
    world: { expect: [{ within: 0.1, entity: "A", health: 1 }] },
  });
  expect(runScenario(simulation, simulation.origin.definition).failures[0].map.rows[0]).toMatch(/^@\.,≈≡ /);
});
