import { basename } from "node:path";
import { Contestant, dismissAll } from "../harness/contestant.js";
import { interleave, Turn } from "../harness/rounds.js";
import { median } from "../harness/statistics.js";
import { demand } from "../harness/wrong-answer.js";
import type { CourseSetUp, Quality } from "./course.js";
import type * as GridPeer from "./grid-peer.js";
import type * as MeshPeer from "./mesh-peer.js";
import type * as Ours from "./ours.js";

const MS_A_TURN = 200;
const WORST_LENGTH = 1.05;

export interface Standing extends Quality {
  readonly perSecond: number;
}

/** All that was measured on one map. */
export interface Race {
  readonly map: string;
  readonly ours: Standing;
  readonly gridPeer: Standing | undefined;
  readonly meshPeer: Standing | undefined;
  readonly withDoors: Standing;
  readonly furnished: Standing;
  readonly furnishedUpkeep: { readyMs: number; editMs: number; editAndSearchMs: number; cost: Ours.Cost };
  readonly whileEditing: number;
  readonly readyMs: number;
  readonly editMs: number;
  readonly reachable: Ours.Cost;
  readonly unreachable: Ours.Cost;
}

export async function race(course: Omit<CourseSetUp, "fittings">, rounds: number, peers: boolean): Promise<Race> {
  const setUp: CourseSetUp = { ...course, fittings: "bare" };
  const map = basename(setUp.mapFile, ".map");
  const [oursUrl, gridUrl, meshUrl] = ["./ours.ts", "./grid-peer.ts", "./mesh-peer.ts"].map(
    (file) => new URL(file, import.meta.url),
  );
  const plain = await Contestant.enter<typeof Ours>(map, oursUrl, setUp);
  const doors = await Contestant.enter<typeof Ours>(`${map} with doors`, oursUrl, { ...setUp, fittings: "doors" });
  const full = await Contestant.enter<typeof Ours>(`${map} furnished`, oursUrl, { ...setUp, fittings: "furnished" });
  const grid = peers ? await Contestant.enter<typeof GridPeer>(`${map}, pathfinding`, gridUrl, setUp) : undefined;
  const mesh = peers ? await Contestant.enter<typeof MeshPeer>(`${map}, Recast`, meshUrl, setUp) : undefined;
  const plainTurn = new Turn(() => plain.call("queriesPerSecond", MS_A_TURN));
  const doorsTurn = new Turn(() => doors.call("queriesPerSecond", MS_A_TURN));
  const fullTurn = new Turn(() => full.call("queriesPerSecond", MS_A_TURN));
  const gridTurn = grid && new Turn(() => grid.call("queriesPerSecond", MS_A_TURN));
  const meshTurn = mesh && new Turn(() => mesh.call("queriesPerSecond", MS_A_TURN));
  await interleave(map, rounds, [plainTurn, gridTurn, meshTurn, doorsTurn, fullTurn]);
  const ours = standing(plainTurn, await plain.call("quality"));

  const editingTurn = new Turn(() => plain.call("queriesPerSecondWhileEditing", MS_A_TURN));
  await interleave(`${map} while tiles change`, rounds, [editingTurn]);
  const result = {
    map,
    ours,
    gridPeer: grid && gridTurn && standing(gridTurn, await grid.call("quality")),
    meshPeer: mesh && meshTurn && standing(meshTurn, await mesh.call("quality")),
    withDoors: standing(doorsTurn, await doors.call("quality")),
    furnished: standing(fullTurn, await full.call("quality")),
    furnishedUpkeep: {
      cost: await full.call("meanCost"),
      ...(await full.call("upkeep")),
      editAndSearchMs: await full.call("editAndSearchMs"),
    },
    whileEditing: median(editingTurn.results),
    ...(await plain.call("upkeep")),
    ...(await plain.call("unreachable")),
  };
  for (const { meanLength, worstLength } of [ours, await plain.call("qualityAfterEdits")]) {
    const problem = `${map}: paths are ${meanLength} of the optimum on average, and ${worstLength} at worst`;
    demand(meanLength <= 1 + 1e-6 && worstLength <= WORST_LENGTH, problem);
  }
  for (const { meanLength } of [result.withDoors, result.furnished])
    demand(meanLength <= WORST_LENGTH, `${map}: among furniture, paths are ${meanLength} of the optimum on average`);
  await dismissAll();
  return result;
}

function standing({ results }: Turn<number>, quality: Quality): Standing {
  return { ...quality, perSecond: median(results) };
}
