import { type Delta, type Encoding, encodeFrame, type Frame, type Roster } from "@populace/protocol";

/** A delta for any number of clients, which is encoded at most once for each encoding. */
export class Packet {
  private readonly frames: Partial<Record<Encoding, Frame>> = {};

  constructor(
    readonly delta: Delta,
    private readonly roster: Roster,
  ) {}

  /** A packet for a variant of its delta, which has the same movement. */
  amended(delta: Delta): Packet {
    return delta === this.delta ? this : new Packet(delta, this.roster);
  }

  frame(encoding: Encoding): Frame {
    this.frames[encoding] ??= encodeFrame(encoding === "binary" ? this.delta : this.readable(), encoding);
    return this.frames[encoding];
  }

  private readable(): Delta {
    return { ...this.delta, moves: undefined, heights: undefined, moved: this.roster.readable(this.delta) };
  }
}
