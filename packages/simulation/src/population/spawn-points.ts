import { defineComponent } from "@populace/content";
import { Bodies, Component, type Entity, Factions, length, Transforms, Vitals, type World } from "@populace/core";
import { AgentProfiles, Collider, type Grid, PathQueue, Terrain, tileAt, worldX, worldY } from "@populace/navigation";
import type { Spot } from "./scatter.js";

const SAMPLES = 24;
/** A prime above any grid's count of tiles, so that steps of it visit every tile, far from the last. */
const STRIDE = 2_654_435_761;
const SAFE_METRES = 15;
const ELBOW_METRES = 1;

export class SpawnPoints extends Component {
  readonly savedAs = "spawnPoints";
}

export const spawnPointComponent = defineComponent({
  name: "PlayerStart",
  summary: "Players join, and come back after death, where it stands. Of several, the safest is taken.",
  fields: {},
  add: (world, entity) => world.use(SpawnPoints).add(entity),
});

/** The places that the map's author has marked, while they are still floor. */
export function markedSpots(world: World): Spot[] {
  const { has, x, y, grid } = world.use(Transforms);
  const { grids } = world.use(Terrain);
  return Array.from(world.use(SpawnPoints).members()).flatMap((point) => {
    const own = has[point] ? grids[grid[point]] : undefined;
    return own && world.use(Collider).fits(own, x[point], y[point], 0.05)
      ? { grid: own, x: x[point], y: y[point] }
      : [];
  });
}

/** Some bare floor from all over the map. It draws on no random stream, so one who joins changes no one's luck. */
export function sampledSpots(world: World, radius: number): Spot[] {
  const grids = world.use(Terrain).grids.filter((grid) => grid !== undefined);
  const tiles = grids.reduce((sum, { width, height }) => sum + width * height, 0);
  return grids.flatMap((grid) => sample(world, grid, radius, Math.ceil((SAMPLES * grid.width * grid.height) / tiles)));
}

function sample(world: World, grid: Grid, radius: number, count: number): Spot[] {
  const tiles = grid.width * grid.height;
  const spots: Spot[] = [];
  for (let n = 0, at = world.spawned % tiles; n < tiles && spots.length < count; n++, at = (at + STRIDE) % tiles) {
    const [tileX, tileY] = [at % grid.width, Math.floor(at / grid.width)];
    if (grid.live[tileAt(grid, tileX, tileY)] !== 0) continue;
    const [x, y] = [worldX(grid, tileX + 0.5, tileY + 0.5), worldY(grid, tileX + 0.5, tileY + 0.5)];
    if (radius <= 0.5 || world.use(Collider).fits(grid, x, y, radius)) spots.push({ grid, x, y });
  }
  return spots;
}

/** The most of the spots that the body could walk between, which leaves out cells and closets. */
export function mainland(world: World, body: Entity, spots: readonly Spot[]): Spot[] {
  const leads = (from: Spot, to: Spot): boolean =>
    world.use(PathQueue).isReachable({
      ...world.use(AgentProfiles).queryTo(body, to.x, to.y, 0.1),
      grid: from.grid.index,
      fromX: from.x,
      fromY: from.y,
    });
  const groups: Spot[][] = [];
  for (const spot of spots) {
    const group = groups.find(([first]) => leads(first, spot));
    if (group) group.push(spot);
    else groups.push([spot]);
  }
  return groups.reduce((most, group) => (group.length > most.length ? group : most));
}

/** The furthest from the body's enemies, up to a safe distance. One where someone stands comes last. */
export function safest(world: World, body: Entity, spots: readonly Spot[]): Spot {
  const { x, y } = world.use(Transforms);
  const [factions, vitals] = [world.use(Factions), world.use(Vitals)];
  const room = new Float64Array(spots.length).fill(SAFE_METRES);
  const isTaken = new Uint8Array(spots.length);
  for (const other of world.use(Bodies).members()) {
    if (other === body || !vitals.canAct(other)) continue;
    const isEnemy = factions.isHostile(other, body);
    for (let i = 0; i < spots.length; i++) {
      const distance = length(spots[i].x - x[other], spots[i].y - y[other]);
      if (distance < ELBOW_METRES) isTaken[i] = 1;
      if (isEnemy && distance < room[i]) room[i] = distance;
    }
  }
  const scores = room.map((metres, i) => metres - isTaken[i] * SAFE_METRES);
  return spots[scores.indexOf(scores.reduce((a, b) => Math.max(a, b)))];
}
