import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import { type Size, useSize } from "../../shell/use-size.js";

const STEP = 1.2;
const LEAST = 0.2;
const MIN_LEGIBLE = 0.6;
const MOST = 2;
const BORDERS_PX = 2;

type Zoom = { zoom: number; zoomBy(steps: number): void; fit(): void };

/** Fits a graph to its pane, as far as it stays legible, until the user zooms. A new `subject` is fitted again. */
export function useZoom(pane: RefObject<HTMLElement | null>, graph: Size, subject: string): Zoom {
  const { width = Infinity, height = Infinity } = useSize(pane) ?? {};
  const [wanted, setWanted] = useState<{ readonly subject: string; readonly zoom: number }>();
  const fitting = Math.min(1, (width - BORDERS_PX) / graph.width, (height - BORDERS_PX) / graph.height);
  const zoom = wanted?.subject === subject ? wanted.zoom : Math.max(MIN_LEGIBLE, fitting);
  const set = (to: number): void => setWanted({ subject, zoom: Math.max(LEAST, Math.min(MOST, to)) });
  return { zoom, zoomBy: (steps) => set(zoom * STEP ** steps), fit: () => set(fitting) };
}
