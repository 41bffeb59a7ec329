import type { Frame, Part } from "./frames.js";

/** Puts split frames together again. */
export class PartJoiner {
  private pieces: Frame[] = [];

  /** Returns the whole frame once its last part has come. */
  add({ data, last }: Part): Frame | undefined {
    this.pieces.push(data);
    if (!last) return undefined;
    const pieces = this.pieces;
    this.pieces = [];
    if (typeof data === "string") return pieces.join("");
    const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
    let offset = 0;
    for (const piece of pieces as Uint8Array[]) {
      whole.set(piece, offset);
      offset += piece.length;
    }
    return whole;
  }
}
