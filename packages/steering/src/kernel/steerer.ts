import { atan2, clamp, length } from "@populace/core";
import { Mover } from "@populace/navigation";
import { type Contacts, MAX_CONTACTS } from "./contacts.js";
import { type ContextMap, createContextMap, turnedX, turnedY } from "./context-map.js";
import { barredSteps } from "./ground.js";
import { createNeighbours } from "./neighbours.js";
import { Crowding, DECISION_WORDS, Decision, Field, Flag, RECORD_WORDS, TURN_SHIFT } from "./records.js";
import { createRightOfWay, QUEUE_GAP_METRES, QUEUE_SECONDS, TOUCH_METRES } from "./right-of-way.js";
import type { Collisions, CrowdTables } from "./tables.js";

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

/** The pass that turns records into decisions, takes each body's step along the walls, and parts those that then overlap. */
export interface Steerer {
  /** For a run of slots. Returns what `Contacts.finish` does. */
  run(first: number, end: number): Float64Array;
  /** For the debug view: the whole context map of a body, as of the last step. */
  mapOf(slot: number): ContextMap;
}

export function createSteerer(tables: CrowdTables, collisions: Collisions, contacts: Contacts): Steerer {
  const { floats, integers, decisionFloats, decisionIntegers, next, heights, isPushed, dt } = tables;
  const { x, y, item: entityIn } = tables.index;
  const { radius: exactRadius } = tables.bodies;
  const choiceSeconds = tables.stepsPerChoice * dt;
  const neighbours = createNeighbours(tables);
  const { widestGap, gather, narrow, record, dx, dy, distance } = neighbours;
  const map = createContextMap(tables, collisions, neighbours);
  const { choose } = map;
  const restrain = createRightOfWay(tables, neighbours);
  const { begin, note, finish } = contacts;
  const touched = new Int32Array(record.length);
  const body = new Mover();

  function run(first: number, end: number): Float64Array {
    begin(first, end);
    for (let slot = first; slot < end; slot++) {
      const own = slot * RECORD_WORDS;
      const flags = integers[own + Field.Flags];
      next[2 * slot] = x[slot];
      next[2 * slot + 1] = y[slot];
      isPushed[slot] = 0;
      if (flags & Flag.Active) {
        decide(slot);
      } else if (flags & Flag.Coasting) {
        decisionFloats[slot * DECISION_WORDS + Decision.DriveX] = floats[own + Field.DriveX];
        decisionFloats[slot * DECISION_WORDS + Decision.DriveY] = floats[own + Field.DriveY];
      } else {
        continue;
      }
      step(slot);
    }
    return finish();
  }

  function mapOf(slot: number): ContextMap {
    lookAround(slot);
    map.weighAll(slot, gather(slot));
    return map;
  }

  /** Sets the range that a choice of direction must allow for. Returns whether no body from beyond can arrive before the next choice. */
  function lookAround(slot: number): boolean {
    const speed = floats[slot * RECORD_WORDS + Field.TopSpeed];
    // One that waits cannot get as far, and its nearest neighbours hide the rest.
    const seconds = integers[slot * RECORD_WORDS + Field.Flags] & Flag.Waiting ? 0 : LOOK_SECONDS;
    const look = Math.max(clamp(speed * seconds, MIN_LOOK_METRES, MAX_LOOK_METRES), 2 * speed * dt);
    widestGap[0] = look;
    return look > 2 * speed * choiceSeconds;
  }

  /** Sets the range within which another body can slow it, or touch it in this step. */
  function lookAhead(slot: number): void {
    const driveX = decisionFloats[slot * DECISION_WORDS + Decision.DriveX];
    const driveY = decisionFloats[slot * DECISION_WORDS + Decision.DriveY];
    widestGap[0] = Math.max(TOUCH_METRES, QUEUE_GAP_METRES + length(driveX, driveY) * QUEUE_SECONDS);
  }

  function decide(slot: number): void {
    const own = slot * RECORD_WORDS;
    const decision = slot * DECISION_WORDS;
    const flags = integers[own + Field.Flags];
    const wants = floats[own + Field.DesiredSpeed] > 0;
    let turn = wants ? flags >> TURN_SHIFT : 0;
    let isAlone = wants && (flags & Flag.Alone) !== 0;
    let count = 0;
    const chooses = wants && (flags & Flag.Choosing) !== 0;
    if (chooses) {
      isAlone = lookAround(slot);
      count = gather(slot);
      turn = count > 0 || flags & (Flag.Dodging | Flag.BearsRight) ? choose(slot, count) : 0;
    }
    const moves = drive(slot, turn);
    decisionIntegers[decision + Decision.Turn] = turn;
    decisionIntegers[decision + Decision.Leader] = -1;
    decisionIntegers[decision + Decision.Blocker] = -1;
    if (chooses ? count > 0 : !isAlone) {
      isAlone &&= staysApart(slot, count);
      lookAhead(slot);
      count = chooses ? narrow(slot, count) : gather(slot);
    }
    if (count > 0) {
      if (moves && restrain(slot, count)) isAlone = false;
      noteContacts(slot, count);
    }
    decisionIntegers[decision + Decision.Crowding] = !isAlone
      ? Crowding.Near
      : mayCoast(slot)
        ? Crowding.Coasting
        : Crowding.Alone;
    // It faces the way it goes, and as it slows, ever more the way it wants to go.
    decisionFloats[decision + Decision.Facing] = atan2(
      decisionFloats[decision + Decision.DriveY] + floats[own + Field.DesiredY] * FACING_SPEED,
      decisionFloats[decision + Decision.DriveX] + floats[own + Field.DesiredX] * FACING_SPEED,
    );
  }

  /** Eases the drive towards the chosen direction, and returns whether there is any. */
  function drive(slot: number, turn: number): boolean {
    const own = slot * RECORD_WORDS;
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
    decisionFloats[slot * DECISION_WORDS + Decision.DriveX] = moves ? driveX : 0;
    decisionFloats[slot * DECISION_WORDS + Decision.DriveY] = moves ? driveY : 0;
    return moves;
  }

  /** Whether its velocity is steady, and takes it near nothing solid before it next chooses. */
  function mayCoast(slot: number): boolean {
    const own = slot * RECORD_WORDS;
    const driveX = decisionFloats[slot * DECISION_WORDS + Decision.DriveX];
    const driveY = decisionFloats[slot * DECISION_WORDS + Decision.DriveY];
    const collision = collisions[integers[own + Field.Surface]];
    const change = Math.abs(driveX - floats[own + Field.DriveX]) + Math.abs(driveY - floats[own + Field.DriveY]);
    if (change >= STEADY_ACCELERATION * dt || collision === undefined) return false;
    load(slot);
    return collision.stepIsFree(body, driveX * choiceSeconds, driveY * choiceSeconds);
  }

  function load(slot: number): void {
    body.x = x[slot];
    body.y = y[slot];
    body.z = heights[slot];
    body.radius = floats[slot * RECORD_WORDS + Field.Radius];
  }

  function step(slot: number): void {
    const own = slot * RECORD_WORDS;
    const stepX = decisionFloats[slot * DECISION_WORDS + Decision.DriveX] * dt;
    const stepY = decisionFloats[slot * DECISION_WORDS + Decision.DriveY] * dt;
    const collision = collisions[integers[own + Field.Surface]];
    if ((stepX === 0 && stepY === 0) || collision === undefined) return;
    load(slot);
    // The record's radius is rounded, perhaps down.
    body.radius += 1e-6;
    if (collision.stepIsFree(body, stepX, stepY)) {
      next[2 * slot] += stepX;
      next[2 * slot + 1] += stepY;
      return;
    }
    body.radius = exactRadius[entityIn[slot]];
    body.climbing = (integers[own + Field.Flags] & Flag.Climbing) !== 0;
    body.barred = barredSteps(tables, entityIn[slot]);
    collision.slide(body, stepX, stepY);
    next[2 * slot] = body.x;
    next[2 * slot + 1] = body.y;
  }

  /** The gap that will be left between the body and a neighbour after some time, if both keep going. */
  function gapAfter(slot: number, neighbour: number, seconds: number): number {
    const other = record[neighbour];
    const approach =
      (decisionFloats[slot * DECISION_WORDS + Decision.DriveX] - floats[other + Field.VelocityX]) * dx[neighbour] +
      (decisionFloats[slot * DECISION_WORDS + Decision.DriveY] - floats[other + Field.VelocityY]) * dy[neighbour];
    const closing = (approach + Math.abs(approach)) / (2 * distance[neighbour] + 1e-9);
    const touching = floats[slot * RECORD_WORDS + Field.ContactRadius] + floats[other + Field.ContactRadius];
    return distance[neighbour] - touching - closing * seconds;
  }

  /** Whether all stay well clear until it next chooses. */
  function staysApart(slot: number, count: number): boolean {
    for (let i = 0; i < count; i++) if (gapAfter(slot, i, choiceSeconds) < ALONE_METRES) return false;
    return true;
  }

  /** Notes those that it may touch in this step. */
  function noteContacts(slot: number, count: number): void {
    let near = 0;
    for (let i = 0; i < count; i++) {
      touched[near] = record[i];
      near += +(gapAfter(slot, i, dt) < CONTACT_MARGIN_METRES);
    }
    for (let i = 0; i < near && i < MAX_CONTACTS; i++) note(slot, (touched[i] / RECORD_WORDS) | 0);
  }

  return { run, mapOf };
}
