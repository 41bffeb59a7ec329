/**
 * What each step of answering a request is charged, in units of about 25 ns: one cell flooded. `bench paths` prints
 * the time that a unit takes on each kind of map, and these are right when that is about the same on all.
 */
export const Work = {
  /** Encoding a request and handing back its result. */
  Job: 70,
  /** A cell that is tried as an end of the path. */
  LocatedCell: 3,
  /** A node of jump point search: taken from the open list, or put on it. */
  Expansion: 4,
  Push: 3,
  DiagonalCell: 1,
  /** Listing the links of a node in or beside a split tile, or at a portal. */
  Links: 60,
  /** A node of the hierarchy, and each shift's worth of its edges. */
  Entrance: 6,
  EdgesShift: 2,
  /** Reading a chunk's cells, to flood them. */
  Chunk: 120,
  /** A test for a straight line, and each shift's worth of the tiles along it. */
  Sweep: 3,
  SweptTilesShift: 2,
  Point: 5,
  BlockingBody: 30,
} as const;
