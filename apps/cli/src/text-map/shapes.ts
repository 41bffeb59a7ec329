import { DIRECTED_TONES, heightIn, type Shape, type Tone } from "@populace/client";
import { type Canvas, Colour } from "./canvas.js";
import type { LineDrawer } from "./line-drawer.js";
import type { Projection } from "./projection.js";

/** Each tone has a mark as well as a colour, so that a drawing reads without colour too. Later ones go on top. */
export const TONES: Readonly<Record<Tone, { readonly colour: string; readonly mark: string }>> = {
  void: { colour: Colour.faint, mark: "~" },
  blocked: { colour: Colour.red, mark: "x" },
  free: { colour: Colour.green, mark: "·" },
  costly: { colour: Colour.yellow, mark: "$" },
  info: { colour: Colour.blue, mark: "•" },
  link: { colour: Colour.magenta, mark: "o" },
  route: { colour: Colour.cyan, mark: "*" },
  interest: { colour: Colour.green, mark: "+" },
  danger: { colour: Colour.red, mark: "!" },
  chosen: { colour: `${Colour.bold};${Colour.yellow}`, mark: "»" },
};

const TONE_ORDER = Object.keys(TONES);

export const styleOf = (tone: Tone): (typeof TONES)[Tone] => (Object.hasOwn(TONES, tone) ? TONES[tone] : TONES.info);

/** A shape, if any of it is on the storey that is shown; or those of its dots that are. */
function onStorey(shape: Shape, projection: Projection): Shape | [] {
  const points = shape.points.filter((_, at) => projection.isOnStorey(heightIn(shape, at >> 1)));
  if (points.length === 0) return [];
  return shape.kind === "dots" ? { ...shape, points } : shape;
}

/** Draws every shape except labels. */
export function drawShapes(shapes: readonly Shape[], canvas: Canvas, projection: Projection, pen: LineDrawer): void {
  const ordered = shapes
    .flatMap((shape) => onStorey(shape, projection))
    .sort((a, b) => TONE_ORDER.indexOf(a.tone) - TONE_ORDER.indexOf(b.tone));
  for (const { kind, tone, points } of ordered) {
    const { colour } = styleOf(tone);
    if (kind === "line") {
      for (let i = 2; i < points.length; i += 2)
        pen.line(points[i - 2], points[i - 1], points[i], points[i + 1], colour);
    } else if (kind === "polygon") {
      for (let i = 0; i < points.length; i += 2) {
        const next = (i + 2) % points.length;
        pen.edge(points[i], points[i + 1], points[next], points[next + 1], colour);
      }
    }
  }
  for (const shape of ordered) {
    const { colour, mark } = styleOf(shape.tone);
    const shade = shape.kind === "dots" && shape.value !== undefined && Math.round(9 * shape.value);
    const points = markedPoints(shape, projection);
    for (let i = 0; i < points.length; i += 2) {
      const character = shade === false ? mark : String(Math.max(0, Math.min(9, shade || 0)));
      canvas.put(projection.column(points[i]), projection.row(points[i + 1]), character, colour);
    }
  }
}

function markedPoints({ kind, tone, points }: Shape, { scale }: Projection): readonly number[] {
  if (kind === "dots") return points;
  if (kind === "line") return DIRECTED_TONES.has(tone) ? points.slice(-2) : [];
  if (kind === "label" || (tone !== "blocked" && tone !== "costly")) return [];
  const [xs, ys] = [0, 1].map((axis) => points.filter((_, index) => index % 2 === axis));
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const hasRoomInside = (right - left) * scale.columns >= 2 && (bottom - top) * scale.rows >= 2;
  return hasRoomInside ? [(left + right) / 2, (top + bottom) / 2] : [];
}
