import { clamp, type Kernel, type KernelFactory } from "@populace/core";
import { ContextMap, TURN_COS, TURN_SIN } from "./context-map.js";
import { Neighbours } from "./neighbours.js";
import { type CrowdTables, Decision, Field, Flag, MOST_CONTACTS, RECORD_WORDS } from "./records.js";
import { QUEUE_SECONDS, RightOfWay, TOUCH_METRES } from "./right-of-way.js";

/** In choosing a direction, a body looks as far as it goes in this time, within the two distances. */
const LOOK_SECONDS = 0.4;
const LEAST_LOOK_METRES = 1;
const MOST_LOOK_METRES = 3;
/** Velocity closes on the wanted one over this time, or over this distance if that is less. */
const RESPONSE_SECONDS = 0.09;
const RESPONSE_METRES = 0.4;
const STOPPED_SPEED = 0.2;
/** Allows for pushes and turns, in choosing who may touch whom. */
const CONTACT_MARGIN_METRES = 0.1;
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

  /** Gathers the neighbours that a choice of direction must allow for, and returns how far it looked. */
  lookAround(slot: number): number {
    const { floats, dt } = this.tables;
    const speed = floats[slot * RECORD_WORDS + Field.TopSpeed];
    const look = Math.max(clamp(speed * LOOK_SECONDS, LEAST_LOOK_METRES, MOST_LOOK_METRES), 2 * speed * dt);
    this.neighbours.gather(slot, floats[slot * RECORD_WORDS + Field.Radius] + this.largestRadius + look);
    return look;
  }

  decide(slot: number): void {
    const { floats, integers, decisionFloats, decisionIntegers, dt, choiceSeconds } = this.tables;
    const { neighbours, rightOfWay } = this;
    const own = slot * RECORD_WORDS;
    const flags = integers[own + Field.Flags];
    const wanted = floats[own + Field.WishSpeed];
    const topSpeed = floats[own + Field.TopSpeed];
    let turn = wanted > 0 ? integers[own + Field.Turn] : 0;
    let isAlone = wanted > 0 && (flags & Flag.Alone) !== 0;
    let mayBeAlone = false;
    if (wanted > 0 && flags & Flag.Choosing) {
      mayBeAlone = this.lookAround(slot) > 2 * topSpeed * choiceSeconds;
      turn = neighbours.count > 0 || flags & (Flag.Dodging | Flag.BearsRight) ? this.map.choose(slot) : 0;
      isAlone = false;
    } else if (isAlone) {
      neighbours.count = 0;
    } else {
      const look = wanted > 0 ? Math.max(TOUCH_METRES, topSpeed * QUEUE_SECONDS) : 2 * CONTACT_MARGIN_METRES;
      neighbours.gather(slot, floats[own + Field.Radius] + this.largestRadius + look);
    }

    const wantedX = (floats[own + Field.WishX] * TURN_COS[turn] - floats[own + Field.WishY] * TURN_SIN[turn]) * wanted;
    const wantedY = (floats[own + Field.WishX] * TURN_SIN[turn] + floats[own + Field.WishY] * TURN_COS[turn]) * wanted;
    const kept = Math.max(0, 1 - dt * Math.max(1 / RESPONSE_SECONDS, topSpeed * (1 / RESPONSE_METRES)));
    let driveX = wantedX + (floats[own + Field.DriveX] - wantedX) * kept;
    let driveY = wantedY + (floats[own + Field.DriveY] - wantedY) * kept;
    const speedSquared = driveX * driveX + driveY * driveY;
    const moves = speedSquared > (wanted > 0 ? 0 : STOPPED_SPEED * STOPPED_SPEED);
    const isAmongOthers = moves && neighbours.count > 0;
    if (isAmongOthers) {
      const speed = Math.sqrt(speedSquared);
      const directionX = driveX / speed;
      const directionY = driveY / speed;
      const pace = rightOfWay.paceAlong(own, directionX, directionY, speed);
      driveX = directionX * pace;
      driveY = directionY * pace;
      if (pace < speed) mayBeAlone = false;
    }
    decisionFloats[own + Decision.DriveX] = moves ? driveX : 0;
    decisionFloats[own + Decision.DriveY] = moves ? driveY : 0;
    decisionIntegers[own + Decision.Turn] = turn;
    decisionIntegers[own + Decision.Leader] = isAmongOthers ? rightOfWay.leader : -1;
    decisionIntegers[own + Decision.Blocker] = isAmongOthers ? rightOfWay.blocker : -1;
    const staysApart = this.listContacts(own, driveX, driveY);
    decisionIntegers[own + Decision.Alone] = isAlone || (mayBeAlone && staysApart) ? 1 : 0;
  }

  /** Lists those that it may touch in this step. Returns whether all stay well clear until it next chooses. */
  private listContacts(own: number, driveX: number, driveY: number): boolean {
    const { floats, decisionIntegers, dt, choiceSeconds } = this.tables;
    const { count, record, dx, dy, distance } = this.neighbours;
    let contacts = 0;
    let staysApart = true;
    for (let i = 0; i < count; i++) {
      const other = record[i];
      const gap = distance[i] - floats[own + Field.Radius] - floats[other + Field.Radius];
      const approach =
        (driveX - floats[other + Field.VelocityX]) * dx[i] + (driveY - floats[other + Field.VelocityY]) * dy[i];
      const closing = approach > 0 ? approach / distance[i] : 0;
      if (gap - closing * choiceSeconds >= 2 * CONTACT_MARGIN_METRES) continue;
      staysApart = false;
      if (gap - closing * dt < CONTACT_MARGIN_METRES && contacts < MOST_CONTACTS) {
        decisionIntegers[own + Decision.FirstContact + contacts++] = (other / RECORD_WORDS) | 0;
      }
    }
    decisionIntegers[own + Decision.ContactCount] = contacts;
    return staysApart;
  }
}

/** A job is a run of slots: the first, the one after the last, and the largest radius in the world. */
class SteeringKernel implements Kernel<CrowdTables> {
  private tables!: CrowdTables;
  private steerer!: Steerer;

  share(tables: CrowdTables): void {
    this.tables = tables;
    this.steerer = new Steerer(tables);
  }

  run(job: Float64Array): Float64Array {
    const { steerer } = this;
    const { integers } = this.tables;
    steerer.largestRadius = job[2];
    for (let slot = job[0] | 0, end = job[1] | 0; slot < end; slot++) {
      if (integers[slot * RECORD_WORDS + Field.Flags] & Flag.Active) steerer.decide(slot);
    }
    return NO_OUTPUT;
  }
}

export const steeringKernel: KernelFactory<CrowdTables> = { name: "steering", create: () => new SteeringKernel() };
