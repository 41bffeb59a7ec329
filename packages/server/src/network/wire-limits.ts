import { CommandError } from "@populace/core";

/** A timer that is set for longer fires at once. */
export const LONGEST_TIMER_SECONDS = Math.floor(2 ** 31 / 1000);

/** What one connection may cost. docs/protocol.md states each figure, and what happens past it. */
const WIRE_LIMITS = {
  messageBytes: 64 * 1024,
  hostMessageBytes: 32 << 20,
  /** Events and problems that a host has yet to acknowledge. */
  keptEvents: 100_000,
  /** A frame counts once, and once more for each KiB. */
  messagesPerSecond: 5000,
  messagesAtOnce: 10_000,
  /** The entities that a client's changes of view bring into view. */
  revealedPerSecond: 5000,
  revealedAtOnce: 20_000,
  /** Unread output, on top of twice the client's snapshot. */
  backlogBytes: 1 << 20,
  /** The time allowed for the first valid message, on a server with a token and on one without. */
  helloSeconds: 10,
  openHelloSeconds: 60,
  /** The time allowed to the game's `authenticate`, and the store of accounts, for one client. */
  loginSeconds: 30,
  pingSeconds: 5,
  /** A peer is dropped if it neither sends nor answers a ping for this long, or stays congested for this long. */
  silentSeconds: 45,
  /** The time allowed for answering the frames that were still queued when the connection ended. */
  lastFramesSeconds: 10,
};
export type WireLimits = Readonly<typeof WIRE_LIMITS>;

/** The defaults, with these in their place. Throws a `CommandError` for a limit that is unknown or out of range. */
export function limitsWith(overrides: Partial<WireLimits> = {}): WireLimits {
  const given = Object.entries(overrides).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(WIRE_LIMITS, name)) throw CommandError.unknown("limit", name, Object.keys(WIRE_LIMITS));
    const most = name.endsWith("Seconds") ? LONGEST_TIMER_SECONDS : Number.MAX_SAFE_INTEGER;
    if (!(value > 0 && value <= most))
      throw new CommandError(`limits.${name} must be above 0 and at most ${most}, not ${value}`);
  }
  return { ...WIRE_LIMITS, ...Object.fromEntries(given) };
}
