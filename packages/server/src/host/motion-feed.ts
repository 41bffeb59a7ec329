import { Bodies, Hosted, Overlaps, Transforms, type World } from "@populace/core";
import type { Report } from "@populace/protocol";
import { Lookups } from "@populace/simulation";

/** What is kept of each entity: its serial, x, y, facing, vx, vy and z. A packed record has no z. */
const FIELDS = 7;
const PACKED_FIELDS = 6;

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
  advance(): Pick<Report, "moves" | "packedMoves" | "packedHeights"> {
    const { world, sent } = this;
    const [hosted, bodies] = [world.use(Hosted), world.use(Bodies)];
    const { has: isPlaced, x, y, z, facing } = world.use(Transforms);
    const members = bodies.members();
    const packed = new Float64Array(this.isPacked ? members.length * PACKED_FIELDS : 0);
    const heights = this.isPacked && world.use(Overlaps).hasHeights ? new Float64Array(members.length) : undefined;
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
      if (
        isInPlace &&
        sent[at + 6] === z[entity] &&
        sent[at] === world.serial[entity] &&
        sent[at + 4] === vx &&
        sent[at + 5] === vy
      )
        continue;
      sent[at] = world.serial[entity];
      sent[at + 1] = x[entity];
      sent[at + 2] = y[entity];
      sent[at + 3] = facing[entity];
      sent[at + 4] = vx;
      sent[at + 5] = vy;
      sent[at + 6] = z[entity];
      const id = hosted.hostId[entity];
      if (this.isPacked && typeof id === "number") {
        if (heights) heights[end / PACKED_FIELDS] = z[entity];
        packed[end++] = id;
        for (let field = 1; field < PACKED_FIELDS; field++) packed[end++] = sent[at + field];
      } else moves.push(world.use(Lookups).motionOf(entity));
    }
    if (!this.isPacked) return { moves };
    const bytesOf = ({ buffer }: Float64Array, count: number): Uint8Array<ArrayBuffer> =>
      new Uint8Array(buffer as ArrayBuffer, 0, count * Float64Array.BYTES_PER_ELEMENT);
    const packedMoves = bytesOf(packed, end);
    return heights
      ? { moves, packedMoves, packedHeights: bytesOf(heights, end / PACKED_FIELDS) }
      : { moves, packedMoves };
  }
}

/** Reads the `packedMoves` of an update, and any `packedHeights`. The bytes are copied, since they may not be aligned. */
export function unpackPlaces(moves: Uint8Array, packedHeights: Uint8Array | undefined): (number | null)[][] {
  const numbers = new Float64Array(new Uint8Array(moves).buffer);
  const heights = packedHeights && new Float64Array(new Uint8Array(packedHeights).buffer);
  const places: (number | null)[][] = [];
  for (let at = 0; at < numbers.length; at += 3) {
    const place: (number | null)[] = [numbers[at], numbers[at + 1], numbers[at + 2]];
    if (heights) place.push(null, heights[at / 3]);
    places.push(place);
  }
  return places;
}
