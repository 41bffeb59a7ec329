import {
  type Entity,
  NO_ENTITY,
  NO_SURFACE,
  Overlaps,
  type Place,
  placeAt,
  Transforms,
  type World,
} from "@populace/core";
import { Ground, type GroundKind, GroundKinds, Surfaces } from "@populace/navigation";
import { Origins } from "../population/origins.js";
import type { Simulation } from "../simulation.js";

const MAX_COLUMNS = 60;
const MAX_ROWS = 21;
const MAX_NAMED_IN_ROW = 4;
/** By `Ground`. */
const CHARACTERS = ".# ";
/** Where there is floor only at another height. */
const OTHER_FLOOR = ":";

function markOf({ damage, needs }: GroundKind): string {
  return damage > 0 ? "≡" : needs ? "≈" : ",";
}

/** Whole tiles along one axis, from the first up to but not including the second. */
type Extent = readonly [from: number, to: number];

export interface Picture {
  /** The tile of the first character. */
  readonly origin: readonly [number, number];
  /** In a world with heights: that of the floor which is drawn. */
  readonly z?: number;
  /** Each row of tiles is followed by who stands in it. */
  readonly rows: readonly string[];
}

/** The box round each surface. */
export function surfaceBoxes(world: World): (readonly [x: Extent, y: Extent])[] {
  const extent = (from: number, span: number): Extent => [Math.floor(from + 1e-9), Math.ceil(from + span - 1e-9)];
  return world
    .use(Surfaces)
    .all.filter((surface) => surface !== undefined)
    .map(({ bounds: [x, y, width, height] }) => [extent(x, width), extent(y, height)]);
}

/** The map with its entities, a character to a square metre. It shows the subject's floor, cropped round it if that is large. */
export function drawPicture(simulation: Simulation, subject: Entity): Picture {
  const { world } = simulation;
  const surfaces = world.use(Surfaces);
  const transforms = world.use(Transforms);
  const { x, y } = transforms;
  const overlaps = world.use(Overlaps);
  const { furniture } = world.use(Origins);
  // Later ones are drawn over earlier ones.
  const rank = (entity: Entity): number =>
    entity === subject ? 3 : furniture[entity] === 1 ? 0 : world.names[entity] ? 2 : 1;
  const entities = Array.from(world.entities()).sort((a, b) => rank(a) - rank(b));
  const centre = entities.at(-1);
  const viewpoint = transforms.placeOf(centre ?? NO_ENTITY);
  const floorAt = (atX: number, atY: number): Place =>
    surfaces.resolve(placeAt(NO_SURFACE, atX, atY, viewpoint.z), viewpoint);
  const isOnFloor = (entity: Entity): boolean => surfaces.isAtHeight(transforms.placeOf(entity), viewpoint.z);
  const boxes = surfaceBoxes(world);
  const [left, right] = crop(
    boxes.map(([across]) => across),
    centre && x[centre],
    MAX_COLUMNS,
  );
  const [top, bottom] = crop(
    boxes.map(([, down]) => down),
    centre && y[centre],
    MAX_ROWS,
  );

  const rows = Array.from({ length: bottom - top }, (_, row) => {
    const cells = Array.from({ length: right - left }, (_, column): string => {
      const place = floorAt(left + column + 0.5, top + row + 0.5);
      const ground = surfaces.of(place)?.groundAt(place) ?? Ground.Void;
      const kind = ground === Ground.Floor ? surfaces.groundKindAt(place) : 0;
      if (kind > 0) return markOf(world.use(GroundKinds).all[kind]);
      return ground === Ground.Void && surfaces.floorsAt(place.x, place.y).length > 0
        ? OTHER_FLOOR
        : CHARACTERS[ground];
    });
    const here = entities.filter(
      (entity) => Math.floor(y[entity]) === top + row && x[entity] >= left && x[entity] < right,
    );
    for (const entity of here.filter(isOnFloor)) cells[Math.floor(x[entity]) - left] = simulation.glyphOf(entity);
    const names = here
      .filter((entity) => rank(entity) > 0)
      .slice(-MAX_NAMED_IN_ROW)
      .sort((a, b) => x[a] - x[b])
      .map((entity) => {
        const at = overlaps.tupleOf(transforms.placeOf(entity)).map((each) => each?.toFixed(1));
        return `${simulation.glyphOf(entity)} ${world.label(entity)} (${at.join(", ")})`;
      });
    return [cells.join(""), ...names].join("  ").trimEnd();
  });
  return { origin: [left, top], ...overlaps.heightField(viewpoint.z), rows };
}

function crop(extents: readonly Extent[], centre: number | undefined, most: number): Extent {
  const from = Math.min(...extents.map(([first]) => first));
  const to = Math.max(...extents.map(([, last]) => last));
  const start = Math.max(from, Math.min(to - most, Math.floor(centre ?? from) - (most >> 1)));
  return [start, Math.min(to, start + most)];
}
