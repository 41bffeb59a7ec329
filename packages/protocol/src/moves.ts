// The packed movement of a delta: one record for each entity of the roster, in order, with no ids. A record's first
// byte is `code * 2 + turned`. The code's operands follow, little-endian, and then the new facing if it turned.
import { RADIANS_PER_FACING, STEPS_PER_METRE } from "./constants.js";
import type { EntityMove } from "./entity-state.js";

/** Codes below `STRIDE` are themselves a move of up to this many steps each way: a walker's tick takes one byte. */
const REACH = 5;
const SIDE = 2 * REACH + 1;
const STILL = REACH * SIDE + REACH;
/** Two int8: steps along x and y. */
const STRIDE = SIDE * SIDE;
/** Two float64: the new position, in steps. */
const JUMP = STRIDE + 1;
/** A uint8, and for `LONG_SKIP` a uint32: that many entities are as they were. So are any after the last record. */
const SKIP = STRIDE + 2;
const LONG_SKIP = STRIDE + 3;

/** A long skip, a jump and a turn. */
const MAX_BYTES_PER_ENTITY = 23;

/** Entity positions in steps and facings in 256ths of a turn, by place in the roster. */
export interface Poses {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly facing: Uint8Array;
}

/** Positions in metres and facings in radians, by slot. */
export interface PoseColumns {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly facing: Float64Array;
}

// V8 folds a module's own constants into a hot loop, but loads and checks imported or exported ones at every use.
const STEPS = STEPS_PER_METRE;
const FACINGS_PER_RADIAN = 1 / RADIANS_PER_FACING;

const toSteps = (metres: number): number => Math.floor(metres * STEPS + 0.5);
const toFacing = (radians: number): number => Math.floor(radians * FACINGS_PER_RADIAN + 0.5) & 0xff;

/** Records the pose of an entity that joins the roster. */
export function takePose(now: PoseColumns, slot: number, sent: Poses, place: number): void {
  sent.x[place] = toSteps(now.x[slot]);
  sent.y[place] = toSteps(now.y[slot]);
  sent.facing[place] = toFacing(now.facing[slot]);
}

let scratch = new Uint8Array(0);
let scratchView = new DataView(scratch.buffer);

/** Packs how the entities at some places, in rising order, differ from `sent`, and brings `sent` up to date. */
export function packMoves(places: Int32Array, slots: Int32Array, now: PoseColumns, sent: Poses): Uint8Array {
  if (scratch.length < places.length * MAX_BYTES_PER_ENTITY) {
    scratch = new Uint8Array(slots.length * MAX_BYTES_PER_ENTITY);
    scratchView = new DataView(scratch.buffer);
  }
  const out = scratch;
  const { x: nowX, y: nowY, facing: nowFacing } = now;
  const { x: sentX, y: sentY, facing: sentFacing } = sent;
  let end = 0;
  let unwritten = 0;
  for (let i = 0; i < places.length; i++) {
    const place = places[i];
    const slot = slots[place];
    const x = toSteps(nowX[slot]);
    const y = toSteps(nowY[slot]);
    const facing = toFacing(nowFacing[slot]);
    const dx = x - sentX[place];
    const dy = y - sentY[place];
    // 1 if the two bytes differ.
    const turned = ((facing ^ sentFacing[place]) + 0xff) >> 8;
    const skipped = (place - unwritten) | 0;
    sentX[place] = x;
    sentY[place] = y;
    sentFacing[place] = facing;
    const isNear = Math.abs(dx) <= REACH && Math.abs(dy) <= REACH;
    const head = isNear ? ((Math.imul(dy, SIDE) + (dx | 0) + STILL) << 1) | turned : STRIDE * 2;
    if (isNear && skipped <= 0xff) {
      // Who has moved is too random to predict, so the record is always written, and kept by a mask of all ones.
      const kept = (0 - (head ^ (STILL * 2))) >> 31;
      const isRun = (1 - skipped) >>> 31;
      const at = (end + ((0 - skipped) >>> 31) + isRun) | 0;
      out[end] = STILL * 2 + ((SKIP * 2 - STILL * 2) & (0 - isRun));
      out[end + 1] = skipped;
      out[at] = head;
      out[at + 1] = facing;
      end = (end + ((at + 1 + turned - end) & kept)) | 0;
      unwritten = (unwritten + ((skipped + 1) & kept)) | 0;
    } else if (head !== STILL * 2) {
      if (skipped > 0) end = packSkip(end, skipped);
      unwritten = place + 1;
      if (isNear) out[end++] = head;
      else end = packFarMove(end, dx, dy, x, y, turned);
      out[end] = facing;
      end += turned;
    }
  }
  return out.slice(0, end);
}

function packSkip(at: number, count: number): number {
  if (count === 1) {
    scratch[at] = STILL * 2;
    return at + 1;
  }
  if (count <= 0xff) {
    scratch[at] = SKIP * 2;
    scratch[at + 1] = count;
    return at + 2;
  }
  scratch[at] = LONG_SKIP * 2;
  scratchView.setUint32(at + 1, count, true);
  return at + 5;
}

function packFarMove(at: number, dx: number, dy: number, x: number, y: number, turned: number): number {
  if (Math.abs(dx) <= 127 && Math.abs(dy) <= 127) {
    scratch[at] = STRIDE * 2 + turned;
    scratch[at + 1] = dx;
    scratch[at + 2] = dy;
    return at + 3;
  }
  scratch[at] = JUMP * 2 + turned;
  scratchView.setFloat64(at + 1, x, true);
  scratchView.setFloat64(at + 9, y, true);
  return at + 17;
}

/** Applies packed movement to the roster that it was written against. The places that it changes are added to `moved`. */
export function unpackMoves(moves: Uint8Array, roster: readonly EntityMove[], moved?: number[]): void {
  const view = new DataView(moves.buffer, moves.byteOffset, moves.byteLength);
  for (let at = 0, place = 0; at < moves.length; ) {
    const head = moves[at++];
    const code = head >> 1;
    if (code === SKIP) {
      place += view.getUint8(at++);
      continue;
    }
    if (code === LONG_SKIP) {
      place += view.getUint32(at, true);
      at += 4;
      continue;
    }
    if (moved && head !== STILL * 2) moved.push(place);
    const entity = roster[place++];
    if (!entity || code > LONG_SKIP) throw new RangeError("the packed movement does not fit the roster");
    if (code === JUMP) {
      entity.x = view.getFloat64(at, true) / STEPS_PER_METRE;
      entity.y = view.getFloat64(at + 8, true) / STEPS_PER_METRE;
      at += 16;
    } else if (code === STRIDE) {
      entity.x += view.getInt8(at++) / STEPS_PER_METRE;
      entity.y += view.getInt8(at++) / STEPS_PER_METRE;
    } else {
      entity.x += ((code % SIDE) - REACH) / STEPS_PER_METRE;
      entity.y += (Math.floor(code / SIDE) - REACH) / STEPS_PER_METRE;
    }
    if (head & 1) entity.facing = view.getUint8(at++) * RADIANS_PER_FACING;
  }
}
