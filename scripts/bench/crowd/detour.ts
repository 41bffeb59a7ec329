import { Crowd } from "recast-navigation";
import { TICK_RATE } from "../harness/generated-world.js";
import { buildNavMesh } from "../harness/nav-mesh.js";
import { demand } from "../harness/wrong-answer.js";
import { fieldFor, METRES_PER_SECOND, RADIUS_METRES, Trips } from "./trip.js";

/** DetourCrowd with its default avoidance. Only its `update` is timed, and the untimed start of a trip warms it up. */
export async function enter({ agents }: { agents: number }): Promise<Trips> {
  const { plan, starts } = fieldFor(agents);
  const mesh = await buildNavMesh(plan, RADIUS_METRES);
  demand(mesh !== undefined, "Recast could not build a mesh of the field");
  const crowd = new Crowd(mesh, { maxAgents: agents, maxAgentRadius: RADIUS_METRES });
  const members = starts.map(([x, z]) =>
    crowd.addAgent({ x, y: 0, z }, { radius: RADIUS_METRES, maxSpeed: METRES_PER_SECOND }),
  );
  return new Trips(plan, {
    positions: () => members.map((member) => member.position()).map(({ x, z }) => [x, z]),
    send: (agent, [x, z]) => demand(members[agent].requestMoveTarget({ x, y: 0, z }), "a goal is off the mesh"),
    step: () => crowd.update(1 / TICK_RATE),
  });
}
