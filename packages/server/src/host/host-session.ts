import { randomBytes } from "node:crypto";
import { type EventDefinition, Hosted } from "@populace/core";
import { type Ack, type ErrorCode, type Hello, type Update, PROTOCOL_VERSION as version } from "@populace/protocol";
import { noticeOf, RemoteRequests, type Simulation } from "@populace/simulation";
import type { Connection } from "../network/connection.js";
import { MotionFeed, unpackPlaces } from "./motion-feed.js";
import { Outbox } from "./outbox.js";

function typesHeard({ world }: Simulation, hosts: EventDefinition["hosts"]): string[] {
  return [...world.events.types.values()].flatMap((event) => (event.hosts === hosts ? event.name : []));
}

export interface Fault {
  readonly code: ErrorCode;
  readonly text: string;
}

/** One connection of a host. */
export interface HostConnection {
  readonly connection: Connection;
  /** Sends the error, and closes. */
  refuse(code: ErrorCode, text: string): void;
}

type HostOptions = Pick<Hello, "lockstep" | "runWhileAway" | "packed" | "events">;

export interface HostHandoverState {
  readonly key: string;
  readonly terms: HostOptions;
  readonly applied: number;
  readonly outbox: ReturnType<Outbox["exportState"]>;
}

/** A host's session, which outlasts its connections: each update is applied once, and each event reported once. */
export class HostSession {
  key: string = randomBytes(18).toString("base64url");
  readonly outbox: Outbox = new Outbox();
  link: HostConnection | undefined;

  readonly terms: HostOptions;
  private applied = 0;
  private motions: MotionFeed | undefined;
  private updatesSeen = 0;
  private readonly observer = { updated: (): void => void this.updatesSeen++ };
  private readonly stopListening: () => void;

  constructor(
    private readonly simulation: Simulation,
    {
      lockstep = false,
      runWhileAway = false,
      packed = false,
      events = typesHeard(simulation, "byDefault"),
    }: HostOptions,
  ) {
    const { world } = simulation;
    this.terms = { lockstep, runWhileAway, packed, events };
    // Requests left open by an earlier host, or by a save, are new to this host.
    for (const { id, ...request } of world.use(RemoteRequests).open())
      this.outbox.unsent.events.push({
        tick: world.tick,
        type: "request",
        entity: world.use(Hosted).refOf(id),
        ...request,
      });
    this.stopListening = world.events.listen(
      (event) => this.outbox.unsent.events.push(noticeOf(world, event)),
      [...typesHeard(simulation, "always"), ...events],
    );
    simulation.observers.add(this.observer);
  }

  attach(link: HostConnection, ack: number): void {
    const { key: session, applied } = this;
    const { lockstep = false } = this.terms;
    const { world } = this.simulation;
    const { tick, tickRate } = world;
    const hosted = world.use(Hosted);
    const ids = Array.from(hosted.members(), (entity) => hosted.refOf(world.serial[entity]));
    this.link = link;
    this.motions = new MotionFeed(world, this.terms.packed === true && link.connection.encoding === "binary");
    this.outbox.acknowledge(ack);
    this.outbox.requeueUnacknowledged();
    link.connection.send({ type: "welcome", version, session, applied, tick, tickRate, lockstep, ids });
  }

  faultIn(message: Update | Ack | Hello): Fault | undefined {
    const { n } = this.outbox.unsent;
    if ((message.ack ?? 0) > n)
      return { code: "outOfOrder", text: `ack is ${message.ack}, but the last report was ${n}: give a report's "n"` };
    if (message.type !== "update") return undefined;
    if (message.seq > this.applied + 1) {
      const text = `seq is ${message.seq}, but the next is ${this.applied + 1}: send the updates again from that one`;
      return { code: "outOfOrder", text };
    }
    if (!message.step || this.terms.lockstep) return undefined;
    return {
      code: "badMessage",
      text: 'the clock runs freely: leave out "step", or say "lockstep": true in the hello',
    };
  }

  /** Returns false for an update that has been applied before. */
  apply({ type, seq, ack, step, packedMoves, packedHeights, ...parts }: Update): boolean {
    if (seq <= this.applied) return false;
    this.applied = seq;
    const seenBefore = this.updatesSeen;
    const { moves = [] } = parts;
    const update =
      packedMoves && Array.isArray(moves)
        ? { ...parts, moves: moves.concat(unpackPlaces(packedMoves, packedHeights)) }
        : parts;
    for (const problem of this.simulation.update(update)) this.outbox.unsent.problems.push({ seq, ...problem });
    if (this.updatesSeen === seenBefore)
      this.outbox.unsent.problems.push({
        seq,
        at: "",
        message: "none of it was applied: mend it, and send it under a new seq",
      });
    return true;
  }

  report(paused: boolean): void {
    const { link, motions, applied } = this;
    if (!link || !motions) return;
    const { n, problems, events } = this.outbox.take();
    const { tick } = this.simulation.world;
    link.connection.send({ type: "report", n, tick, applied, paused, problems, events, ...motions.advance() });
  }

  exportState(): HostHandoverState {
    const { key, terms, applied } = this;
    return { key, terms, applied, outbox: this.outbox.exportState() };
  }

  importState({ key, applied, outbox }: HostHandoverState): void {
    this.key = key;
    this.applied = applied;
    this.outbox.importState(outbox);
  }

  end(): void {
    this.stopListening();
    this.simulation.observers.delete(this.observer);
  }
}
