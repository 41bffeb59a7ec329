import { CloseCode } from "@populace/protocol/client";
import type { OpenSocket, SocketLike } from "./socket.js";
import { type Packet, PacketKind, ROOM_SCHEME, readClose, readPacket, TUNNEL, writePacket } from "./tunnel.js";

/** As much of a room of `@colyseus/sdk` as the client uses. */
export interface RoomLike {
  readonly connection: { readonly isOpen: boolean };
  readonly reconnection: { enabled: boolean; readonly isReconnecting: boolean };
  sendBytes(type: string, bytes: Uint8Array): void;
  /** The SDK's types allow only the messages that the game's own room declares, so any parameters will do. */
  onMessage(...parameters: never[]): unknown;
  onDrop(callback: () => void): unknown;
  onLeave(callback: (code: number, reason?: string) => void): unknown;
  leave(): unknown;
}

/** Colyseus's codes: for a client that left or was sent away on purpose, and for one that `onAuth` turned down. */
const CONSENTED = 4000;
const AUTH_FAILED = 525;
const ABNORMAL_CLOSE = 1006;
/** By default Colyseus drops a client that sends a message of over 4 KiB. */
const LONGEST_PAYLOAD_BYTES = 4000;

/** Each room's latest socket. A room's listeners are added once, and call that one. */
const sockets = new WeakMap<RoomLike, RoomSocket>();

class RoomSocket implements SocketLike {
  readyState = 1;
  onopen: SocketLike["onopen"] = null;
  onmessage: SocketLike["onmessage"] = null;
  onclose: SocketLike["onclose"] = null;
  onerror: SocketLike["onerror"] = null;

  private readonly number: number;

  /** A room that it owns is left when it closes, and the next socket joins anew. */
  constructor(
    private readonly room: RoomLike,
    private readonly ownsRoom: boolean,
  ) {
    const last = sockets.get(room);
    this.number = last ? (last.number + 1) % 256 : 0;
    sockets.set(room, this);
    last?.end(CloseCode.Refused, "another client has taken over the room");
    if (last) return;
    const onPacket = (bytes: Uint8Array): void => sockets.get(room)?.receive(readPacket(bytes));
    room.onMessage(TUNNEL as never, onPacket as never);
    room.onDrop(() => sockets.get(room)?.end(ABNORMAL_CLOSE, "the connection to the room was lost"));
    room.onLeave((code, reason) => {
      const isFinal = !ownsRoom || code === CONSENTED;
      sockets.get(room)?.end(isFinal ? CloseCode.Refused : ABNORMAL_CLOSE, reason || `the room was left, with ${code}`);
    });
  }

  send(frame: string | Uint8Array): void {
    let rest = typeof frame === "string" ? new TextEncoder().encode(frame) : frame;
    for (; rest.length > LONGEST_PAYLOAD_BYTES; rest = rest.subarray(LONGEST_PAYLOAD_BYTES))
      this.write(PacketKind.Part, rest.subarray(0, LONGEST_PAYLOAD_BYTES));
    this.write(typeof frame === "string" ? PacketKind.Text : PacketKind.Binary, rest);
  }

  close(code: number = CloseCode.Normal): void {
    this.write(PacketKind.Close, `${code}`);
    this.readyState = 3;
    if (this.ownsRoom && this.room.connection.isOpen) this.room.leave();
  }

  private write(kind: number, payload: Uint8Array | string): void {
    const { room } = this;
    if (this.readyState === 1 && room.connection.isOpen)
      room.sendBytes(TUNNEL, writePacket(kind, this.number, payload));
  }

  private receive({ kind, connection, payload }: Packet): void {
    if (connection !== this.number || this.readyState !== 1) return;
    if (kind === PacketKind.Close) {
      const { code, reason } = readClose(payload);
      // Only a client that can join rooms by itself can follow.
      this.end(code === CloseCode.Moved && !this.ownsRoom ? CloseCode.Refused : code, reason);
    } else this.onmessage?.({ data: kind === PacketKind.Text ? new TextDecoder().decode(payload) : payload });
  }

  private end(code: number, reason: string): void {
    if (this.readyState !== 1) return;
    this.readyState = 3;
    this.onclose?.({ code, reason });
  }
}

/** A socket that ends the client's tries. */
function refusal(reason: string): SocketLike {
  const socket: SocketLike = { onopen: null, onmessage: null, onclose: null, onerror: null, send() {}, close() {} };
  setTimeout(() => socket.onclose?.({ code: CloseCode.Refused, reason }));
  return socket;
}

/**
 * An `openSocket` that reaches the world of a Colyseus room. Given a room, the client lasts as long as that room does,
 * through Colyseus's reconnections. Given a function that joins one, it joins again whenever it loses the world.
 */
export function overRoom(source: RoomLike | ((world: string) => Promise<RoomLike>)): OpenSocket {
  if (typeof source === "function") {
    return async (address) => {
      try {
        const room = await source(address.startsWith(ROOM_SCHEME) ? address.slice(ROOM_SCHEME.length) : address);
        room.reconnection.enabled = false;
        return new RoomSocket(room, true);
      } catch (error) {
        if ((error as { code?: unknown })?.code !== AUTH_FAILED) throw error;
        return refusal(`the room refused the client: ${(error as Error).message}`);
      }
    };
  }
  if (typeof source?.sendBytes !== "function")
    throw new TypeError("overRoom takes a room that has been joined, or a function that joins one");
  return () => {
    if (source.reconnection.isReconnecting) throw new Error("the room is reconnecting");
    return source.connection.isOpen ? new RoomSocket(source, false) : refusal("the room has been left");
  };
}
