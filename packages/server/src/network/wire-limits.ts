/** What one connection may cost. docs/protocol.md states each figure, and what happens past it. */
export interface WireLimits {
  messageBytes: number;
  hostMessageBytes: number;
  /** Events and problems that a host has yet to acknowledge. */
  keptEvents: number;
  /** A frame counts once, and once more for each KiB. */
  messagesPerSecond: number;
  messagesAtOnce: number;
  /** Of the entities that a client's changes of view bring in. */
  revealedPerSecond: number;
  revealedAtOnce: number;
  /** Unread output, on top of twice the client's snapshot. */
  backlogBytes: number;
  /** For the first valid message, on a server with a token and on one without. */
  helloSeconds: number;
  openHelloSeconds: number;
  pingSeconds: number;
  /** A peer that neither speaks nor answers a ping for this long is dropped, as is one that stays behind. */
  silentSeconds: number;
  /** For answering the frames that were still waiting when the connection ended. */
  lastFramesSeconds: number;
}

export const WIRE_LIMITS: Readonly<WireLimits> = {
  messageBytes: 64 * 1024,
  hostMessageBytes: 32 << 20,
  keptEvents: 100_000,
  messagesPerSecond: 5000,
  messagesAtOnce: 10_000,
  revealedPerSecond: 5000,
  revealedAtOnce: 20_000,
  backlogBytes: 1 << 20,
  helloSeconds: 10,
  openHelloSeconds: 60,
  pingSeconds: 5,
  silentSeconds: 45,
  lastFramesSeconds: 10,
};
