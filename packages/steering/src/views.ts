import {
  type DebugView,
  type Entity,
  gap,
  type Place,
  type Point3,
  placeAt,
  placeBetween,
  type Shape,
  SpatialIndex,
  type Tone,
  Transforms,
  through,
  type World,
} from "@populace/core";
import { drawCosts, POINT_FIELDS, POINT_PORTAL, POINT_SURFACE, POINT_Z, Surfaces } from "@populace/navigation";
import { DIRECTIONS, turnedX, turnedY } from "./kernel/context-map.js";
import { Field, RECORD_WORDS } from "./kernel/records.js";
import { Gait, Motion } from "./motion.js";
import { Passes } from "./passes.js";
import { Stage, Steering } from "./steering.js";

/** Each costs a search in every frame. */
const MAX_COSTED = 8;

/** A route over a mesh is drawn in pieces of about this length, so that it follows stairs and hills. */
const DRAPE_METRES = 1;

/** The same corners, and points between them where the floor is not level. */
function draped(surfaces: Surfaces, corners: readonly Place[]): Point3[] {
  return corners.flatMap((to, index) => {
    const from = corners[index - 1];
    const surface = from && surfaces.of(from);
    if (!surface || surface.level !== undefined) return to;
    const pieces = Math.ceil(gap(from, to) / DRAPE_METRES);
    const between = [from];
    for (let piece = 1; piece < pieces; piece++) {
      const { x, y } = placeBetween(from, to, piece / pieces);
      between.push(surface.beside(between[piece - 1], x, y));
    }
    between.push(to);
    return between.filter(({ z }, at) => at > 0 && (z !== between[at - 1].z || z !== between[at + 1]?.z));
  });
}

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
    const [transforms, surfaces] = [world.use(Transforms), world.use(Surfaces)];
    for (const entity of walkers(world, entities)) {
      const line = (tone: Tone, places: Place[]): Shape => ({
        kind: "line",
        tone,
        ...through(...(tone === "route" ? draped(surfaces, places) : places)),
        entity: world.serial[entity],
      });
      const points = path[entity]?.points ?? [];
      const here = transforms.placeOf(entity);
      const wayZ = points[waypoint[entity] * POINT_FIELDS + POINT_Z] ?? here.z;
      let leg = [here, placeAt(here.surface, wayX[entity], wayY[entity], wayZ)];
      for (let at = (waypoint[entity] + 1) * POINT_FIELDS; at < points.length; at += POINT_FIELDS) {
        const next = placeAt(points[at + POINT_SURFACE], points[at], points[at + 1], points[at + POINT_Z]);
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
