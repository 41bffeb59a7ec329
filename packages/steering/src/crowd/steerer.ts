import { atan2, clamp, type KernelFactory } from "@populace/core";
import { stepIsFree } from "@populace/navigation";
import { ContextMap, turnedX, turnedY } from "./context-map.js";
import { Neighbours } from "./neighbours.js";
import {
  Crowding,
  type CrowdTables,
  Decision,
  Field,
  Flag,
  MAX_CONTACTS,
  RECORD_WORDS,
  TURN_SHIFT,
} from "./records.js";
import { QUEUE_SECONDS, RightOfWay, TOUCH_METRES } from "./right-of-way.js";

/** In choosing a direction, a body looks as far as it goes in this time, within the two distances. */
const LOOK_SECONDS = 0.4;
const MIN_LOOK_METRES = 1;
const MAX_LOOK_METRES = 3;
/** Velocity closes on the wanted one over this time, or over this distance if that is less. */
const RESPONSE_SECONDS = 0.09;
const RESPONSE_METRES = 0.4;
const STOPPED_SPEED = 0.2;
/** Allows for pushes and turns, in choosing who may touch whom. */
const CONTACT_MARGIN_METRES = 0.1;
const ALONE_METRES = 0.12;
/** In m/s². A body that changes its velocity more slowly than this is going as it means to. */
const STEADY_ACCELERATION = 8;
const FACING_SPEED = 0.5;
const NO_OUTPUT = new Float64Array(0);

/** Turns records into decisions: which way each body drives itself, how fast, and whom it may touch. */
export class Steerer {
  readonly neighbours: Neighbours;
  readonly map: ContextMap;
  largestRadius = 0;
  private readonly rightOfWay: RightOfWay;

  constructor(private readonly tables: CrowdTables) {
    this.neighbours = new Neighbours(tables);
    this.map = new ContextMap(tables, this.neighbours);
    this.rightOfWay = new RightOfWay(tables, this.neighbours);
  }

  /** Gathers the neighbours that a choice of direction must allow for. Returns whether no other body can arrive before the next choice. */
  lookAround(slot: number): boolean {
    const { floats, dt, choiceSeconds } = this.tables;
    const speed = floats[slot * RECORD_WORDS + Field.TopSpeed];
    const look = Math.max(clamp(speed * LOOK_SECONDS, MIN_LOOK_METRES, MAX_LOOK_METRES), 2 * speed * dt);
    this.neighbours.circle.range = floats[slot * RECORD_WORDS + Field.ContactRadius] + this.largestRadius + look;
    this.neighbours.gather(slot);
    return look > 2 * speed * choiceSeconds;
  }

  run(job: Float64Array): Float64Array {
    const { integers } = this.tables;
    this.largestRadius = job[2];
    for (let slot = job[0] | 0, end = job[1] | 0; slot < end; slot++) {
      if (integers[slot * RECORD_WORDS + Field.Flags] & Flag.Active) this.decide(slot);
    }
    return NO_OUTPUT;
  }

  private decide(slot: number): void {
    const { floats, integers, decisionIntegers } = this.tables;
    const { neighbours, rightOfWay } = this;
    const own = slot * RECORD_WORDS;
    const flags = integers[own + Field.Flags];
    const wants = floats[own + Field.DesiredSpeed] > 0;
    let turn = wants ? flags >> TURN_SHIFT : 0;
    let isAlone = wants && (flags & Flag.Alone) !== 0;
    if (wants && flags & Flag.Choosing) {
      isAlone = this.lookAround(slot);
      turn = neighbours.count > 0 || flags & (Flag.Dodging | Flag.BearsRight) ? this.map.choose(slot) : 0;
    } else if (isAlone) {
      neighbours.count = 0;
    } else {
      const look = wants
        ? Math.max(TOUCH_METRES, floats[own + Field.TopSpeed] * QUEUE_SECONDS)
        : 2 * CONTACT_MARGIN_METRES;
      neighbours.circle.range = floats[own + Field.ContactRadius] + this.largestRadius + look;
      neighbours.gather(slot);
    }

    const moves = this.drive(own, turn);
    decisionIntegers[own + Decision.Turn] = turn;
    decisionIntegers[own + Decision.Leader] = -1;
    decisionIntegers[own + Decision.Blocker] = -1;
    decisionIntegers[own + Decision.ContactCount] = 0;
    if (neighbours.count > 0) {
      if (moves) {
        if (rightOfWay.restrain(own)) isAlone = false;
        decisionIntegers[own + Decision.Leader] = rightOfWay.leader;
        decisionIntegers[own + Decision.Blocker] = rightOfWay.blocker;
      }
      if (!this.listContacts(own)) isAlone = false;
    }
    decisionIntegers[own + Decision.Crowding] = isAlone ? Crowding.Alone : Crowding.Near;
    this.checkStep(slot);
  }

  /** Eases the drive towards the chosen direction, and returns whether there is any. */
  private drive(own: number, turn: number): boolean {
    const { floats, decisionFloats, dt } = this.tables;
    const wanted = floats[own + Field.DesiredSpeed];
    const wantedX = turnedX(floats, own, turn) * wanted;
    const wantedY = turnedY(floats, own, turn) * wanted;
    const kept = Math.max(
      0,
      1 - dt * Math.max(1 / RESPONSE_SECONDS, floats[own + Field.TopSpeed] * (1 / RESPONSE_METRES)),
    );
    const driveX = wantedX + (floats[own + Field.DriveX] - wantedX) * kept;
    const driveY = wantedY + (floats[own + Field.DriveY] - wantedY) * kept;
    const moves = driveX * driveX + driveY * driveY > (wanted > 0 ? 1e-12 : STOPPED_SPEED * STOPPED_SPEED);
    decisionFloats[own + Decision.DriveX] = moves ? driveX : 0;
    decisionFloats[own + Decision.DriveY] = moves ? driveY : 0;
    return moves;
  }

  /** Works out the facing, and whether the step needs collision, here where the work is shared among threads. */
  private checkStep(slot: number): void {
    const { index, surfaces, floats, integers, decisionFloats, decisionIntegers, dt, choiceSeconds } = this.tables;
    const own = slot * RECORD_WORDS;
    const driveX = decisionFloats[own + Decision.DriveX];
    const driveY = decisionFloats[own + Decision.DriveY];
    // It faces the way it goes, and as it slows, ever more the way it wants to go.
    const facingX = driveX + floats[own + Field.DesiredX] * FACING_SPEED;
    decisionFloats[own + Decision.Facing] = atan2(driveY + floats[own + Field.DesiredY] * FACING_SPEED, facingX);
    const surface = surfaces[integers[own + Field.Surface]];
    const change = Math.abs(driveX - floats[own + Field.DriveX]) + Math.abs(driveY - floats[own + Field.DriveY]);
    const mayCoast = decisionIntegers[own + Decision.Crowding] === Crowding.Alone && change < STEADY_ACCELERATION * dt;
    const seconds = mayCoast ? choiceSeconds : dt;
    // The record's radius is rounded, perhaps down.
    const radius = floats[own + Field.Radius] + 1e-6;
    const isFree =
      surface !== undefined &&
      stepIsFree(surface, index.x[slot], index.y[slot], driveX * seconds, driveY * seconds, radius);
    decisionIntegers[own + Decision.InTheOpen] = +isFree;
    if (isFree && mayCoast) decisionIntegers[own + Decision.Crowding] = Crowding.Coasting;
  }

  /** Lists those that it may touch in this step. Returns whether all stay well clear until it next chooses. */
  private listContacts(own: number): boolean {
    const { floats, decisionFloats, decisionIntegers, dt, choiceSeconds } = this.tables;
    const { count, record, dx, dy, distance } = this.neighbours;
    const driveX = decisionFloats[own + Decision.DriveX];
    const driveY = decisionFloats[own + Decision.DriveY];
    let contacts = 0;
    let staysApart = true;
    for (let i = 0; i < count; i++) {
      const other = record[i];
      const gap = distance[i] - floats[own + Field.ContactRadius] - floats[other + Field.ContactRadius];
      const approach =
        (driveX - floats[other + Field.VelocityX]) * dx[i] + (driveY - floats[other + Field.VelocityY]) * dy[i];
      const closing = (approach + Math.abs(approach)) / (2 * distance[i] + 1e-9);
      if (gap - closing * choiceSeconds >= ALONE_METRES) continue;
      staysApart = false;
      if (gap - closing * dt < CONTACT_MARGIN_METRES && contacts < MAX_CONTACTS) {
        decisionIntegers[own + Decision.FirstContact + contacts++] = (other / RECORD_WORDS) | 0;
      }
    }
    decisionIntegers[own + Decision.ContactCount] = contacts;
    return staysApart;
  }
}

/** A job is a run of slots: the first, the one after the last, and the largest radius in the world. */
export const steeringKernel: KernelFactory<CrowdTables> = {
  name: "steering",
  create() {
    let steerer: Steerer;
    return {
      share(tables) {
        steerer = new Steerer(tables);
      },
      run: (job) => steerer.run(job),
    };
  },
};
