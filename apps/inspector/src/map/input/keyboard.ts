import { selected } from "../../shell/session.js";
import { isFollowing, mayUse, selectAndShow, TOOLS, tool } from "../map-state.js";
import type { Scene } from "../scene.js";
import { isActive } from "../sprites.js";
import { middleOf } from "../view.js";
import { drive, play } from "./player.js";
import { applyTool, attackByKey } from "./tools.js";

export const ZOOM_STEP = 1.4;
const MIN_PAN_PX = 8;
const ORBIT_RADIANS = Math.PI / 12;

type Directions = Readonly<Record<string, readonly [number, number]>>;
const PANS: Directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ORBITS: Directions = { q: [1, 0], e: [-1, 0], z: [0, -1], x: [0, 1] };
const CLIMBS: Readonly<Record<string, number>> = { PageUp: 1, PageDown: -1 };
/** By the key's position, so that it works in any keyboard layout. */
const WALKS: Directions = { KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1] };

function selectNext({ sprites }: Scene, step: number): void {
  const ids = sprites.all.filter(isActive).map(({ state }) => state.id);
  const at = ids.indexOf(selected.value ?? 0);
  const id = ids.at(at < 0 ? Math.min(0, step) : (at + step) % ids.length);
  if (id !== undefined) selectAndShow(id);
}

/** Returns whether the key means anything to the map. */
function press(scene: Scene, { key, shiftKey }: KeyboardEvent): boolean {
  const { camera } = scene;
  const orbit = ORBITS[key.toLowerCase()];
  const wanted = /^\d$/.test(key) && TOOLS[Number(key) - 1];
  if (wanted) {
    if (mayUse(wanted)) tool.value = wanted;
  } else if (PANS[key]) {
    const pixels = Math.ceil(MIN_PAN_PX / camera.scale) * (shiftKey ? 8 : 1) * camera.scale;
    isFollowing.value = false;
    scene.pointer = "keyboard";
    camera.drag({ x: PANS[key][0] * pixels, y: PANS[key][1] * pixels }, { x: 0, y: 0 });
  } else if (CLIMBS[key]) scene.view.climb(CLIMBS[key]);
  else if (orbit && camera.orbit) camera.orbit(orbit[0] * ORBIT_RADIANS, orbit[1] * ORBIT_RADIANS);
  else if (key === "Enter") {
    scene.pointer = "keyboard";
    if (tool.value === "Play") attackByKey(scene);
    else applyTool(scene, middleOf(camera));
  } else if (key === "+" || key === "=") camera.zoom(ZOOM_STEP);
  else if (key === "-") camera.zoom(1 / ZOOM_STEP);
  else if (key === "0") scene.fit();
  else if (key.toLowerCase() === "f") isFollowing.value = !isFollowing.value;
  else if (key.toLowerCase() === "n") selectNext(scene, shiftKey ? -1 : 1);
  else if (key.toLowerCase() === "h" && tool.value === "Play") void play("halt");
  else if (key === "Escape" && tool.value === "Select") selected.value = undefined;
  else if (key === "Escape") tool.value = "Select";
  else return false;
  return true;
}

export function listenToKeyboard(element: HTMLElement, scene: Scene): void {
  const held = new Set<string>();
  function walk(): void {
    const along = (axis: number): number => [...held].reduce((sum, code) => sum + WALKS[code][axis], 0);
    // W walks up the picture, however that is turned.
    const [cos, sin] = [Math.cos(scene.camera.heading), Math.sin(scene.camera.heading)];
    drive(+(along(0) * cos - along(1) * sin).toFixed(3), +(along(0) * sin + along(1) * cos).toFixed(3));
  }
  function keyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (tool.value === "Play" && WALKS[event.code]) {
      held.add(event.code);
      walk();
    } else if (!press(scene, event)) return;
    event.preventDefault();
    event.stopPropagation();
    scene.markDirty();
  }
  function focus(): void {
    if (element.matches(":focus-visible")) scene.pointer ??= "keyboard";
    scene.markDirty();
  }
  function blur(): void {
    held.clear();
    walk();
    if (scene.pointer === "keyboard") scene.pointer = undefined;
    scene.markDirty();
  }
  scene.listen("keydown", keyDown);
  scene.listen("keyup", ({ code }) => held.delete(code) && walk());
  scene.listen("focus", focus);
  scene.listen("blur", blur);
}
