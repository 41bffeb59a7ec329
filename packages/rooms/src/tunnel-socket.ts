import { EventEmitter } from "node:events";
import type { Client } from "@colyseus/core";
import { type Packet, PacketKind, readClose, TUNNEL, writePacket } from "@populace/client";
import { CloseCode, type Frame } from "@populace/protocol";
import { LONGEST_FRAME_BYTES, type ServerSocket, SocketState } from "@populace/server";

/** The room's socket carries the game's messages too, so it is never paused. What comes meanwhile is held, up to this. */
const MOST_HELD_BYTES = 4 << 20;
/** A held packet counts as at least this much. */
const PACKET_OVERHEAD_BYTES = 256;
const DRAIN_POLL_MS = 50;

/** The bytes that a client has yet to take. A transport that does not say must limit them itself. */
export function backlogOf({ ref }: Client): number {
  return "bufferedAmount" in ref ? Number(ref.bufferedAmount) : 0;
}

/** One connection of one client of a room. Colyseus's transport pings the client, so this does not. */
export class TunnelSocket extends EventEmitter implements ServerSocket {
  readyState: number = SocketState.Open;
  isPaused = false;

  private held: Packet[] = [];
  private heldBytes = 0;
  private parts: Uint8Array[] = [];
  private partBytes = 0;
  private drainTimer: NodeJS.Timeout | undefined;
  /** A reconnection gives the client another `ref`. */
  private readonly ref: EventEmitter;

  constructor(
    readonly client: Client,
    readonly number: number,
  ) {
    super();
    this.ref = client.ref;
    this.ref.once("close", this.terminate);
  }

  get bufferedAmount(): number {
    return backlogOf(this.client);
  }

  receive({ kind, connection, payload }: Packet): void {
    if (this.readyState !== SocketState.Open) return;
    if (kind === PacketKind.Close) {
      this.end(readClose(payload).code || CloseCode.NoneGiven);
      return;
    }
    // A transport may reuse its buffer.
    this.held.push({ kind, connection, payload: new Uint8Array(payload) });
    this.heldBytes += payload.length + PACKET_OVERHEAD_BYTES;
    if (this.heldBytes > MOST_HELD_BYTES) this.close(CloseCode.Refused, "the client sent too much, too fast");
    else this.deliver();
  }

  send(frame: Frame, written: () => void): void {
    this.write(typeof frame === "string" ? PacketKind.Text : PacketKind.Binary, frame);
    if (this.drainTimer || this.bufferedAmount === 0) return;
    // `sendBytes` takes no callback.
    this.drainTimer = setInterval(() => {
      if (this.bufferedAmount > 0) return;
      clearInterval(this.drainTimer);
      this.drainTimer = undefined;
      written();
    }, DRAIN_POLL_MS);
  }

  pause(): void {
    this.isPaused = true;
  }

  resume(): void {
    this.isPaused = false;
    this.deliver();
  }

  /** The client stays in the room. */
  close(code: number, reason: string): void {
    this.write(PacketKind.Close, `${code} ${reason}`);
    this.held = [];
    this.end(code);
  }

  /** Ends it as a lost connection, whose player keeps its seat for a while. */
  readonly terminate = (): void => this.end(CloseCode.TimedOut);

  /** Ends it from the client's side. What the client had sent still counts. */
  end(code: number): void {
    if (this.readyState !== SocketState.Open) return;
    this.readyState = SocketState.Closed;
    this.ref.off("close", this.terminate);
    clearInterval(this.drainTimer);
    this.deliver();
    this.emit("close", code);
  }

  private write(kind: number, payload: Frame): void {
    if (this.readyState === SocketState.Open) this.client.sendBytes(TUNNEL, writePacket(kind, this.number, payload));
  }

  private deliver(): void {
    while (!this.isPaused || this.readyState === SocketState.Closed) {
      const packet = this.held.shift();
      if (!packet) return;
      const { kind, payload } = packet;
      this.heldBytes -= payload.length + PACKET_OVERHEAD_BYTES;
      this.partBytes += Math.max(payload.length, PACKET_OVERHEAD_BYTES);
      this.parts.push(payload);
      if (this.partBytes > LONGEST_FRAME_BYTES) this.close(CloseCode.TooLarge, "a frame may be at most 1 MiB");
      else if (kind !== PacketKind.Part) {
        this.partBytes = 0;
        this.emit("message", Buffer.concat(this.parts.splice(0)), kind !== PacketKind.Text);
      }
    }
  }
}
