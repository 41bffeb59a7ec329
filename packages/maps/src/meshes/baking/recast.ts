import * as library from "recast-navigation";

interface Owned {
  destroy(): void;
}
interface HeapArray<T> extends Owned {
  copy(data: T): void;
}
type Context = Owned;
type Heightfield = { readonly kind: "heightfield" };
type Compact = { readonly kind: "compact" };
type Contours = { readonly kind: "contours" };
interface PolyMesh {
  npolys(): number;
  polys(index: number): number;
  verts(index: number): number;
}
interface Detail {
  meshes(index: number): number;
  verts(index: number): number;
}

interface Recast {
  init(): Promise<void>;
  readonly Recast: { readonly RC_WALKABLE_AREA: number; readonly RC_CONTOUR_TESS_WALL_EDGES: number };
  readonly RecastBuildContext: new (logs: boolean) => Context;
  readonly VerticesArray: new () => HeapArray<Float32Array>;
  readonly TrianglesArray: new () => HeapArray<Int32Array>;
  readonly TriangleAreasArray: new () => HeapArray<Uint8Array>;
  allocHeightfield(): Heightfield;
  freeHeightfield(field: Heightfield): void;
  allocCompactHeightfield(): Compact;
  freeCompactHeightfield(field: Compact): void;
  allocContourSet(): Contours;
  freeContourSet(contours: Contours): void;
  allocPolyMesh(): PolyMesh;
  freePolyMesh(mesh: PolyMesh): void;
  allocPolyMeshDetail(): Detail;
  freePolyMeshDetail(detail: Detail): void;
  createHeightfield(
    context: Context,
    field: Heightfield,
    width: number,
    depth: number,
    min: number[],
    max: number[],
    cs: number,
    ch: number,
  ): boolean;
  rasterizeTriangles(
    context: Context,
    vertices: HeapArray<Float32Array>,
    vertexCount: number,
    triangles: HeapArray<Int32Array>,
    areas: HeapArray<Uint8Array>,
    count: number,
    field: Heightfield,
    climb: number,
  ): boolean;
  filterLowHangingWalkableObstacles(context: Context, climb: number, field: Heightfield): void;
  filterLedgeSpans(context: Context, height: number, climb: number, field: Heightfield): void;
  filterWalkableLowHeightSpans(context: Context, height: number, field: Heightfield): void;
  buildCompactHeightfield(context: Context, height: number, climb: number, from: Heightfield, to: Compact): boolean;
  erodeWalkableArea(context: Context, radius: number, field: Compact): boolean;
  buildDistanceField(context: Context, field: Compact): boolean;
  buildRegions(context: Context, field: Compact, border: number, leastArea: number, mergeArea: number): boolean;
  buildContours(context: Context, from: Compact, error: number, longest: number, to: Contours, flags: number): boolean;
  buildPolyMesh(context: Context, from: Contours, corners: number, to: PolyMesh): boolean;
  buildPolyMeshDetail(
    context: Context,
    mesh: PolyMesh,
    field: Compact,
    spacing: number,
    error: number,
    to: Detail,
  ): boolean;
}

/** The library's own declarations import without file extensions, which Node's resolution does not follow. */
export const recast = library as unknown as Recast;
