/**
 * A level in three dimensions, ready to run on: its walkable polygons, and the triangles that stop sight and shots. It is plain
 * data that never changes, in the world's axes and in metres, and a save holds it under these names.
 */
export interface MeshData {
  /** The polygons already keep this far from walls. A wider body keeps further away. */
  readonly radius: number;
  /** The headroom that it was baked for. */
  readonly height: number;

  /** x, y and z of each corner of the walkable polygons. */
  readonly vertices: Float64Array;
  /** By polygon, with one more at the end: where its run starts in `corners` and `neighbours`. */
  readonly firstCorner: Int32Array;
  /** Indices of vertices. Seen from above, a polygon is convex, and the sum of x₀y₁ − x₁y₀ over its edges is positive. */
  readonly corners: Int32Array;
  /**
   * The polygon across the edge from each corner to the next, or -1 for a wall. Both have the very same two vertices, so a side
   * with several neighbours has a corner wherever one gives way to the next.
   */
  readonly neighbours: Int32Array;
  /** By polygon: itself or, for the squares that one large convex polygon was cut into, the first of them. They follow each other, and the first has the `detail` of the whole. */
  readonly wholes: Int32Array;
  /** By polygon, with one more at the end: where its run of triangles starts in `detail`. With none, its corners give its height. */
  readonly firstDetail: Int32Array;
  /** Triangles that follow the floor's height inside a polygon, as nine numbers each. */
  readonly detail: Float64Array;

  /** x, y and z of each vertex of the level's geometry. A file that was baked already has none. */
  readonly levelVertices: Float32Array;
  /** Three indices of those for each triangle. */
  readonly levelTriangles: Int32Array;
}
