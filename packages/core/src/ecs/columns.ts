import type { Codec, Loading, Saving } from "../saving/saving.js";
import { type Handle, serialOf } from "./handle.js";

/** One field of a component, for every entity. `save` gives undefined where every member has the empty value. */
export interface Column {
  clear(entity: number): void;
  save(members: Int32Array, saving: Saving): ArrayLike<unknown> | undefined;
  restore(members: Int32Array, stored: ArrayLike<never>, loading: Loading): void;
}

type Numbers = Float64Array | Int32Array | Uint8Array;

function gatherFloats(values: Float64Array, members: Int32Array): Float64Array | undefined {
  let stored: Float64Array | undefined;
  for (let i = 0; i < members.length; i++) {
    const value = values[members[i]];
    if (value === 0) continue;
    stored ??= new Float64Array(members.length);
    stored[i] = value;
  }
  return stored;
}

function gatherIntegers(values: Int32Array, members: Int32Array): Int32Array | undefined {
  let stored: Int32Array | undefined;
  for (let i = 0; i < members.length; i++) {
    const value = values[members[i]];
    if (value === 0) continue;
    stored ??= new Int32Array(members.length);
    stored[i] = value;
  }
  return stored;
}

function gatherBytes(values: Uint8Array, members: Int32Array): Uint8Array | undefined {
  let stored: Uint8Array | undefined;
  for (let i = 0; i < members.length; i++) {
    const value = values[members[i]];
    if (value === 0) continue;
    stored ??= new Uint8Array(members.length);
    stored[i] = value;
  }
  return stored;
}

export class NumberColumn implements Column {
  constructor(protected readonly values: Numbers) {}

  clear(entity: number): void {
    this.values[entity] = 0;
  }

  save(members: Int32Array): Numbers | undefined {
    const { values } = this;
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
    return super.save(members)?.map((handle) => serialOf(handle as Handle));
  }

  override restore(members: Int32Array, stored: ArrayLike<number>, loading: Loading): void {
    for (let i = 0; i < members.length; i++) this.values[members[i]] = loading.handle(stored[i]);
  }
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
    let stored: unknown[] | undefined;
    for (let i = 0; codec && i < members.length; i++) {
      const value = values[members[i]];
      if (value === undefined) continue;
      stored ??= new Array(members.length).fill(null);
      stored[i] = codec.save(value, saving, members[i]);
    }
    return stored;
  }

  restore(members: Int32Array, stored: ArrayLike<never>, loading: Loading): void {
    for (let i = 0; i < members.length; i++) {
      if (stored[i] !== null) this.values[members[i]] = this.codec?.load(stored[i], loading, members[i]);
    }
  }
}
