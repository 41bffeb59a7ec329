import { atan2, cos, type DebugView, sin, TAU, Transforms, through } from "@populace/core";
import { Enemies } from "./enemies.js";
import { Senses } from "./senses.js";
import { Signal } from "./signals.js";
import { Sound, soundNames } from "./sound-kinds.js";
import { Sounds } from "./sounds.js";

/** A cone is drawn no longer than this, or it would fill the screen. */
const CONE_METRES = 6;
const ARC_STEPS = 16;

function arc(x: number, y: number, radius: number, from: number, span: number): number[] {
  const angles = Array.from({ length: ARC_STEPS + 1 }, (_, step) => from + (span * step) / ARC_STEPS);
  return angles.flatMap((angle) => [x + radius * cos(angle), y + radius * sin(angle)]);
}

const cones: DebugView = {
  name: "cones",
  group: "senses",
  perEntity: true,
  summary: "Each NPC's view cone, and a line to its enemy's last known position",
  *draw(world, _area, entities) {
    const transforms = world.use(Transforms);
    const { x, y, facing } = transforms;
    const senses = world.use(Senses);
    for (const entity of entities.filter((each) => senses.has[each] && world.use(Enemies).stands(each))) {
      const edge = senses.coneCosine[entity];
      const half = atan2(Math.sqrt(1 - edge * edge), edge);
      const rim = arc(
        x[entity],
        y[entity],
        Math.min(CONE_METRES, senses.viewRange[entity]),
        facing[entity] - half,
        2 * half,
      );
      const id = world.serial[entity];
      yield { kind: "polygon", tone: "interest", points: [x[entity], y[entity], ...rim], entity: id };
      const known = senses.enemyOf(entity) ? world.use(Enemies).lastKnown(entity) : undefined;
      const tone = senses.signals[entity] & Signal.SeeEnemy ? "danger" : "route";
      if (known) yield { kind: "line", tone, ...through(transforms.placeOf(entity), known), entity: id };
    }
  },
};

const sounds: DebugView = {
  name: "sounds",
  group: "senses",
  summary: "Each sound and scent, and how far it carries",
  *draw(world, [left, top, width, height]) {
    for (const { kind, x, y, z, radius } of world.use(Sounds).all()) {
      if (x + radius < left || y + radius < top || x - radius > left + width || y - radius > top + height) continue;
      const tone = kind === Sound.Danger ? "danger" : "link";
      yield { kind: "polygon", tone, points: arc(x, y, radius, 0, TAU), heights: [z] };
      yield { kind: "label", tone, points: [x, y], heights: [z], text: soundNames(kind)[0] };
    }
  },
};

export const senseViews: readonly DebugView[] = [cones, sounds];
