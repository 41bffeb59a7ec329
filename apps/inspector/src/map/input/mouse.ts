import type { Point } from "@populace/client";
import { isFollowing, mayUse, tool } from "../map-state.js";
import type { Scene } from "../scene.js";
import { middleOf } from "../view.js";
import { applyTool, paint } from "./tools.js";

/** A press that moves less than this is a click. */
const DRAG_PX = 4;
const ZOOM_A_WHEEL_PX = 0.002;
const WHEEL_LINE_PX = 30;
const RADIANS_A_PX = 0.006;

interface Press {
  last: Point;
  isDrag: boolean;
  /** Whether it turns a camera that can be turned. */
  readonly orbits: boolean;
  /** The tiles painted so far, if this press paints. */
  readonly painted: Set<string> | undefined;
}

export function listenToMouse(element: HTMLElement, scene: Scene): void {
  let press: Press | undefined;
  function pixelOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
  function pointAt(pixel: Point | undefined): void {
    scene.pointer = pixel;
    scene.markDirty();
  }

  scene.listen("pointerdown", (event) => {
    if (!event.isPrimary) return;
    element.setPointerCapture(event.pointerId);
    element.focus();
    const paints = event.button === 0 && !event.shiftKey && tool.value === "Paint" && mayUse("Paint");
    press = {
      last: pixelOf(event),
      isDrag: false,
      orbits: event.button !== 0 || event.ctrlKey,
      painted: paints ? new Set() : undefined,
    };
    pointAt(press.last);
    if (press.painted) paint(scene, press.last, press.last, press.painted);
  });
  scene.listen("pointermove", (event) => {
    if (!event.isPrimary) return;
    const pixel = pixelOf(event);
    pointAt(pixel);
    if (!press) return;
    press.isDrag ||= Math.hypot(pixel.x - press.last.x, pixel.y - press.last.y) >= DRAG_PX;
    if (!press.isDrag) return;
    const { camera } = scene;
    const from = press.last;
    press.last = pixel;
    if (press.painted) paint(scene, from, pixel, press.painted);
    else if (press.orbits && camera.orbit)
      camera.orbit((pixel.x - from.x) * RADIANS_A_PX, (pixel.y - from.y) * RADIANS_A_PX);
    else {
      isFollowing.value = false;
      camera.drag(from, pixel);
    }
  });
  scene.listen("pointerup", (event) => {
    if (press && !press.isDrag && !press.painted && event.button === 0) applyTool(scene, pixelOf(event));
    press = undefined;
  });
  scene.listen("pointercancel", () => {
    press = undefined;
  });
  scene.listen("pointerleave", () => pointAt(undefined));
  scene.listen("contextmenu", (event) => event.preventDefault());
  scene.listen("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX);
    const { camera } = scene;
    camera.zoom(Math.exp(-pixels * ZOOM_A_WHEEL_PX), isFollowing.value ? middleOf(camera) : pixelOf(event));
  });
}
