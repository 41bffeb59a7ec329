import type { StoredComponent, WorldState } from "@populace/core";

// Values of the column `company`.
const ALONE = 1;
const COASTING = 2;

/** 0.1.0 noted once, for the whole crowd, that no body may coast in the next step. Now each body's own state says so. */
export function upgradeCrowd(state: WorldState): WorldState {
  const { crowd, ...sections } = state.sections as { crowd?: { mayCoast: boolean }; motion?: StoredComponent };
  const company = sections.motion?.company as ArrayLike<number> | undefined;
  if (crowd?.mayCoast || !company) return { ...state, sections };
  const steered = Uint8Array.from(company, (value) => (value === COASTING ? ALONE : value));
  return { ...state, sections: { ...sections, motion: { ...sections.motion, company: steered } } };
}
