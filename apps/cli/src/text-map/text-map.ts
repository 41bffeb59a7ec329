import { type EntityState, heightIn, type Mirror, type Overlay, type Shape } from "@populace/client";
import { graphemes } from "../plain-text.js";
import { Canvas, Colour } from "./canvas.js";
import { Labels } from "./labels.js";
import { LineDrawer } from "./line-drawer.js";
import type { Projection } from "./projection.js";
import { drawShapes, styleOf } from "./shapes.js";
import { drawTerrain, shadeTile } from "./terrain.js";

type Entity = Readonly<EntityState>;

export interface TextMap {
  readonly canvas: Canvas;
  /** The entities that are on it. */
  readonly shown: readonly Entity[];
  /** How many of the overlays' labels found no room. */
  readonly labelsLeftOut: number;
}

/** The least zoom, in columns per metre, at which names and body outlines are drawn. */
const NAMES_FROM_SCALE = 4;
const OUTLINES_FROM_SCALE = 8;
const PROTOTYPE_COLOURS = [Colour.cyan, Colour.green, Colour.magenta, Colour.yellow, Colour.blue];

export function colourOf({ anchored, life, proto }: Entity): string {
  if (life === "dead") return Colour.faint;
  if (life === "critical") return Colour.red;
  if (anchored) return Colour.yellow;
  const hash = [...proto].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 9973, 0);
  return `${Colour.bold};${PROTOTYPE_COLOURS[hash % PROTOTYPE_COLOURS.length]}`;
}

export const glyphOf = ({ glyph }: Entity): string => graphemes(glyph)[0] ?? "?";

/** One frame of one storey: the ground, then the overlays, then the entities, and labels wherever room is left. */
export function drawTextMap(
  mirror: Mirror,
  overlays: ReadonlyMap<string, Overlay>,
  projection: Projection,
  followed: number | undefined,
): TextMap {
  const canvas = new Canvas(projection.width, projection.height);
  const pen = new LineDrawer(canvas, projection);
  const labels = new Labels(canvas);
  const shapes = [...overlays.values()].flatMap((overlay) => overlay.shapes);
  const isShown = (x: number, y: number, z: number): boolean =>
    projection.isOnStorey(z) && canvas.contains(projection.column(x), projection.row(y));
  // Where entities share a cell, the most prominent is drawn last, and so is the one seen.
  const prominence = ({ id, anchored, life }: Entity): number =>
    id === followed ? 3 : life === "dead" ? 0 : anchored ? 1 : 2;
  const shown = [...mirror.entities.values()].filter(({ x, y, z }) => isShown(x, y, z));
  shown.sort((a, b) => prominence(a) - prominence(b));

  drawTerrain(mirror.map, canvas, projection, overlays.has("breadcrumbs"));
  for (const entity of shown) if (entity.anchored) shadeTile(mirror.map, canvas, projection, entity);
  if (projection.scale.columns >= OUTLINES_FROM_SCALE && !shapes.some(({ tone }) => tone === "chosen")) {
    for (const entity of shown) outline(entity, pen);
  }
  drawShapes(shapes, canvas, projection, pen);
  for (const entity of shown) {
    const [column, row] = [projection.column(entity.x), projection.row(entity.y)];
    canvas.write(column, row, glyphOf(entity), colourOf(entity) + (entity.id === followed ? `;${Colour.inverse}` : ""));
    if (!entity.anchored) labels.reserve(column, row);
  }

  const written = shapes.filter(
    (shape) => shape.kind === "label" && isShown(shape.points[0], shape.points[1], heightIn(shape, 0)),
  );
  written.sort((a, b) => Number(b.entity === followed) - Number(a.entity === followed));
  const labelsLeftOut = written.filter((shape) => !placeLabel(shape, mirror, projection, labels)).length;
  if (projection.scale.columns >= NAMES_FROM_SCALE) {
    const labelled = new Set(written.map(({ entity }) => entity));
    for (const { id, name, x, y, radius, anchored } of shown) {
      if (name === null || anchored || labelled.has(id)) continue;
      labels.place(projection.column(x), projection.row(y), [[name]], Colour.plain, gapBeside(radius, projection) || 1);
    }
  }
  return { canvas, shown, labelsLeftOut };
}

const gapBeside = (radius: number, { scale }: Projection): number =>
  scale.columns >= OUTLINES_FROM_SCALE ? Math.ceil(radius * scale.columns) : 0;

/** Draws the body's circle, and a spoke in the direction that it faces. */
function outline(entity: Entity, pen: LineDrawer): void {
  const { x, y, radius, facing, anchored, life } = entity;
  if (anchored || radius === 0 || life === "dead") return;
  pen.circle(x, y, radius, colourOf(entity));
  pen.line(x, y, x + radius * Math.cos(facing), y + radius * Math.sin(facing), colourOf(entity));
}

function placeLabel(shape: Shape, mirror: Mirror, projection: Projection, labels: Labels): boolean {
  // Deltas come more often than overlays, so an entity's label goes where the entity now is.
  const entity = shape.entity === undefined ? undefined : mirror.entities.get(shape.entity);
  const [x, y] = entity ? [entity.x, entity.y] : shape.points;
  const lines = (shape.text ?? "").split("\n");
  const variants = [lines, ...(entity?.task ? [[entity.task]] : [lines.slice(0, 1)])];
  const colour = entity ? colourOf(entity).replace(`${Colour.bold};`, "") : styleOf(shape.tone).colour;
  const gap = gapBeside(entity?.radius ?? 0, projection);
  return labels.place(projection.column(x), projection.row(y), variants, colour, gap);
}
