import { Bodies, Transforms, type World } from "@populace/core";
import { type Motion, MotionPacker, type Report } from "@populace/protocol";
import { Hosted, motionOf } from "@populace/simulation";

/** What is kept of each entity: its serial, x, y, facing, vx and vy. */
const FIELDS = 6;

/** Tells one connection of a host how the bodies have moved, all but its own mirrors. */
export class MotionFeed {
  private readonly told: Float64Array;

  constructor(
    private readonly world: World,
    private readonly isPacked: boolean,
  ) {
    this.told = new Float64Array(world.serial.length * FIELDS);
  }

  /** Those for which anything has changed since the last call. */
  advance(): Pick<Report, "moves" | "packedMoves"> {
    const { world, told } = this;
    const [hosted, bodies] = [world.use(Hosted), world.use(Bodies)];
    const { has: isPlaced, x, y, facing } = world.use(Transforms);
    const members = bodies.members();
    const packer = this.isPacked ? new MotionPacker(members.length) : undefined;
    const moves: Motion[] = [];
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      if (hosted.isMirror[entity] || !isPlaced[entity]) continue;
      const isMovedByHost = hosted.isMovedByHost(entity);
      const vx = isMovedByHost ? hosted.desiredX[entity] : bodies.vx[entity];
      const vy = isMovedByHost ? hosted.desiredY[entity] : bodies.vy[entity];
      const at = entity * FIELDS;
      const isInPlace = told[at + 1] === x[entity] && told[at + 2] === y[entity] && told[at + 3] === facing[entity];
      if (isInPlace && told[at] === world.serial[entity] && told[at + 4] === vx && told[at + 5] === vy) continue;
      told[at] = world.serial[entity];
      told[at + 1] = x[entity];
      told[at + 2] = y[entity];
      told[at + 3] = facing[entity];
      told[at + 4] = vx;
      told[at + 5] = vy;
      const id = hosted.hostId[entity];
      if (packer && typeof id === "number") packer.add(id, told, at + 1);
      else moves.push(motionOf(world, entity));
    }
    return packer ? { moves, packedMoves: packer.bytes() } : { moves };
  }
}
