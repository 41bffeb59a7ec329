import {
  type DebugView,
  type Entity,
  type Point3,
  type Shape,
  SpatialIndex,
  type Tone,
  Transforms,
  through,
  type World,
} from "@populace/core";
import { drawCosts, POINT_FIELDS, POINT_PORTAL, POINT_Z } from "@populace/navigation";
import { DIRECTIONS, turnedX, turnedY } from "./kernel/context-map.js";
import { Field, RECORD_WORDS } from "./kernel/records.js";
import { Gait, Motion } from "./motion.js";
import { Passes } from "./passes.js";
import { Stage, Steering } from "./steering.js";

/** Each costs a search in every frame. */
const MAX_COSTED = 8;

function walkers(world: World, entities: readonly Entity[]): Entity[] {
  const { stage } = world.use(Steering);
  return entities.filter((entity) => stage[entity] === Stage.Walking);
}

const routes: DebugView = {
  name: "routes",
  group: "pathfinding",
  perEntity: true,
  summary: "What is left of each path being walked",
  *draw(world, _area, entities) {
    const { path, waypoint, wayX, wayY } = world.use(Steering);
    const transforms = world.use(Transforms);
    for (const entity of walkers(world, entities)) {
      const line = (tone: Tone, places: Point3[]): Shape => ({
        kind: "line",
        tone,
        ...through(...places),
        entity: world.serial[entity],
      });
      const points = path[entity]?.points ?? [];
      const here = transforms.placeOf(entity);
      const wayZ = points[waypoint[entity] * POINT_FIELDS + POINT_Z] ?? here.z;
      let leg: Point3[] = [here, { x: wayX[entity], y: wayY[entity], z: wayZ }];
      for (let at = (waypoint[entity] + 1) * POINT_FIELDS; at < points.length; at += POINT_FIELDS) {
        const next = { x: points[at], y: points[at + 1], z: points[at + POINT_Z] };
        if (points[at + POINT_PORTAL]) {
          yield line("route", leg);
          yield line("link", [...leg.slice(-1), next]);
          leg = [];
        }
        leg.push(next);
      }
      yield line("route", leg);
    }
  },
};

const costs: DebugView = {
  name: "costs",
  group: "pathfinding",
  perEntity: true,
  summary: `The nodes that a walker's search reaches, shaded by cost (the first ${MAX_COSTED} walkers)`,
  *draw(world, _area, entities) {
    for (const entity of walkers(world, entities).slice(0, MAX_COSTED)) {
      yield* drawCosts(world, world.use(Steering).queryOf(entity), world.serial[entity]);
    }
  },
};

const steering: DebugView = {
  name: "steering",
  group: "pathfinding",
  perEntity: true,
  summary: "Interest and danger in each of the 12 directions, and the one chosen",
  *draw(world, _area, entities) {
    const { tables, kernel } = world.use(Passes);
    const { floats } = tables;
    const { gait, turn: chosen } = world.use(Motion);
    const index = world.use(SpatialIndex);
    const { x, y } = world.use(Transforms);
    // The records still hold what the last step saw.
    for (const entity of entities) {
      const slot = index.slotOf[entity];
      const own = slot * RECORD_WORDS;
      if (gait[entity] === Gait.Standing || index.entity[slot] !== entity || floats[own + Field.DesiredSpeed] === 0)
        continue;
      const spoke = (tone: Tone, turn: number, reach: number): Shape => {
        const toX = x[entity] + turnedX(floats, own, turn) * reach;
        const toY = y[entity] + turnedY(floats, own, turn) * reach;
        return {
          kind: "line",
          tone,
          points: [x[entity], y[entity], toX, toY],
          entity: world.serial[entity],
          value: Math.min(1, reach),
        };
      };
      const map = kernel.steerer.mapOf(slot);
      const [interests, dangers] = [[...map.interests], [...map.dangers]];
      for (let turn = 0; turn < DIRECTIONS; turn++) {
        const danger = dangers[turn];
        yield spoke("interest", turn, Math.max(0, interests[turn]));
        if (danger > 0) yield spoke("danger", turn, danger);
      }
      yield spoke("chosen", chosen[entity], 1.5);
    }
  },
};

export const steeringViews: readonly DebugView[] = [routes, costs, steering];
