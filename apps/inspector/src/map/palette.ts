export const INK = {
  ground: "#11151c",
  floor: "#1f2734",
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

export const TAU: number = 2 * Math.PI;
export const FAMILY = "system-ui, sans-serif";

const SIDES = ["#6cb8ff", "#ff8f7a", "#7fdca4", "#f4cd6e", "#c9a2ff", "#62dcd8", "#ff9ed2", "#c3d96a"];
const sides = new Map<string, string>();

/** Factions get their colours in the order in which they are first seen. */
export function inkOfFaction(faction: string | undefined): string {
  if (faction === undefined) return "#b8c3d4";
  const ink = sides.get(faction) ?? SIDES[sides.size % SIDES.length];
  sides.set(faction, ink);
  return ink;
}
