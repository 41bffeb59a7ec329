import { columnComponent, defineCommand, field } from "@populace/content";
import {
  Bodies,
  CommandError,
  Component,
  Crossings,
  length,
  Observers,
  Overlaps,
  pointText,
  SpatialIndex,
  Transforms,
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

  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly crossings = this.reads(Crossings);
  private readonly observers = this.reads(Observers);
  private readonly sounds = this.writes(Sounds);

  /** Renews what emitters give off, and makes the footsteps of each moving player, which carry as far as it goes in a second. */
  emit(): void {
    const { world, sounds, transforms } = this;
    sounds.fade();
    for (const entity of this.members()) {
      if (!transforms.has[entity] || !world.isDue(entity, world.ticks(RENEWAL_SECONDS))) continue;
      sounds.make(this.kind[entity], transforms.placeOf(entity), this.radius[entity], RENEWAL_SECONDS, entity);
    }
    for (const player of this.observers.members()) {
      const speed = length(this.bodies.vx[player], this.bodies.vy[player]);
      if (speed < SILENT_SPEED || this.crossings.has[player] || !world.isDue(player, world.ticks(SENSE_SECONDS)))
        continue;
      sounds.make(
        Sound.Player,
        transforms.placeOf(player),
        Math.min(speed, LOUDEST_STEPS_METRES),
        SENSE_SECONDS,
        player,
      );
    }
  }
}

export const emitterComponent = columnComponent(Emitters, {
  name: "Emits",
  summary: "Gives off a sound or a scent for as long as it is on the map.",
  fields: { kind: z.enum(SOUND_KINDS), radius: z.number().min(0).max(LOUDEST_METRES).default(12) },
  toColumns: ({ kind, radius }) => ({ kind: Sound[kind], radius }),
});

export const soundCommand = defineCommand({
  name: "sound",
  summary: `Makes a sound or a scent: ${SOUND_KINDS.join(", ")}. With Z, give SECONDS too`,
  fields: {
    kind: field.text(),
    x: field.number(),
    y: field.number(),
    z: field.height(),
    radius: field.number(),
    seconds: field.number({ optional: true }),
  },
  run({ kind: word, x, y, z, radius, seconds = 0.3 }, { world }) {
    const kind = SOUND_KINDS.find((name) => name.toLowerCase() === word.toLowerCase());
    if (!kind) throw CommandError.unknown("kind of sound", word, SOUND_KINDS);
    if (!(radius >= 0 && radius <= LOUDEST_METRES))
      throw new CommandError(`RADIUS must be from 0 to ${LOUDEST_METRES}, not ${radius}`);
    // It wakes those that the index says are near, and between ticks that is out of date.
    world.use(SpatialIndex).rebuild();
    const at = world.use(Surfaces).locate(x, y, z);
    world.use(Sounds).make(Sound[kind], at, radius, seconds);
    return {
      text: `${kind} at ${pointText(x, y, z)}, for ${radius} m`,
      data: { kind, x, y, ...world.use(Overlaps).heightField(at.z), radius },
    };
  },
});
