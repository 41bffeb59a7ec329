import { clamp, length, type MeshData } from "@populace/core";
import { Box, type Floors, floorsIn, heightOn } from "./floors.js";
import { squareAround } from "./obstacles.js";

/** An edge is judged in lengths of about this, and in no more than so many. */
const LENGTH_METRES = 0.5;
const MOST_LENGTHS = 128;
/** Floors are looked for across an edge at this spacing, as far as the other side of a wall this thick. */
const SPACING_METRES = 0.2;
const THICKEST_METRES = 1.2;
/** Floors that differ by less than this are at one level. */
const LEVEL_METRES = 0.8;

/** From `start` to `end`, as shares of the way along an edge, stands a wall `rise` metres high. At a ledge that is 0. */
export interface EdgePart {
  readonly start: number;
  end: number;
  readonly rise: number;
}

/** The heights of the floors at a point, measured from the edge's. */
type Column = readonly number[];

const isBelow = (rise: number): boolean => rise <= -LEVEL_METRES;
const isLevel = (rise: number): boolean => Math.abs(rise) < LEVEL_METRES;

/**
 * Tells, from the floors round them, which edges of a mesh that came baked are ledges and which are walls. Where the floors
 * leave it in doubt, an edge is a wall.
 */
export class BakedEdges {
  private readonly reach: number;

  constructor(
    private readonly data: MeshData,
    private readonly floors: Floors,
    /** Of a wall whose top is not known. */
    private readonly height: number,
  ) {
    this.reach = 2 * data.radius + THICKEST_METRES;
  }

  /** For the boundary edge between two vertices. */
  partsOf(from: number, to: number): EdgePart[] {
    const { vertices } = this.data;
    const [x, y, z] = vertices.subarray(3 * from, 3 * from + 3);
    const [dx, dy, dz] = [vertices[3 * to] - x, vertices[3 * to + 1] - y, vertices[3 * to + 2] - z];
    const metres = length(dx, dy) || 1;
    const count = clamp(Math.round(metres / LENGTH_METRES), 1, MOST_LENGTHS);
    const parts: EdgePart[] = [];
    for (let n = 0; n < count; n++) {
      const share = (n + 0.5) / count;
      const rise = this.riseAt(x + dx * share, y + dy * share, z + dz * share, dy / metres, -dx / metres);
      const last = parts.at(-1);
      if (last?.rise === rise) last.end = (n + 1) / count;
      else parts.push({ start: n / count, end: (n + 1) / count, rise });
    }
    return parts;
  }

  /** The height of what stands outside a point of an edge, or 0 at a ledge. */
  private riseAt(x: number, y: number, z: number, outX: number, outY: number): number {
    const { floors, reach, height } = this;
    const near = floorsIn(floors, squareAround({ x, y }, reach));
    const isAtLevel = (floor: number): boolean =>
      [Box.Low, Box.High].every((side) => isLevel(floors.boxes[floor * Box.Fields + side] - z));
    if (near.every(isAtLevel)) return height;
    const columnsTowards = (sign: number): Column[] =>
      Array.from({ length: Math.floor(reach / SPACING_METRES) }, (_, step) => {
        const metres = sign * (step + 0.5) * SPACING_METRES;
        const [atX, atY] = [x + outX * metres, y + outY * metres];
        return near
          .filter((floor) => this.holds(floor, atX, atY))
          .map((floor) => heightOn(floors, floor, atX, atY) - z);
      });
    const [inside, outside] = [columnsTowards(-1), columnsTowards(1)];
    // Lower floor that runs on under the edge leaves no room for a wall to hold anything up. Floor just across means a partition.
    const overhangs = [inside[0], ...outside].every((column) => column.some(isBelow));
    if (overhangs) return outside.flat().some(isLevel) ? height : 0;
    // Floors above one another mean a building. Without them the higher floor is the top of something solid.
    if ([...inside, ...outside].some((column) => Math.max(...column) - Math.min(...column) >= LEVEL_METRES))
      return height;
    const [next] = outside.flat();
    return next === undefined || isLevel(next) ? height : Math.max(0, next);
  }

  private holds(floor: number, x: number, y: number): boolean {
    const { firstCorner, corners, vertices } = this.data;
    const end = firstCorner[floor + 1];
    for (let corner = firstCorner[floor], from = 3 * corners[end - 1]; corner < end; corner++) {
      const to = 3 * corners[corner];
      const [dx, dy] = [vertices[to] - vertices[from], vertices[to + 1] - vertices[from + 1]];
      if (dx * (y - vertices[from + 1]) - dy * (x - vertices[from]) < -1e-9) return false;
      from = to;
    }
    return true;
  }
}
