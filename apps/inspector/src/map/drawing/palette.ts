import { type GroundLook, lookOf, type MapState } from "@populace/client";

export const COLOUR = {
  ground: "#11151c",
  floor: "#1f2734",
  mesh: "#2b4548",
  seam: "#283243",
  wall: "#4b586f",
  wallEdge: "#7585a1",
  text: "#dfe5ee",
  dim: "#9aa7ba",
  plate: "#0c0f15dd",
  accent: "#62b0ff",
  good: "#63d49a",
  warn: "#f2c261",
  bad: "#ff8a80",
  door: "#d9a653",
  glass: "#7fd3ea",
  furniture: "#7a6650",
  item: "#e4d08a",
  portal: "#d39bff",
} as const;

const GROUND_COLOURS: Readonly<Record<GroundLook, string>> = {
  hurts: "#a8431f",
  liquid: "#1f5686",
  barred: "#54406e",
  slow: "#57452c",
  other: "#31593f",
};

/** `kind` counts from 1. */
export function colourOfGround({ grounds }: Pick<MapState, "grounds">, kind: number): string {
  const ground = grounds?.[kind - 1];
  return GROUND_COLOURS[ground ? lookOf(ground) : "other"];
}

export const TAU: number = 2 * Math.PI;
export const FONT_FAMILY = "system-ui, sans-serif";

const NAMED_COLOURS = new Map([
  ["blue", "#6cb8ff"],
  ["red", "#ff8f7a"],
  ["green", "#7fdca4"],
  ["yellow", "#f4cd6e"],
  ["purple", "#c9a2ff"],
  ["teal", "#62dcd8"],
  ["pink", "#ff9ed2"],
  ["lime", "#c3d96a"],
]);
const ofFaction = new Map<string, string>();

function newColour(faction: string): string {
  const [all, taken] = [[...NAMED_COLOURS.values()], [...ofFaction.values()]];
  const named = faction
    .split(/(?=[A-Z])|[^A-Za-z]/)
    .map((part) => NAMED_COLOURS.get(part.toLowerCase().replace(/s$/, "")));
  return [...named, ...all].find((colour) => colour && !taken.includes(colour)) ?? all[ofFaction.size % all.length];
}

/** A faction named after a colour gets that colour, if it is free. Others get the next free one when first seen. */
export function colourOfFaction(faction: string | undefined): string {
  if (faction === undefined) return "#b8c3d4";
  const colour = ofFaction.get(faction) ?? newColour(faction);
  ofFaction.set(faction, colour);
  return colour;
}
