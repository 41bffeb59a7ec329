// 0.1.0 never cleared away what respawning fighters dropped, and kept no note of which items those were. A world that they
// have filled could never respawn anyone again, as a spawn needs room for its items.
import type { StoredComponent, WorldState } from "@populace/core";

const CROWDED_SHARE = 0.75;

/**
 * In a crowded world with respawning entities, marks each unnamed item that was dropped, and not placed, as spare.
 * They get no time limit, so one goes only when its room is needed.
 */
export function upgradeLitter(state: WorldState): WorldState {
  const { entities, capacity } = state;
  const sections = state.sections as Readonly<Record<string, StoredComponent | undefined>>;
  if (!(sections.respawning ?? sections.respawnQueue) || entities.id.length < CROWDED_SHARE * capacity) return state;
  const [items, onMap, placed, hosted, timed] = ["items", "transforms", "origins", "hosted", "litter"].map(
    (name) => new Set(Array.from(sections[name]?.id ?? [])),
  );
  const dropped = Array.from(entities.id).filter(
    (id, at) =>
      items.has(id) && onMap.has(id) && !placed.has(id) && !hosted.has(id) && !timed.has(id) && !entities.name[at],
  );
  if (dropped.length === 0) return state;
  const ids = [...timed, ...dropped];
  const goneAt = sections.litter?.goneAt as ArrayLike<number> | undefined;
  const litter = {
    id: ids,
    goneAt: ids.map((id, at) => (timed.has(id) ? (goneAt?.[at] ?? 0) : Infinity)),
    isSpare: ids.map((id) => +!timed.has(id)),
    floorSeconds: ids.map((id) => (timed.has(id) ? 0 : Infinity)),
  };
  return { ...state, sections: { ...sections, litter } };
}
