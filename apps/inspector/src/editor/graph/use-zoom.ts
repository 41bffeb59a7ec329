import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const STEP = 1.2;
const LEAST = 0.2;
const LEAST_LEGIBLE = 0.6;
const MOST = 2;

interface Size {
  readonly width: number;
  readonly height: number;
}

interface Zoom {
  readonly zoom: number;
  zoomBy(steps: number): void;
  fit(): void;
}

/** A graph is fitted to its pane, as far as it stays legible, until the user zooms. That lasts while `subject` does. */
export function useZoom(pane: RefObject<HTMLElement | null>, graph: Size, subject: string): Zoom {
  const [room, setRoom] = useState<Size>();
  const [wanted, setWanted] = useState<{ readonly subject: string; readonly zoom: number }>();
  useLayoutEffect(() => {
    const element = pane.current as HTMLElement;
    // With its scroll bars, which come and go with the zoom.
    const sizes = new ResizeObserver(() => {
      if (element.offsetWidth > 0) setRoom({ width: element.offsetWidth - 2, height: element.offsetHeight - 2 });
    });
    sizes.observe(element);
    return () => sizes.disconnect();
  }, []);
  const fitting = room ? Math.min(1, room.width / graph.width, room.height / graph.height) : 1;
  const zoom = wanted?.subject === subject ? wanted.zoom : Math.max(LEAST_LEGIBLE, fitting);
  const set = (to: number): void => setWanted({ subject, zoom: Math.max(LEAST, Math.min(MOST, to)) });
  return { zoom, zoomBy: (steps) => set(zoom * STEP ** steps), fit: () => set(fitting) };
}
