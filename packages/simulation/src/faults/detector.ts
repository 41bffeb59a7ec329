import type { Histories } from "./histories.js";
import type { History } from "./history.js";
import type { Fault } from "./kinds.js";
import type { Scene } from "./scene.js";

/** Detectors that judge a state look this often. */
export const LOOK_SECONDS = 0.1;

export interface Detector {
  /** When it is asked: every `LOOK_SECONDS`, or after each tick in which an event has happened to its NPC. */
  readonly runs: "onLook" | "onEvent";
  /** Starts to watch one NPC. The function that it returns gives the fault that the NPC shows now, if any. */
  watch(npc: History, scene: Scene, histories: Histories): () => Fault | undefined;
}

/** A figure for a message. */
export function rounded(value: number): number {
  return Number(value.toFixed(1));
}
