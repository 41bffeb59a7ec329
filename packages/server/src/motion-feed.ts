import { Bodies, Transforms, type World } from "@populace/core";
import type { Motion } from "@populace/protocol";
import { Hosted, motionOf } from "@populace/simulation";

/** Tells one connection of a host how the bodies have moved, all but its own mirrors. */
export class MotionFeed {
  /** By entity: what was last told, and the serial of whom it was told of. */
  private readonly told: (Motion | undefined)[];
  private readonly toldOf: Float64Array;

  constructor(private readonly world: World) {
    this.toldOf = new Float64Array(world.serial.length);
    this.told = Array.from(this.toldOf, () => undefined);
  }

  /** Those for which anything has changed since the last call. */
  advance(): Motion[] {
    const { world, told, toldOf } = this;
    const { isMirror } = world.use(Hosted);
    const isPlaced = world.use(Transforms).has;
    const bodies = world.use(Bodies).members();
    const changed: Motion[] = [];
    for (let i = 0; i < bodies.length; i++) {
      const entity = bodies[i];
      if (isMirror[entity] || !isPlaced[entity]) continue;
      const motion = motionOf(world, entity);
      if (toldOf[entity] === world.serial[entity] && isSame(motion, told[entity] as Motion)) continue;
      told[entity] = motion;
      toldOf[entity] = world.serial[entity];
      changed.push(motion);
    }
    return changed;
  }
}

function isSame(a: Motion, b: Motion): boolean {
  return a[1] === b[1] && a[2] === b[2] && a[3] === b[3] && a[4] === b[4] && a[5] === b[5] && a[0] === b[0];
}
