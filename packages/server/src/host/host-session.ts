import { randomBytes } from "node:crypto";
import { type Ack, type ErrorCode, type Hello, PROTOCOL_VERSION, type Update, unpackPlaces } from "@populace/protocol";
import { Hosted, noticeOf, RemoteRequests, type Simulation } from "@populace/simulation";
import type { Connection } from "../network/connection.js";
import { MotionFeed } from "./motion-feed.js";
import { Outbox, type OutboxLegacy } from "./outbox.js";

/** A host that did not hear these would leave an NPC waiting, or be out of step with it. */
const ALWAYS_TOLD = ["request", "cancel", "hit", "crossedPortal"];
const TOLD_BY_DEFAULT = [
  ...["pathsReady", "spawned", "removed", "arrived", "moveFailed", "shot", "missed", "said", "error"],
  ...["damaged", "healed", "critical", "died", "revived", "destroyed", "opened", "shut", "locked", "unlocked", "pried"],
];

export interface Fault {
  readonly code: ErrorCode;
  readonly text: string;
}

/** One connection of a host. */
export interface HostLine {
  readonly connection: Connection;
  /** Sends the error, and closes. */
  refuse(fault: Fault): void;
}

type Terms = Pick<Hello, "lockstep" | "runWhileAway" | "packed" | "events">;

export interface HostLegacy {
  readonly key: string;
  readonly terms: Terms;
  readonly applied: number;
  readonly outbox: OutboxLegacy;
}

/** A host's conversation, which outlasts its connections: each update is applied once, and each event told once. */
export class HostSession {
  key: string = randomBytes(18).toString("base64url");
  readonly lockstep: boolean;
  readonly runsWhileAway: boolean;
  readonly outbox: Outbox = new Outbox();
  line: HostLine | undefined;

  private readonly terms: Terms;
  private applied = 0;
  private motions: MotionFeed | undefined;
  private wasUpdated = false;
  private readonly observer = { updated: (): void => this.noteUpdate() };
  private readonly stopListening: () => void;

  constructor(
    private readonly simulation: Simulation,
    { lockstep = false, runWhileAway = false, packed = false, events = TOLD_BY_DEFAULT }: Terms,
  ) {
    const { world } = simulation;
    this.lockstep = lockstep;
    this.terms = { lockstep, runWhileAway, packed, events };
    this.runsWhileAway = runWhileAway && !lockstep;
    // Those of an earlier host, or of a save, are news to this one.
    for (const { id, ...request } of world.use(RemoteRequests).open())
      this.outbox.addEvent({ tick: world.tick, type: "request", entity: world.use(Hosted).refOf(id), ...request });
    this.stopListening = world.events.listen(
      (event) => this.outbox.addEvent(noticeOf(world, event)),
      [...ALWAYS_TOLD, ...events],
    );
    simulation.observers.add(this.observer);
  }

  attach(line: HostLine, ack: number): void {
    const { key: session, applied, lockstep } = this;
    const { world } = this.simulation;
    const { tick, tickRate } = world;
    const hosted = world.use(Hosted);
    const ids = Array.from(hosted.members(), (entity) => hosted.refOf(world.serial[entity]));
    this.line = line;
    this.motions = new MotionFeed(world, this.terms.packed === true && line.connection.encoding === "binary");
    this.outbox.acknowledge(ack);
    this.outbox.takeBack();
    line.connection.send({
      type: "welcome",
      version: PROTOCOL_VERSION,
      session,
      applied,
      tick,
      tickRate,
      lockstep,
      ids,
    });
  }

  faultIn(message: Update | Ack | Hello): Fault | undefined {
    const { n } = this.outbox;
    if ((message.ack ?? 0) > n)
      return { code: "outOfOrder", text: `ack is ${message.ack}, but the last report was ${n}: give a report's "n"` };
    if (message.type !== "update") return undefined;
    if (message.seq > this.applied + 1) {
      const text = `seq is ${message.seq}, but the next is ${this.applied + 1}: send the updates again from that one`;
      return { code: "outOfOrder", text };
    }
    if (!message.step || this.lockstep) return undefined;
    return {
      code: "badMessage",
      text: 'the clock runs freely: leave out "step", or say "lockstep": true in the hello',
    };
  }

  /** False for one that it has had before. */
  apply({ type, seq, ack, step, packedMoves, ...parts }: Update): boolean {
    if (seq <= this.applied) return false;
    this.applied = seq;
    this.wasUpdated = false;
    const { moves = [] } = parts;
    const update =
      packedMoves && Array.isArray(moves) ? { ...parts, moves: moves.concat(unpackPlaces(packedMoves)) } : parts;
    for (const problem of this.simulation.update(update)) this.outbox.addProblem({ seq, ...problem });
    if (!this.wasUpdated)
      this.outbox.addProblem({ seq, at: "", message: "none of it was applied: mend it, and send it under a new seq" });
    return true;
  }

  report(paused: boolean): void {
    const { line, motions, applied } = this;
    if (!line || !motions) return;
    const { n, problems, events } = this.outbox.take();
    const { tick } = this.simulation.world;
    line.connection.send({ type: "report", n, tick, applied, paused, problems, events, ...motions.advance() });
  }

  bequeath(): HostLegacy {
    const { key, terms, applied } = this;
    return { key, terms, applied, outbox: this.outbox.bequeath() };
  }

  inherit({ key, applied, outbox }: HostLegacy): void {
    this.key = key;
    this.applied = applied;
    this.outbox.inherit(outbox);
  }

  end(): void {
    this.stopListening();
    this.simulation.observers.delete(this.observer);
  }

  private noteUpdate(): void {
    this.wasUpdated = true;
  }
}
