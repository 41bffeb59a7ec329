import { type GroundLook, lookOf, type MapState } from "@populace/client";
import { Colour } from "./canvas.js";

const LOOKS: Readonly<Record<GroundLook, readonly [mark: string, colour: string]>> = {
  hurts: ["≡", Colour.red],
  liquid: ["≈", Colour.blue],
  barred: ["░", Colour.magenta],
  slow: [",", Colour.yellow],
  other: [":", Colour.green],
};

/** How floor of a kind of ground is drawn. Kind 0 is plain. */
export function floorMark({ grounds }: MapState, kind: number): readonly [mark: string, colour: string] {
  const ground = grounds?.[kind - 1];
  return ground ? LOOKS[lookOf(ground)] : [".", Colour.faint];
}
