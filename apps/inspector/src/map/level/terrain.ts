import { angleOf, type GridState, type MapState, type MeshState, polygonOf, polygonsOf } from "@populace/client";
import {
  BoxGeometry,
  BufferAttribute,
  Color,
  DoubleSide,
  Group,
  InstancedMesh,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
} from "three";
import { COLOUR, colourOfGround } from "../drawing/palette.js";
import { WALL_METRES } from "../floors.js";
import { empty, geometryOf } from "./drawables.js";
import { trianglesOf } from "./triangles.js";

/** The navigation mesh is drawn this far above the floor, which it follows only roughly. */
export const FLOOR_LIFT_METRES = 0.04;
const SLAB_METRES = 0.1;
/** Without a GPU, a frame for each page would hold up the next. */
const LOADING_REDRAW_MS = 1000;

const SOLID = { flatShading: true, side: DoubleSide } as const;
const MATERIALS = {
  level: new MeshLambertMaterial({ ...SOLID, color: "#8793ab" }),
  floor: new MeshLambertMaterial({ ...SOLID, vertexColors: true }),
  edges: new LineBasicMaterial({ color: "#4f9790" }),
  patches: new MeshLambertMaterial({ ...SOLID, vertexColors: true }),
  tiles: new MeshLambertMaterial(),
};

const [LOW_FLOOR, HIGH_FLOOR] = [new Color("#22363b"), new Color("#46586f")];

/** Higher floor is lighter, so that one can be told from another beneath it. */
function shadesOf(positions: Float32Array, { bounds }: MeshState): BufferAttribute {
  const [shades, colour] = [new Float32Array(positions.length), new Color()];
  for (let at = 0; at < positions.length; at += 3) {
    const share = (positions[at + 1] - bounds[2]) / Math.max(1, bounds[5] - bounds[2]);
    colour.lerpColors(LOW_FLOOR, HIGH_FLOOR, share).toArray(shades, at);
  }
  return new BufferAttribute(shades, 3);
}

/** The edges that no two polygons share. */
function outlineOf(mesh: MeshState): LineSegments {
  const count = mesh.vertices.length / 3;
  const edgesOf = (indices: readonly number[]): number[][] =>
    indices.map((from, at) => [from, indices[(at + 1) % indices.length]]);
  const all = new Set(mesh.polygons.flatMap(edgesOf).map(([from, to]) => from * count + to));
  const positions = polygonsOf(mesh).flatMap(({ corners }, polygon) =>
    edgesOf(mesh.polygons[polygon]).flatMap(([from, to], at) =>
      all.has(to * count + from)
        ? []
        : [corners[at], corners[(at + 1) % corners.length]].flatMap(({ x, y, z }) => [x, z + FLOOR_LIFT_METRES, y]),
    ),
  );
  return new LineSegments(geometryOf(positions), MATERIALS.edges);
}

/** A box for each run of like tiles. */
function tilesOf(grid: GridState, map: MapState): InstancedMesh {
  const runs = grid.rows.flatMap((row, y) => {
    const kinds = row.replace(/\./g, (_, x: number) => grid.ground?.[y][x] ?? "0");
    return Array.from(kinds.matchAll(/([^~])\1*/g), ({ 0: run, index }) => ({ run, x: index, y }));
  });
  const boxes = new InstancedMesh(new BoxGeometry(), MATERIALS.tiles, runs.length);
  for (const [at, { run, x, y }] of runs.entries()) {
    const top = run[0] === "#" ? WALL_METRES : 0;
    const box = new Matrix4().makeScale(run.length, top + SLAB_METRES, 1);
    boxes.setMatrixAt(at, box.setPosition(x + run.length / 2, (top - SLAB_METRES) / 2, y + 0.5));
    boxes.setColorAt(
      at,
      new Color(
        run[0] === "#"
          ? COLOUR.wallEdge
          : run[0] === "0"
            ? COLOUR.wall
            : colourOfGround(map, Number.parseInt(run[0], 36)),
      ),
    );
  }
  boxes.position.set(grid.origin[0], grid.z ?? 0, grid.origin[1]);
  boxes.rotation.y = -angleOf(grid);
  return boxes;
}

function patchesOf(map: MapState): Mesh {
  const [positions, colours]: number[][] = [[], []];
  for (const patch of map.patches ?? []) {
    const { corners } = polygonOf(patch);
    const colour = new Color(colourOfGround(map, patch.kind));
    for (let at = 2; at < corners.length; at++) {
      for (const { x, y, z } of [corners[0], corners[at - 1], corners[at]]) {
        positions.push(x, z + 1.5 * FLOOR_LIFT_METRES, y);
        colours.push(colour.r, colour.g, colour.b);
      }
    }
  }
  return new Mesh(
    geometryOf(positions).setAttribute("color", new BufferAttribute(Float32Array.from(colours), 3)),
    MATERIALS.patches,
  );
}

/** What stands still: each mesh's level and walkable floor, and any grids beside them. */
export class Terrain {
  readonly group = new Group();

  /** The grids and the patches of ground. */
  private readonly changing = new Group();
  /** By digest, so that a rewind fetches nothing again. */
  private readonly meshes = new Map<string, Group>();

  /** `onChange` is called when more triangles have come. */
  constructor(private readonly onChange: () => void) {
    this.group.add(this.changing);
  }

  /** What a click can land on. */
  get solids(): Object3D[] {
    return [this.changing, ...this.meshes.values()].flatMap(({ children }) =>
      children.filter((child) => child instanceof Mesh),
    );
  }

  show(map: MapState): void {
    const { grids, meshes = [] } = map;
    empty(this.changing);
    this.changing.add(patchesOf(map), ...grids.map((grid) => tilesOf(grid, map)));
    for (const [digest, group] of this.meshes) {
      if (meshes.some((mesh) => mesh.digest === digest)) continue;
      this.meshes.delete(digest);
      empty(group.removeFromParent());
    }
    for (const mesh of meshes) if (!this.meshes.has(mesh.digest)) void this.add(mesh);
  }

  private async add(mesh: MeshState): Promise<void> {
    const group = new Group().add(outlineOf(mesh));
    this.meshes.set(mesh.digest, group);
    this.group.add(group);
    let shownAt = performance.now();
    for (const part of ["floor", "level"] as const) {
      for await (const positions of trianglesOf(mesh, part, () => group.parent !== null)) {
        const page = new Mesh(geometryOf(positions), MATERIALS[part]);
        if (part === "floor") {
          page.position.y = FLOOR_LIFT_METRES;
          page.geometry.setAttribute("color", shadesOf(positions, mesh));
        }
        group.add(page);
        if (performance.now() < shownAt + LOADING_REDRAW_MS) continue;
        shownAt = performance.now();
        this.onChange();
      }
    }
    this.onChange();
  }
}
