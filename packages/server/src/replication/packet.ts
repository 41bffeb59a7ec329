import { type Delta, type Encoding, encodeFrame, type Frame, type Roster } from "@populace/protocol";

/** A delta for any number of clients, which is encoded at most once for each encoding. */
export class Packet {
  private binary: Frame | undefined;
  private json: Frame | undefined;

  constructor(
    readonly delta: Delta,
    private readonly roster: Roster,
  ) {}

  frame(encoding: Encoding): Frame {
    const { delta } = this;
    if (encoding === "binary") {
      this.binary ??= encodeFrame(delta, encoding);
      return this.binary;
    }
    this.json ??= encodeFrame(
      { ...delta, moves: undefined, moved: delta.moves && this.roster.readable(delta.moves) },
      encoding,
    );
    return this.json;
  }
}
