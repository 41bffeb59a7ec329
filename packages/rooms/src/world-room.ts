import { setTimeout as sleep } from "node:timers/promises";
import { type Client, CloseCode, ErrorCode, matchMaker, Room, ServerError } from "@colyseus/core";
import { PacketKind, readPacket, TUNNEL } from "@populace/client";
import { CloseCode as TunnelCloseCode } from "@populace/protocol";
import { type Identity, TokenBucket, type WorldServer } from "@populace/server";
import { backlogOf, TunnelSocket } from "./tunnel-socket.js";

/** Each connection costs a snapshot, so a client may open only so many, and none while it is far behind. */
const OPENS_A_SECOND = 2;
const OPENS_AT_ONCE = 10;
const MOST_BACKLOG_BYTES = 16 << 20;
const CREATION_POLL_MS = 50;

/** What a room holds. */
export interface RoomWorld {
  /** Undefined while it takes no clients. */
  readonly worldServer: WorldServer | undefined;
  /** Resolves if the world stops running here. */
  readonly ended?: Promise<unknown>;
  /** Stores the world, if it lasts, and stops it. */
  close(): Promise<unknown>;
}

/** One session of Colyseus. It outlasts the client's reconnections, and has one seat in the world. */
interface Member {
  readonly opens: TokenBucket;
  socket?: TunnelSocket;
  session?: ReturnType<WorldServer["accept"]>;
  seatKey?: string;
}

/** An error for `openWorld` to throw. Colyseus tells the client its message, and logs nothing. */
export const refuseRoom = (message: string): Error => new ServerError(ErrorCode.APPLICATION_ERROR, message);

/** The room and its world begin and end together. Its members are `#private`, as a game's class extends it. */
export abstract class WorldRoom extends Room {
  /** By session id. */
  readonly #members = new Map<string, Member>();
  #opening: Promise<RoomWorld> | undefined;
  #world: RoomWorld | undefined;
  #isDisposed = false;

  /** `options` are those that the room is created with, which a client may have sent. */
  protected abstract openWorld(options: never): Promise<RoomWorld>;

  /** False turns the client away, and undefined leaves it to the world's server. */
  protected identityOf(_client: Client): Identity | false | undefined {
    return undefined;
  }

  /** The public id of the entity that a client drives. */
  protected bodyIdOf({ sessionId }: Client): number | undefined {
    return this.#members.get(sessionId)?.session?.seat?.body ?? undefined;
  }

  override async onCreate(options: unknown): Promise<void> {
    this.onMessageBytes(TUNNEL, (client: Client, bytes: Uint8Array) => this.#receive(client, bytes));
    this.#opening = this.openWorld(options as never);
    this.#world = await this.#opening;
    void this.#world.ended?.then(() => this.#disconnectOnceCreated());
  }

  /** A player that did not mean to leave keeps its seat for a while, so that it can come back through another join. */
  override onLeave({ sessionId }: Client, code?: number): void | Promise<void> {
    const isDeliberate = code === CloseCode.CONSENTED;
    this.#members.get(sessionId)?.socket?.end(isDeliberate ? TunnelCloseCode.Normal : TunnelCloseCode.TimedOut);
    this.#members.delete(sessionId);
  }

  override async onDispose(): Promise<void> {
    this.#isDisposed = true;
    await (await this.#opening?.catch(() => undefined))?.close();
  }

  #receive(client: Client, bytes: Uint8Array): void {
    if (bytes.length < 2) return;
    const packet = readPacket(bytes);
    const member = this.#members.get(client.sessionId) ?? { opens: new TokenBucket(OPENS_A_SECOND, OPENS_AT_ONCE) };
    this.#members.set(client.sessionId, member);
    const isCurrent = member.socket?.client === client && member.socket.number === packet.connection;
    if (!isCurrent && packet.kind === PacketKind.Close) return;
    if (!isCurrent) this.#connect(member, client, packet.connection);
    member.socket?.receive(packet);
  }

  #connect(member: Member, client: Client, number: number): void {
    member.seatKey = member.session?.seat?.key ?? member.seatKey;
    member.socket?.terminate();
    if (member.opens.waitMs > 0 || backlogOf(client) > MOST_BACKLOG_BYTES) {
      client.leave(CloseCode.WITH_ERROR, "the client opened too many connections");
      return;
    }
    member.opens.spend(1);
    const socket = new TunnelSocket(client, number);
    member.socket = socket;
    const [identity, worldServer] = [this.identityOf(client), this.#world?.worldServer];
    if (identity === false) socket.close(TunnelCloseCode.Refused, "the game did not admit this client");
    else if (!worldServer) socket.close(TunnelCloseCode.Moved, "the world is not running in this room");
    else member.session = worldServer.accept(socket, identity, member.seatKey);
  }

  /** Colyseus loses track of a room that disconnects before the matchmaker has it. */
  async #disconnectOnceCreated(): Promise<void> {
    while (!this.#isDisposed && matchMaker.getLocalRoomById(this.roomId) !== this)
      await sleep(CREATION_POLL_MS, undefined, { ref: false });
    await this.disconnect(CloseCode.SERVER_SHUTDOWN);
  }
}
