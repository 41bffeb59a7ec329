import { type DebugView, type Entity, type Shape, type Tone, Transforms, type World } from "@populace/core";
import { drawCosts, POINT_FIELDS, POINT_PORTAL } from "@populace/navigation";
import { DIRECTIONS } from "./context-map.js";
import { Crowd } from "./crowd.js";
import { Routing } from "./routing.js";
import { Stage, Steering } from "./steering.js";

/** Each costs a search in every frame. */
const MOST_COSTED = 8;

function walkers(world: World, entities: readonly Entity[]): Entity[] {
  const { stage } = world.use(Steering);
  return entities.filter((entity) => stage[entity] === Stage.Walking);
}

const routes: DebugView = {
  name: "routes",
  group: "pathfinding",
  summary: "What is left of each path being walked",
  *draw(world, _area, entities) {
    const { path, waypoint, wayX, wayY } = world.use(Steering);
    const { x, y } = world.use(Transforms);
    for (const entity of walkers(world, entities)) {
      const line = (tone: Tone, points: number[]): Shape => ({
        kind: "line",
        tone,
        points,
        entity: world.serial[entity],
      });
      const points = path[entity]?.points ?? [];
      let leg = [x[entity], y[entity], wayX[entity], wayY[entity]];
      for (let at = (waypoint[entity] + 1) * POINT_FIELDS; at < points.length; at += POINT_FIELDS) {
        if (points[at + POINT_PORTAL]) {
          yield line("route", leg);
          yield line("link", [...leg.slice(-2), points[at], points[at + 1]]);
          leg = [];
        }
        leg.push(points[at], points[at + 1]);
      }
      yield line("route", leg);
    }
  },
};

const costs: DebugView = {
  name: "costs",
  group: "pathfinding",
  summary: `The nodes that a walker's search reaches, shaded by cost (the first ${MOST_COSTED} walkers)`,
  *draw(world, _area, entities) {
    for (const entity of walkers(world, entities).slice(0, MOST_COSTED)) {
      yield* drawCosts(world, world.use(Routing).queryOf(entity), world.serial[entity]);
    }
  },
};

const steering: DebugView = {
  name: "steering",
  group: "pathfinding",
  summary: "Interest and danger in each of the 12 directions, and the one chosen",
  *draw(world, _area, entities) {
    const crowd = world.use(Crowd);
    const { x, y } = world.use(Transforms);
    const { interest, danger, directionX, directionY } = crowd.map;
    for (const entity of entities) {
      const chosen = crowd.explain(entity);
      if (chosen < 0) continue;
      const spoke = (tone: Tone, slot: number, reach: number): Shape => ({
        kind: "line",
        tone,
        points: [x[entity], y[entity], x[entity] + directionX[slot] * reach, y[entity] + directionY[slot] * reach],
        entity: world.serial[entity],
        value: Math.min(1, reach),
      });
      for (let slot = 0; slot < DIRECTIONS; slot++) {
        yield spoke("interest", slot, Math.max(0, interest[slot]));
        if (danger[slot] > 0) yield spoke("danger", slot, danger[slot]);
      }
      yield spoke("chosen", chosen, 1.5);
    }
  },
};

export const steeringViews: readonly DebugView[] = [routes, costs, steering];
