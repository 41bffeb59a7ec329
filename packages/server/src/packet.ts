import { type Encoding, encodeFrame, type Frame, type ServerMessage } from "@populace/protocol";

/** A message for any number of clients, which is encoded at most once for each encoding. */
export class Packet {
  private readonly frames: Partial<Record<Encoding, Frame>> = {};

  constructor(private readonly message: (encoding: Encoding) => ServerMessage) {}

  frame(encoding: Encoding): Frame {
    this.frames[encoding] ??= encodeFrame(this.message(encoding), encoding);
    return this.frames[encoding];
  }
}
