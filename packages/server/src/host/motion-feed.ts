import { Bodies, Hosted, Transforms, type World } from "@populace/core";
import type { Report } from "@populace/protocol";
import { Lookups } from "@populace/simulation";

/** What is kept of each entity: its serial, x, y, facing, vx and vy. */
const FIELDS = 6;

/** Reports to one connection of a host how the bodies have moved, except those that mirror the host's own. */
export class MotionFeed {
  private readonly sent: Float64Array;

  constructor(
    private readonly world: World,
    private readonly isPacked: boolean,
  ) {
    this.sent = new Float64Array(world.serial.length * FIELDS);
  }

  /** The bodies whose motion has changed since the last call. */
  advance(): Pick<Report, "moves" | "packedMoves"> {
    const { world, sent } = this;
    const [hosted, bodies] = [world.use(Hosted), world.use(Bodies)];
    const { has: isPlaced, x, y, facing } = world.use(Transforms);
    const members = bodies.members();
    const packed = new Float64Array(this.isPacked ? members.length * FIELDS : 0);
    let end = 0;
    const moves: Report["moves"][number][] = [];
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      if (hosted.isMirror[entity] || !isPlaced[entity]) continue;
      const isMovedByHost = hosted.isMovedByHost(entity);
      const vx = isMovedByHost ? hosted.desiredX[entity] : bodies.vx[entity];
      const vy = isMovedByHost ? hosted.desiredY[entity] : bodies.vy[entity];
      const at = entity * FIELDS;
      const isInPlace = sent[at + 1] === x[entity] && sent[at + 2] === y[entity] && sent[at + 3] === facing[entity];
      if (isInPlace && sent[at] === world.serial[entity] && sent[at + 4] === vx && sent[at + 5] === vy) continue;
      sent[at] = world.serial[entity];
      sent[at + 1] = x[entity];
      sent[at + 2] = y[entity];
      sent[at + 3] = facing[entity];
      sent[at + 4] = vx;
      sent[at + 5] = vy;
      const id = hosted.hostId[entity];
      if (this.isPacked && typeof id === "number") {
        packed[end++] = id;
        for (let field = 1; field < FIELDS; field++) packed[end++] = sent[at + field];
      } else moves.push(world.use(Lookups).motionOf(entity));
    }
    return this.isPacked
      ? { moves, packedMoves: new Uint8Array(packed.buffer, 0, end * packed.BYTES_PER_ELEMENT) }
      : { moves };
  }
}

/** Reads the `packedMoves` of an update. The bytes are copied, since they may not be aligned. */
export function unpackPlaces(bytes: Uint8Array): [id: number, x: number, y: number][] {
  const numbers = new Float64Array(new Uint8Array(bytes).buffer);
  const places: [number, number, number][] = [];
  for (let at = 0; at < numbers.length; at += 3) places.push([numbers[at], numbers[at + 1], numbers[at + 2]]);
  return places;
}
