import { Keys, Npc } from "@populace/behavior";
import {
  type DebugView,
  type Entity,
  type Point3,
  type Shape,
  type Tone,
  through,
  Vitals,
  type World,
} from "@populace/core";
import { CoverFinder, coverRules, occupantOf } from "./cover.js";

const USUAL_RULES = coverRules.parse({});
/** By `Finding`. */
const TONES: readonly Tone[] = ["free", "danger", "blocked", "blocked", "costly"];

function* drawSearch(world: World, entity: Entity): Iterable<Shape> {
  const npc = world.use(Npc).focus(entity);
  const key = npc.blackboard.entity(Keys.Enemy) ? Keys.LastKnownPosition : Keys.Target;
  const from = npc.blackboard.point(key);
  if (!from) return;
  const weighed = TONES.map((): Point3[] => []);
  const threat = { surface: from.surface, x: from.x, y: from.y, z: from.z, entity: occupantOf(npc, key), radius: 0 };
  const spot = world
    .use(CoverFinder)
    .find(npc, threat, USUAL_RULES, ({ x, y, z }, finding) => weighed[finding].push({ x, y, z }));
  const here = npc.transforms.placeOf(entity);
  const id = world.serial[entity];
  for (const [finding, spots] of weighed.entries())
    if (spots.length > 0) yield { kind: "dots", tone: TONES[finding], ...through(...spots), entity: id };
  if (spot) yield { kind: "line", tone: "chosen", ...through(here, spot), entity: id };
  yield {
    kind: "label",
    tone: "info",
    ...through(spot ?? here),
    entity: id,
    text: spot ? "cover" : "no cover",
  };
}

export const coverView: DebugView = {
  name: "cover",
  group: "tactics",
  perEntity: true,
  summary: "The spots that each NPC would weigh as cover from its enemy, and the one that it would choose",
  *draw(world, _area, entities) {
    for (const entity of entities) if (world.use(Vitals).canAct(entity)) yield* drawSearch(world, entity);
  },
};
