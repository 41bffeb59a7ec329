import { flags } from "@populace/content";
import type { z } from "zod";

/** Saves hold their bits, so the list may only grow at its end. */
export const SOUND_KINDS = ["World", "Combat", "Player", "Danger", "Carcass", "Meat", "Garbage"] as const;
type SoundKind = (typeof SOUND_KINDS)[number];

export const Sound = Object.fromEntries(SOUND_KINDS.map((kind, bit) => [kind, 1 << bit])) as Readonly<
  Record<SoundKind, number>
>;
export const FOODS = Sound.Carcass | Sound.Meat;
export const SCENTS = FOODS | Sound.Garbage;

/** A list of kinds, given as their bits. */
export function soundMask(fallback: readonly SoundKind[]): z.ZodType<number> {
  return flags(SOUND_KINDS, fallback).transform((kinds) => kinds.reduce((mask, kind) => mask | Sound[kind], 0));
}

export function soundNames(mask: number): string[] {
  return SOUND_KINDS.filter((kind) => mask & Sound[kind]);
}
