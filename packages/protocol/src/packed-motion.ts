/** A host's moves as little-endian float64s, which cost far less to write and read than lists do. */
const FLOAT_BYTES = 8;
/** After its id: x, y, facing, vx and vy. */
const MOTION_FIELDS = 5;
/** Id, x and y. */
export const PACKED_PLACE_BYTES: number = 3 * FLOAT_BYTES;

/** Writes the `packedMoves` of one report. */
export class MotionPacker {
  private readonly view: DataView;
  private length = 0;

  constructor(most: number) {
    this.view = new DataView(new ArrayBuffer(most * (1 + MOTION_FIELDS) * FLOAT_BYTES));
  }

  /** Reads the motion's fields from `values`, starting at `first`. */
  add(id: number, values: Float64Array, first: number): void {
    const { view, length } = this;
    view.setFloat64(length, id, true);
    for (let i = 0; i < MOTION_FIELDS; i++) view.setFloat64(length + (1 + i) * FLOAT_BYTES, values[first + i], true);
    this.length += (1 + MOTION_FIELDS) * FLOAT_BYTES;
  }

  bytes(): Uint8Array {
    return new Uint8Array(this.view.buffer, 0, this.length);
  }
}

/** Reads the `packedMoves` of an update. */
export function unpackPlaces(bytes: Uint8Array): [id: number, x: number, y: number][] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const places: [number, number, number][] = [];
  for (let at = 0; at < bytes.length; at += PACKED_PLACE_BYTES)
    places.push([
      view.getFloat64(at, true),
      view.getFloat64(at + FLOAT_BYTES, true),
      view.getFloat64(at + 2 * FLOAT_BYTES, true),
    ]);
  return places;
}
