import type { StoredComponent, WorldState } from "@populace/core";

const THROW_METRES_PER_SECOND = 12;

/** A column in which every value is 0 is not stored. */
function read(component: StoredComponent | undefined, column: string, id: number): number {
  const values = component?.[column] as ArrayLike<number> | undefined;
  return values?.[Array.from(component?.id ?? []).indexOf(id)] ?? 0;
}

/** 0.1.0 kept grenades in the list `liveGrenades`, and thrown items in the component `missiles`. Both go into one list. */
export function upgradeMissiles(state: WorldState): WorldState {
  const { liveGrenades = [], missiles: _, ...others } = state.sections;
  const { missiles, transforms, decoys } = state.sections as Readonly<Record<string, StoredComponent | undefined>>;
  const items = Array.from(missiles?.id ?? [], (id) => ({
    x: read(transforms, "x", id),
    y: read(transforms, "y", id),
    metresLeft: read(missiles, "metresLeft", id),
    body: id,
    directionX: read(missiles, "directionX", id),
    directionY: read(missiles, "directionY", id),
    speed: THROW_METRES_PER_SECOND,
    loudness: read(decoys, "loudness", id),
    thrower: 0,
  }));
  const all = [...(liveGrenades as readonly unknown[]), ...items];
  return all.length === 0 ? state : { ...state, sections: { ...others, missiles: all } };
}
