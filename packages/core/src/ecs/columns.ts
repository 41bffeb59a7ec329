import { asIs, type Codec, type Loading, type Saving } from "../saving/saving.js";
import { type Handle, NO_ENTITY, serialOf } from "./handle.js";

/** One field of a component, for every entity. `save` gives undefined where every member has the empty value. */
export interface Column {
  clear(entity: number): void;
  save(members: Int32Array, saving: Saving): ArrayLike<unknown> | undefined;
  restore(members: Int32Array, stored: ArrayLike<never>, loading: Loading): void;
}

type Numbers = Float64Array | Int32Array | Uint8Array;

function gatherFloats(values: Float64Array, members: Int32Array): Float64Array | undefined {
  let i = 0;
  while (i < members.length && values[members[i]] === 0) i++;
  if (i === members.length) return undefined;
  const stored = new Float64Array(members.length);
  // Adding 0 turns -0 into 0.
  for (; i < members.length; i++) stored[i] = values[members[i]] + 0;
  return stored;
}

function gatherIntegers(values: Int32Array, members: Int32Array): Int32Array | undefined {
  let i = 0;
  while (i < members.length && values[members[i]] === 0) i++;
  if (i === members.length) return undefined;
  const stored = new Int32Array(members.length);
  for (; i < members.length; i++) stored[i] = values[members[i]];
  return stored;
}

function gatherBytes(values: Uint8Array, members: Int32Array): Uint8Array | undefined {
  let i = 0;
  while (i < members.length && values[members[i]] === 0) i++;
  if (i === members.length) return undefined;
  const stored = new Uint8Array(members.length);
  for (; i < members.length; i++) stored[i] = values[members[i]];
  return stored;
}

/** Whether no bit is set below `end`. It may say no for what lies just past that. */
function isBlank({ buffer, byteOffset, byteLength, BYTES_PER_ELEMENT }: Numbers, end: number): boolean {
  const blocks = Math.ceil((end * BYTES_PER_ELEMENT) / 16);
  if (16 * blocks > byteLength) return false;
  const words = new Int32Array(buffer, byteOffset, 4 * blocks);
  for (let i = 0; i < words.length; i += 4)
    if ((words[i] | words[i + 1] | words[i + 2] | words[i + 3]) !== 0) return false;
  return true;
}

/** Zeroes a column of bytes below `end`. On shared memory `fill` goes entry by entry, so this does it by words. */
export function zeroBytes(column: Uint8Array, end: number): void {
  new Int32Array(column.buffer, column.byteOffset, end >> 2).fill(0);
  column.fill(0, end & ~3, end);
}

export class NumberColumn implements Column {
  constructor(protected readonly values: Numbers) {}

  clear(entity: number): void {
    // A page of memory that is only ever read takes up none, and most columns are never set.
    if (!Object.is(this.values[entity], 0)) this.values[entity] = 0;
  }

  save(members: Int32Array, { world }: Saving): Numbers | undefined {
    const { values } = this;
    // Where most entities are members, an empty column is quicker to tell by reading straight through it.
    if (2 * members.length > world.highestEntity && isBlank(values, world.highestEntity + 1)) return undefined;
    // One loop for all three would have to test the kind of array at every element.
    if (values instanceof Float64Array) return gatherFloats(values, members);
    return values instanceof Int32Array ? gatherIntegers(values, members) : gatherBytes(values, members);
  }

  restore(members: Int32Array, stored: ArrayLike<number>, _loading: Loading): void {
    for (let i = 0; i < members.length; i++) this.values[members[i]] = stored[i];
  }
}

/** Stored as public ids. */
export class HandleColumn extends NumberColumn {
  override save(members: Int32Array): Numbers | undefined {
    const stored = gatherFloats(this.values as Float64Array, members);
    for (let i = 0; stored && i < stored.length; i++) stored[i] = serialOf(stored[i] as Handle);
    return stored;
  }

  override restore(members: Int32Array, stored: ArrayLike<number>, loading: Loading): void {
    for (let i = 0; i < members.length; i++) this.values[members[i]] = loading.handle(stored[i]);
  }
}

/** Later, replaces each value with what is stored of it. Its entity may be gone by then. */
function saveHeld<T>(values: unknown[], codec: Codec<T>, saving: Saving): void {
  saving.laterInSlices(values.length, (first, end) => {
    for (let i = first; i < end; i++) if (values[i] !== null) values[i] = codec.save(values[i] as T, saving, NO_ENTITY);
  });
}

export class ObjectColumn<T> implements Column {
  constructor(
    private readonly values: (T | undefined)[],
    private readonly codec: Codec<T> | undefined,
  ) {}

  clear(entity: number): void {
    this.values[entity] = undefined;
  }

  save(members: Int32Array, saving: Saving): unknown[] | undefined {
    const { values, codec } = this;
    let i = 0;
    while (i < members.length && values[members[i]] === undefined) i++;
    if (!codec || i === members.length) return undefined;
    const stored: unknown[] = new Array(members.length);
    for (i = 0; i < members.length; i++) {
      const value = values[members[i]];
      if (value === undefined) stored[i] = null;
      else if (codec.hold) {
        codec.hold(value, saving);
        stored[i] = value;
      } else stored[i] = codec.save(value, saving, members[i]);
    }
    if (codec.hold && codec !== asIs()) saveHeld(stored, codec, saving);
    return stored;
  }

  restore(members: Int32Array, stored: ArrayLike<never>, loading: Loading): void {
    for (let i = 0; i < members.length; i++) {
      if (stored[i] !== null) this.values[members[i]] = this.codec?.load(stored[i], loading, members[i]);
    }
  }
}
