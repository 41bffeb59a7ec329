// How a connection travels inside a Colyseus room. Each packet is one of the room's raw messages: a byte for its kind, a
// byte that numbers the connection, and a payload. A packet with a new number opens a connection, in place of the last.

/** The type of those messages. */
export const TUNNEL = "populace";
/** Directions to another room's world are this, and the world's name. */
export const ROOM_SCHEME = "room:";

export const PacketKind = {
  Binary: 0,
  Text: 1,
  /** The start of a frame that later packets complete. Only a client sends it. */
  Part: 2,
  /** The payload is the close code, a space and the reason, as text. */
  Close: 3,
} as const;

export interface Packet {
  readonly kind: number;
  readonly connection: number;
  readonly payload: Uint8Array;
}

export function writePacket(kind: number, connection: number, payload: Uint8Array | string): Uint8Array {
  const body = typeof payload === "string" ? new TextEncoder().encode(payload) : payload;
  const bytes = new Uint8Array(2 + body.length);
  bytes[0] = kind;
  bytes[1] = connection;
  bytes.set(body, 2);
  return bytes;
}

export function readPacket(bytes: Uint8Array): Packet {
  return { kind: bytes[0], connection: bytes[1], payload: bytes.subarray(2) };
}

export function readClose(payload: Uint8Array): { code: number; reason: string } {
  const [code, ...words] = new TextDecoder().decode(payload).split(" ");
  return { code: Number(code), reason: words.join(" ") };
}
