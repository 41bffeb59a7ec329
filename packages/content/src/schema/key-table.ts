/** A blackboard slot. One that a definition's field gives also carries, in its high bits, the kind of value that it reads. */
export type Key<T = unknown> = number & { readonly brand: "Key"; readonly holds?: T };

export const KEY_KINDS = ["any", "number", "boolean", "text", "entity", "coordinates", "path"] as const;
export type KeyKind = (typeof KEY_KINDS)[number];

const SLOT_BITS = 24;

export function withKind(key: Key, kind: KeyKind): Key {
  return (key | (KEY_KINDS.indexOf(kind) << SLOT_BITS)) as Key;
}

export function kindOfKey(key: Key): KeyKind {
  return KEY_KINDS[key >> SLOT_BITS];
}

/** The slot alone. Use it to compare a field's key with another. */
export function slotOf(key: Key): Key {
  return (key & ((1 << SLOT_BITS) - 1)) as Key;
}

/** Gives each blackboard key's name a slot, so that running code never looks up a string. It only ever grows. */
export class KeyTable {
  /** The slots below this are the keys that features declare. */
  readonly seeded: number;

  private readonly slots = new Map<string, Key>();
  /** By slot. */
  readonly names: string[] = [];
  private readonly kinds: KeyKind[] = [];

  /** The seed takes the slots from 0 up, in order. */
  constructor(seed: readonly (readonly [name: string, kind: KeyKind])[] = []) {
    for (const [name, kind] of seed) this.slot(name, kind);
    this.seeded = this.size;
  }

  get size(): number {
    return this.names.length;
  }

  /** The name's slot, made if need be. The first kind other than "any" is the one remembered. */
  slot(name: string, kind: KeyKind = "any"): Key {
    let key = this.slots.get(name);
    if (key === undefined) {
      key = this.names.length as Key;
      this.slots.set(name, key);
      this.names.push(name);
      this.kinds.push(kind);
    } else if (this.kinds[key] === "any") this.kinds[key] = kind;
    return key;
  }

  find(name: string): Key | undefined {
    return this.slots.get(name);
  }

  name(key: Key): string {
    return this.names[slotOf(key)];
  }

  kind(key: Key): KeyKind {
    return this.kinds[slotOf(key)];
  }
}
