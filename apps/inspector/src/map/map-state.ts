import { computed, signal } from "@preact/signals";
import { isAdmin, link, role, selected } from "../shell/session.js";

export const TOOLS = ["Select", "Paint", "Spawn", "Dock", "Play"] as const;
export type Tool = (typeof TOOLS)[number];

export const tool = signal<Tool>("Select");
/** The tile character that is painted. */
export const brush = signal("#");
export const spawned = signal("Wanderer");
/** Whether the camera follows the selected entity, or the player's body. */
export const isFollowing = signal(false);
/** A plan shows the storey that is nearest to this height. */
export const storey = signal(0);
/** In three dimensions, nothing above this height is drawn. */
export const cut = signal(Infinity);
/** Whether a world with meshes is to be shown in three dimensions, and why that could not be done. */
export const wants3D = signal(true);
export const whyNo3D = signal<string | undefined>(undefined);
export const isIn3D = signal(false);
/** An entity that the map has been asked to bring into view. */
export const entityToShow = signal<{ readonly id: number } | undefined>(undefined);

const mayPlay = computed(() => link.value.state === "connected" && role.value !== "viewer");

export const mayUse = (wanted: Tool): boolean =>
  wanted === "Select" || (wanted === "Play" ? mayPlay.value : isAdmin.value);

export function selectAndShow(id: number): void {
  selected.value = id;
  entityToShow.value = { id };
}
