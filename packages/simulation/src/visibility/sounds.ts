import type { Place, World } from "@populace/core";
import { Sounds, soundNames } from "@populace/perception";

export interface HeardSound extends Place {
  /** One bit of `Sound`, and its name. */
  readonly kind: number;
  readonly kindName: string;
  readonly radius: number;
  /** A public id, or 0. */
  readonly source: number;
}

/** Hears of each sound as it is made, which may be in the middle of a tick. Returns the function that stops it. */
export function listenForSounds(world: World, listener: (sound: HeardSound) => void): () => void {
  const { listeners } = world.use(Sounds);
  const hear = (sound: Omit<HeardSound, "kindName">): void =>
    listener({ ...sound, kindName: soundNames(sound.kind)[0] });
  listeners.add(hear);
  return () => void listeners.delete(hear);
}
