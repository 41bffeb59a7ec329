/** A bitECS id: an index into component arrays. Ids are reused at once, so never keep one past the current call. */
export type Entity = number;

/** A lasting reference to an entity. Its generation is the spawn serial, which no other entity ever gets. */
export type Handle = number & { readonly brand: "Handle" };

export const NO_ENTITY: Entity = 0;
export const NO_HANDLE = 0 as Handle;

/** A handle is `serial * ID_SPAN + id`, which a double holds exactly for the first 2^33 spawns. */
export const ID_SPAN = 2 ** 20;

export function serialOf(handle: Handle): number {
  return Math.floor(handle / ID_SPAN);
}

/** As `World.resolve`, from the world's `serial` column. */
export function resolveHandle(serial: Float64Array, handle: Handle): Entity {
  const entity = handle & (ID_SPAN - 1);
  return serial[entity] * ID_SPAN + entity === handle ? entity : NO_ENTITY;
}

/** The game's own id for an entity; or, for one that it has given none, the entity's name or `#12`. */
export type EntityId = number | string;
