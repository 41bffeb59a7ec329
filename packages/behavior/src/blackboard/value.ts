import type { KeyKind, Literal } from "@populace/content";
import {
  Arguments,
  CommandError,
  type Handle,
  type Loading,
  NO_SURFACE,
  type Overlaps,
  type Place,
  placeAt,
  type Saving,
  serialOf,
  tupleOf,
  type World,
} from "@populace/core";
import { PATHS, type Path, placesOf, Surfaces } from "@populace/navigation";

/** Read as coordinates, it is wherever the entity is now. */
export interface EntityValue {
  readonly entity: Handle;
}

/** Read as coordinates, it is where the entity was believed to be, even once that has gone. */
export interface Sighting extends EntityValue, Place {}

/** What a blackboard holds. Text that is read as an entity, or as coordinates, names the entity. */
export type Value = number | boolean | string | Place | EntityValue | Sighting | Path;

/** A point has no surface until it is stored on a blackboard, or read from one. */
export function fromLiteral(literal: Literal, kind: KeyKind): Value {
  if (typeof literal === "object") return placeAt(NO_SURFACE, literal[0], literal[1], literal[2] ?? Number.NaN);
  return typeof literal === "number" && (kind === "entity" || kind === "coordinates") ? `#${literal}` : literal;
}

/** A value as typed at a console: a number, true or false, a point such as `3,4` or `3,4,1`, or text. */
export function parseLiteral(text: string): Literal {
  if (Arguments.isNumber(text)) return Number(text);
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const parts = text
    .replace(/^[[(]\s*|\s*[\])]$/g, "")
    .split(/[\s,]+/)
    .filter(Boolean);
  const [x, y, z] = parts.map(Number);
  return (parts.length === 2 || parts.length === 3) && parts.every(Arguments.isNumber) ? tupleOf(x, y, z) : text;
}

/** For the kinds that not every literal suits: the `typeof` of those that do, and how to say so. */
const ACCEPTED: Partial<Record<KeyKind, { readonly types: readonly string[]; readonly wanted: string }>> = {
  number: { types: ["number"], wanted: "a number" },
  boolean: { types: ["boolean"], wanted: "true or false" },
  entity: { types: ["string", "number"], wanted: "an entity's name or id" },
  coordinates: { types: ["string", "number", "object"], wanted: "a point, or an entity's name or id" },
  path: { types: [], wanted: "a path, which only an operator can store" },
};

/** What is wrong with a value for a key of this kind, if anything. */
export function mismatch(name: string, kind: KeyKind, literal: Literal): string | undefined {
  const accepted = ACCEPTED[kind];
  if (!accepted || accepted.types.includes(typeof literal)) return undefined;
  return `${name} takes ${accepted.wanted}, not ${JSON.stringify(literal)}`;
}

/** Like `fromLiteral`, but an entity that is named must exist now, and is held by its handle. */
export function fromConsole(world: World, name: string, kind: KeyKind, text: string): Value {
  const literal = parseLiteral(text);
  const problem = mismatch(name, kind, literal);
  if (problem) throw new CommandError(problem);
  // It throws for a point that could mean several floors.
  if (typeof literal === "object") world.use(Surfaces).locate(...literal);
  if (typeof literal === "object" || (kind !== "entity" && kind !== "coordinates")) return fromLiteral(literal, kind);
  const entity = world.find(text);
  if (!entity)
    throw CommandError.unknown(
      "entity",
      text,
      world.names.filter((known) => known !== undefined),
    );
  return { entity: world.handle(entity) };
}

export type StoredValue = number | boolean | string | Place | { readonly entity: number } | { readonly path: number };

export function saveValue(value: Value, saving: Saving): StoredValue {
  if (typeof value !== "object") return value;
  if ("entity" in value) return { ...value, entity: serialOf(value.entity) };
  if ("x" in value) return value;
  const stored = { path: 0 };
  saving.referInTurn(PATHS, value, (number) => {
    stored.path = number;
  });
  return stored;
}

export function loadValue(stored: StoredValue, loading: Loading): Value {
  if (typeof stored !== "object") return stored;
  if ("entity" in stored) return { ...stored, entity: loading.handle(stored.entity) };
  return "x" in stored ? stored : loading.lookUp(PATHS, stored.path);
}

/** A value as plain JSON, with entities by their public ids. */
export function describeValue(value: Value, overlaps: Overlaps): unknown {
  if (typeof value !== "object") return value;
  if ("entity" in value) return { entity: serialOf(value.entity) };
  return "points" in value
    ? { path: placesOf(value).map((place) => overlaps.tupleOf(place)) }
    : overlaps.tupleOf(value);
}
