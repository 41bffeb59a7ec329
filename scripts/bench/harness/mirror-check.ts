import { Transforms } from "@populace/core";
import type { Area, EntityState } from "@populace/protocol";
import type { Simulation } from "@populace/simulation";
import { demand } from "./wrong-answer.js";

/** Half of the wire's steps of 1/32 m and 1/256 turn, and a little for floating point. */
const POSITION_METRES = 1 / 64 + 1e-9;
const FACING_RADIANS = Math.PI / 256 + 1e-9;

export type Pose = Pick<EntityState, "x" | "y" | "facing">;

export function samePose(a: Pose, b: Pose): boolean {
  const isNear = Math.abs(a.x - b.x) <= POSITION_METRES && Math.abs(a.y - b.y) <= POSITION_METRES;
  return isNear && Math.cos(a.facing - b.facing) >= Math.cos(FACING_RADIANS);
}

export function checkMirror(
  simulation: Simulation,
  mirrored: ReadonlyMap<number, Readonly<EntityState>>,
  view: Area | null = null,
): void {
  const transforms = simulation.world.use(Transforms);
  const inView = transforms.members().filter((entity) => {
    if (view === null) return true;
    const [x, y] = [transforms.x[entity] - view[0], transforms.y[entity] - view[1]];
    return x >= 0 && y >= 0 && x < view[2] && y < view[3];
  });
  demand(mirrored.size === inView.length, `the client holds ${mirrored.size} entities of ${inView.length}`);
  for (const entity of inView) {
    const real = {
      ...simulation.summarize(entity),
      facing: transforms.facing[entity],
      glyph: simulation.glyphOf(entity),
    };
    const seen = mirrored.get(real.id);
    if (
      seen &&
      samePose(seen, real) &&
      seen.health === real.health &&
      seen.task === real.task &&
      seen.glyph === real.glyph
    )
      continue;
    demand(false, `the client holds ${JSON.stringify(seen)} for ${JSON.stringify(real)}`);
  }
}
