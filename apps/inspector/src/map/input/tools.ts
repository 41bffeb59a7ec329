import { centreOf, type Point, type PortalState, tileAt } from "@populace/client";
import { assign } from "../../shell/controls.js";
import { notify, quoteWord, runCommand, selected } from "../../shell/session.js";
import { brush, mayUse, spawned, type Tool, tool } from "../map-state.js";
import type { Scene } from "../scene.js";
import { isActive, type Sprite } from "../sprites.js";
import { play, playerBody } from "./player.js";

const PORTAL_PICK_PX = 14;
const STROKE_STEP_METRES = 0.25;
const MAX_STROKE_STEPS = 1000;

const place = ({ x, y }: Point): string => `${x.toFixed(3)} ${y.toFixed(3)}`;

export const flipPortal = ({ id, docked }: PortalState): void =>
  void runCommand(`${docked ? "undock" : "dock"} ${quoteWord(id)}`);

/** Paints the tiles along a line, apart from those that this stroke has painted already. */
export function paint(scene: Scene, from: Point, to: Point, painted: Set<string>): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const steps = Math.min(MAX_STROKE_STEPS, Math.ceil(length / STROKE_STEP_METRES) || 1);
  for (let step = 0; step <= steps; step++) {
    const share = step / steps;
    const tile = tileAt(scene.map, { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    const at = tile && place(centreOf(tile));
    if (!at || painted.has(at)) continue;
    painted.add(at);
    void runCommand(`tile ${at} ${quoteWord(brush.value)}`);
  }
}

async function spawn(at: Point): Promise<void> {
  const { ok, data } = await runCommand(`spawn ${quoteWord(spawned.value.trim())} ${place(at)}`);
  if (ok) selected.value = data.id as number;
}

function dock({ map, camera }: Scene, at: Point): void {
  const distanceTo = ({ from, to }: PortalState): number =>
    Math.min(...[from, to].map(([x, y]) => Math.hypot(x - at.x, y - at.y)));
  const [nearest] = map.portals.toSorted((a, b) => distanceTo(a) - distanceTo(b));
  if (nearest && distanceTo(nearest) <= 0.6 + PORTAL_PICK_PX / camera.scale) flipPortal(nearest);
  else notify("There is no end of a portal there.");
}

const isTarget = ({ state }: Sprite): boolean =>
  state.id !== playerBody.value && state.life !== null && state.life !== "dead";

/** The keyboard's attack is on the selected entity, or else on the nearest. */
export function attackByKey({ sprites }: Scene): void {
  const [own, chosen] = [sprites.get(playerBody.value), sprites.get(selected.value)];
  const target =
    chosen && isTarget(chosen) ? chosen : own && sprites.at(own, 30, (each) => isTarget(each) && isActive(each));
  if (target) void play(`attack ${target.state.id}`);
}

/** What a click, or Enter, does at a point of the world. */
export function applyTool(scene: Scene, at: Point): void {
  if (!mayUse(tool.value)) return;
  const actions: Record<Tool, () => unknown> = {
    Select: () => assign(selected, scene.spriteAt(at)?.state.id),
    Paint: () => paint(scene, at, at, new Set()),
    Spawn: () => spawn(at),
    Dock: () => dock(scene, at),
    Play() {
      const target = scene.spriteAt(at, isTarget);
      return play(target ? `attack ${target.state.id}` : `goto ${place(at)}`);
    },
  };
  actions[tool.value]();
}
