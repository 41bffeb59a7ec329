import {
  centreOf,
  endsOf,
  FLOOR_REACH_METRES,
  type Point,
  type Point3,
  type PortalState,
  tileAt,
} from "@populace/client";
import { assign } from "../../shell/controls.js";
import { notify, quoteWord, runCommand, selected } from "../../shell/session.js";
import { brush, mayUse, spawned, type Tool, tool } from "../map-state.js";
import type { Scene } from "../scene.js";
import { isActive, type Sprite } from "../sprites.js";
import { play, playerBody } from "./player.js";

const PORTAL_PICK_PX = 14;
const STROKE_STEP_METRES = 0.25;
const MAX_STROKE_STEPS = 1000;

const place = ({ hasHeights }: Scene, { x, y, z }: Point3): string =>
  (hasHeights ? [x, y, z] : [x, y]).map((metres) => metres.toFixed(3)).join(" ");

export const flipPortal = ({ id, docked }: PortalState): void =>
  void runCommand(`${docked ? "undock" : "dock"} ${quoteWord(id)}`);

/** Paints the tiles along a line between two pixels, apart from those that this stroke has painted already. */
export function paint(scene: Scene, start: Point, end: Point, painted: Set<string>): void {
  const [from, to] = [scene.view.pointAt(start), scene.view.pointAt(end)];
  if (!from || !to) return;
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const steps = Math.min(MAX_STROKE_STEPS, Math.ceil(length / STROKE_STEP_METRES) || 1);
  for (let step = 0; step <= steps; step++) {
    const share = step / steps;
    const tile = tileAt(scene.map, {
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
      z: to.z,
    });
    const at = tile && place(scene, { ...centreOf(tile), z: tile.grid.z ?? 0 });
    if (!at || painted.has(at)) continue;
    painted.add(at);
    void runCommand(`tile ${at} ${quoteWord(brush.value)}`);
  }
}

async function spawn(at: string): Promise<void> {
  const { ok, data } = await runCommand(`spawn ${quoteWord(spawned.value.trim())} ${at}`);
  if (ok) selected.value = data.id as number;
}

function dock({ map, camera }: Scene, pixel: Point): void {
  const distanceTo = (portal: PortalState): number =>
    Math.min(
      ...endsOf(portal).map((end) => {
        const [x, y] = camera.toScreen(end);
        return camera.shows(end, 1) ? Math.hypot(x - pixel.x, y - pixel.y) : Infinity;
      }),
    );
  const [nearest] = map.portals.toSorted((a, b) => distanceTo(a) - distanceTo(b));
  if (nearest && distanceTo(nearest) <= 0.6 * camera.scale + PORTAL_PICK_PX) flipPortal(nearest);
  else notify("There is no end of a portal there.");
}

const isTarget = ({ state }: Sprite): boolean =>
  state.id !== playerBody.value && state.life !== null && state.life !== "dead";

/** The keyboard's attack is on the selected entity, or else on the nearest. */
export function attackByKey({ sprites }: Scene): void {
  const [own, chosen] = [sprites.get(playerBody.value), sprites.get(selected.value)];
  const target =
    chosen && isTarget(chosen)
      ? chosen
      : own &&
        sprites.at(
          own,
          30,
          (each) => isTarget(each) && isActive(each) && Math.abs(each.z - own.z) <= FLOOR_REACH_METRES,
        );
  if (target) void play(`attack ${target.state.id}`);
}

/** What a click, or Enter, does at a pixel. */
export function applyTool(scene: Scene, pixel: Point): void {
  if (!mayUse(tool.value)) return;
  const { view } = scene;
  function onFloor(act: (at: string) => unknown): void {
    const at = view.pointAt(pixel);
    if (at) act(place(scene, at));
    else notify("There is no floor there.");
  }
  const actions: Record<Tool, () => unknown> = {
    Select: () => assign(selected, view.spriteAt(pixel)?.state.id),
    Paint: () => paint(scene, pixel, pixel, new Set()),
    Spawn: () => onFloor(spawn),
    Dock: () => dock(scene, pixel),
    Play() {
      const target = view.spriteAt(pixel, isTarget);
      return target ? play(`attack ${target.state.id}`) : onFloor((at) => play(`goto ${at}`));
    },
  };
  actions[tool.value]();
}
