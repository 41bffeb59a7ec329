import type { Shape, Tone } from "@populace/client";
import { type Canvas, Ink } from "./canvas.js";
import type { Pen } from "./pen.js";
import type { Projection } from "./projection.js";

/** Each tone has a mark as well as a colour, so that a drawing reads without colour too. Later ones go on top. */
export const TONES: Readonly<Record<Tone, { readonly ink: string; readonly mark: string }>> = {
  void: { ink: Ink.faint, mark: "~" },
  blocked: { ink: Ink.red, mark: "x" },
  free: { ink: Ink.green, mark: "·" },
  costly: { ink: Ink.yellow, mark: "$" },
  info: { ink: Ink.blue, mark: "•" },
  link: { ink: Ink.magenta, mark: "o" },
  route: { ink: Ink.cyan, mark: "*" },
  interest: { ink: Ink.green, mark: "+" },
  danger: { ink: Ink.red, mark: "!" },
  chosen: { ink: `${Ink.bold};${Ink.yellow}`, mark: "»" },
};

const TONE_ORDER = Object.keys(TONES);
/** The lines whose far end means something. */
const POINTED: ReadonlySet<Tone> = new Set(["route", "interest", "danger", "chosen"]);

export const lookOf = (tone: Tone): (typeof TONES)[Tone] => (Object.hasOwn(TONES, tone) ? TONES[tone] : TONES.info);

/** Draws all but labels. */
export function drawShapes(shapes: readonly Shape[], canvas: Canvas, projection: Projection, pen: Pen): void {
  const ordered = shapes.toSorted((a, b) => TONE_ORDER.indexOf(a.tone) - TONE_ORDER.indexOf(b.tone));
  for (const { kind, tone, points } of ordered) {
    const { ink } = lookOf(tone);
    if (kind === "line") {
      for (let i = 2; i < points.length; i += 2) pen.line(points[i - 2], points[i - 1], points[i], points[i + 1], ink);
    } else if (kind === "polygon") {
      for (let i = 0; i < points.length; i += 2) {
        const next = (i + 2) % points.length;
        pen.edge(points[i], points[i + 1], points[next], points[next + 1], ink);
      }
    }
  }
  for (const shape of ordered) {
    const { ink, mark } = lookOf(shape.tone);
    const shade = shape.kind === "dots" && shape.value !== undefined && Math.round(9 * shape.value);
    const points = markedPoints(shape, projection);
    for (let i = 0; i < points.length; i += 2) {
      const character = shade === false ? mark : String(Math.max(0, Math.min(9, shade || 0)));
      canvas.put(projection.column(points[i]), projection.row(points[i + 1]), character, ink);
    }
  }
}

function markedPoints({ kind, tone, points }: Shape, { scale }: Projection): readonly number[] {
  if (kind === "dots") return points;
  if (kind === "line") return POINTED.has(tone) ? points.slice(-2) : [];
  if (kind === "label" || (tone !== "blocked" && tone !== "costly")) return [];
  const [xs, ys] = [0, 1].map((axis) => points.filter((_, index) => index % 2 === axis));
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const hasRoomInside = (right - left) * scale.columns >= 2 && (bottom - top) * scale.rows >= 2;
  return hasRoomInside ? [(left + right) / 2, (top + bottom) / 2] : [];
}
