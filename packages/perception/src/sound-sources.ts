import { defineComponent } from "@populace/content";
import {
  Bodies,
  type Command,
  CommandError,
  Component,
  type Entity,
  length,
  Observers,
  SpatialIndex,
  Transforms,
  type World,
} from "@populace/core";
import { Surfaces } from "@populace/navigation";
import { z } from "zod";
import { SENSE_SECONDS } from "./senses.js";
import { SOUND_KINDS, Sound } from "./sound-kinds.js";
import { LOUDEST_METRES, Sounds } from "./sounds.js";

const LOUDEST_STEPS_METRES = 16;
/** Slower than this, a body is only being nudged. */
const SILENT_SPEED = 0.5;
const RENEWAL_SECONDS = 1;

/** Things that give off a sound or a scent for as long as they lie about. */
export class Emitters extends Component {
  readonly savedAs = "emitters";
  readonly kind: Uint8Array = this.bytes("kind");
  readonly radius: Float64Array = this.floats("radius");
}

/** Renews what emitters give off, and makes the sound of each moving player: a second's travel in radius. */
export function emitSounds(world: World): void {
  const sounds = world.use(Sounds);
  const emitters = world.use(Emitters);
  const transforms = world.use(Transforms);
  const { vx, vy } = world.use(Bodies);
  sounds.fade();
  for (const entity of emitters.members()) {
    if (!transforms.has[entity] || !world.isDue(entity, world.ticks(RENEWAL_SECONDS))) continue;
    sounds.make(emitters.kind[entity], transforms.placeOf(entity), emitters.radius[entity], RENEWAL_SECONDS, entity);
  }
  for (const player of world.use(Observers).members()) {
    const speed = length(vx[player], vy[player]);
    if (speed < SILENT_SPEED || !world.isDue(player, world.ticks(SENSE_SECONDS))) continue;
    sounds.make(Sound.Player, transforms.placeOf(player), Math.min(speed, LOUDEST_STEPS_METRES), SENSE_SECONDS, player);
  }
}

function fit(
  world: World,
  entity: Entity,
  { kind, radius }: { kind: (typeof SOUND_KINDS)[number]; radius: number },
): void {
  const emitters = world.use(Emitters);
  emitters.add(entity);
  emitters.kind[entity] = Sound[kind];
  emitters.radius[entity] = radius;
}

export const emitterComponent = defineComponent({
  name: "Emits",
  summary: "Gives off a sound or a scent for as long as it is on the map.",
  fields: { kind: z.enum(SOUND_KINDS), radius: z.number().min(0).max(LOUDEST_METRES).default(12) },
  add: fit,
  update: fit,
});

export const soundCommand: Command = {
  name: "sound",
  parameters: "KIND X Y RADIUS [SECONDS]",
  summary: `Makes a sound or a scent: ${SOUND_KINDS.join(", ")}`,
  changesWorld: true,
  run(args, { world }) {
    const kind = SOUND_KINDS.find((name) => name.toLowerCase() === args.words[0].toLowerCase());
    if (!kind) throw CommandError.unknown("kind of sound", args.words[0], SOUND_KINDS);
    const [x, y, radius, seconds] = [
      args.number(1),
      args.number(2),
      args.number(3),
      args.words.length > 4 ? args.number(4) : 0.3,
    ];
    if (!(radius >= 0 && radius <= LOUDEST_METRES))
      throw new CommandError(`RADIUS must be from 0 to ${LOUDEST_METRES}, not ${radius}`);
    // It wakes those that the index says are near, and between ticks that is out of date.
    world.use(SpatialIndex).rebuild();
    world.use(Sounds).make(Sound[kind], world.use(Surfaces).locate(x, y), radius, seconds);
    return { text: `${kind} at (${x}, ${y}), for ${radius} m`, data: { kind, x, y, radius } };
  },
};
