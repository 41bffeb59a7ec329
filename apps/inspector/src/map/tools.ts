import type { PortalState } from "@populace/client";
import { act, selected, tell, word } from "../shell/session.js";
import type { Point } from "./camera.js";
import { type Figure, isActive } from "./figures.js";
import { centreOf, tileAt } from "./grids.js";
import { brush, mayUse, spawned, tool } from "./map-state.js";
import { play, playerBody } from "./player.js";
import type { Scene } from "./scene.js";

const PORTAL_PICK_PX = 14;
const STROKE_STEP_METRES = 0.25;
const MOST_STROKE_STEPS = 1000;

const place = ({ x, y }: Point): string => `${x.toFixed(3)} ${y.toFixed(3)}`;

export const flipPortal = ({ id, docked }: PortalState): void => void act(`${docked ? "undock" : "dock"} ${word(id)}`);

/** Paints the tiles along a line, apart from those that this stroke has painted already. */
export function paint(scene: Scene, from: Point, to: Point, painted: Set<string>): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const steps = Math.min(MOST_STROKE_STEPS, Math.ceil(length / STROKE_STEP_METRES) || 1);
  for (let step = 0; step <= steps; step++) {
    const share = step / steps;
    const tile = tileAt(scene.map, { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    const at = tile && place(centreOf(tile));
    if (!at || painted.has(at)) continue;
    painted.add(at);
    void act(`tile ${at} ${word(brush.value)}`);
  }
}

async function spawn(at: Point): Promise<void> {
  const { ok, data } = await act(`spawn ${word(spawned.value.trim())} ${place(at)}`);
  if (ok) selected.value = data.id as number;
}

function dock({ map, camera }: Scene, at: Point): void {
  const distanceTo = ({ from, to }: PortalState): number =>
    Math.min(...[from, to].map(([x, y]) => Math.hypot(x - at.x, y - at.y)));
  const [nearest] = map.portals.toSorted((a, b) => distanceTo(a) - distanceTo(b));
  if (nearest && distanceTo(nearest) <= 0.6 + PORTAL_PICK_PX / camera.scale) flipPortal(nearest);
  else tell("There is no end of a portal there.");
}

const isTarget = ({ state }: Figure): boolean =>
  state.id !== playerBody.value && state.life !== null && state.life !== "dead";

/** The keyboard's attack is on the selected entity, or else on the nearest. */
export function attackByKey({ figures }: Scene): void {
  const [own, chosen] = [figures.get(playerBody.value), figures.get(selected.value)];
  const target =
    chosen && isTarget(chosen) ? chosen : own && figures.at(own, 30, (each) => isTarget(each) && isActive(each));
  if (target) void play(`attack ${target.state.id}`);
}

/** What a click, or Enter, does at a point of the world. */
export function applyTool(scene: Scene, at: Point): void {
  if (!mayUse(tool.value)) return;
  switch (tool.value) {
    case "Select":
      selected.value = scene.figureAt(at)?.state.id;
      break;
    case "Paint":
      paint(scene, at, at, new Set());
      break;
    case "Spawn":
      void spawn(at);
      break;
    case "Dock":
      dock(scene, at);
      break;
    case "Play": {
      const target = scene.figureAt(at, isTarget);
      void play(target ? `attack ${target.state.id}` : `goto ${place(at)}`);
    }
  }
}
