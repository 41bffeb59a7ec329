import type { Tone } from "@populace/client";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useInterval } from "../shell/polling.js";
import { client } from "../shell/session.js";
import { isPartial } from "./drawing/overlays.js";
import { drawMark, TONES } from "./drawing/tones.js";

const SWATCH = { width: 36, height: 12 };

function Swatch({ tone }: { readonly tone: Tone }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const ctx = canvas.current?.getContext("2d");
    if (!ctx) return;
    const { colour, dash, width, mark } = TONES[tone];
    ctx.scale(2, 2);
    ctx.fillStyle = ctx.strokeStyle = colour;
    drawMark(ctx, mark, 30, 6, 3);
    ctx.lineWidth = width;
    ctx.setLineDash(dash);
    ctx.stroke(new Path2D("M0 6H22"));
  }, [tone]);
  return (
    <canvas ref={canvas} width={2 * SWATCH.width} height={2 * SWATCH.height} style={{ width: `${SWATCH.width}px` }} />
  );
}

/** The legend of the overlays' tones, with notes on views that are cut short or empty. */
export function OverlayLegend(): JSX.Element | null {
  useInterval(400);
  const overlays = [...(client.value?.overlays.values() ?? [])];
  if (overlays.length === 0) return null;
  const tones = (Object.keys(TONES) as Tone[]).filter((tone) =>
    overlays.some(({ shapes }) => shapes.some((shape) => shape.tone === tone)),
  );
  const partial = overlays.filter(isPartial).map(({ view }) => view);
  const empty = overlays.filter(({ shapes }) => shapes.length === 0).map(({ view }) => view);
  return (
    <ul class="map-key" aria-label="Key to the overlays">
      {tones.map((tone) => (
        <li key={tone}>
          <Swatch tone={tone} /> {tone}
        </li>
      ))}
      {partial.length > 0 && <li class="map-warning">⚠ Zoom in to see all of: {partial.join(", ")}</li>}
      {empty.length > 0 && <li class="dim">Nothing to draw here now: {empty.join(", ")}</li>}
    </ul>
  );
}
