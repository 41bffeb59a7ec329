import { LINK_NEEDS } from "@populace/core";

/** What a body can do about things in its way, and which links and ground are open to it. */
export const PathFlag = {
  Interact: 1,
  Pry: 2,
  Smash: 4,
  Climb: 8,
  Jump: 16,
  Swim: 32,
  Fly: 64,
  /** No ability: an agent profile has it while the body stands on ground that it keeps off. */
  Stranded: 128,
} as const;

/** The abilities that a link or a kind of ground can need, by the words that files have for them. */
export const NEED_FLAGS = {
  jump: PathFlag.Jump,
  climb: PathFlag.Climb,
  swim: PathFlag.Swim,
  fly: PathFlag.Fly,
} as const;

/** Whether these `PathFlag` bits meet a need: one of them, or 0. A flier has no need to jump, climb or swim. */
export function meetsNeed(flags: number, needs: number): boolean {
  return needs === 0 || (flags & (needs | PathFlag.Fly)) !== 0;
}

/** The word for a need, or undefined for none. */
export function nameOfNeed(needs: number): keyof typeof NEED_FLAGS | undefined {
  return LINK_NEEDS.find((name) => NEED_FLAGS[name] === needs);
}
