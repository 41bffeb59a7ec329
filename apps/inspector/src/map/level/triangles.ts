import type { MeshState } from "@populace/client";
import type { GeometryPage } from "@populace/simulation";
import { query, quoteWord } from "../../shell/session.js";

const RETRY_MS = 1000;

/**
 * Asks the server for a mesh's triangles, page by page, for as long as they are wanted. Each page is nine numbers a triangle,
 * in three.js's axes.
 */
export async function* trianglesOf(
  { id, digest }: MeshState,
  part: "level" | "floor",
  isWanted: () => boolean,
): AsyncIterable<Float32Array> {
  for (let page = 0, pages = 1; page < pages && isWanted(); ) {
    const { ok, data } = await query(`geometry ${quoteWord(id)} ${part} ${page}`);
    if (!isWanted()) return;
    // The server may be away, or hold a player to its rate.
    if (!ok || data.digest !== digest) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      continue;
    }
    const { vertices, triangles, pages: count } = data as unknown as GeometryPage;
    [page, pages] = [page + 1, count];
    yield Float32Array.from(triangles.flatMap((index) => [0, 2, 1].map((axis) => vertices[3 * index + axis] / 1000)));
  }
}
