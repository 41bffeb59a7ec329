import { columnComponent } from "@populace/content";
import { Bodies, Component, type Entity, Factions, type Place, Transforms, Vitals, type World } from "@populace/core";
import { AgentProfiles, PathQueue, Surfaces } from "@populace/navigation";
import { onMainFloor } from "../main-floor.js";

const SAMPLES = 24;
const SAFE_METRES = 15;
const ELBOW_METRES = 1;

export class SpawnPoints extends Component {
  readonly savedAs = "spawnPoints";
}

export const spawnPointComponent = columnComponent(SpawnPoints, {
  name: "PlayerStart",
  summary: "Players join, and come back after death, where it stands. Of several, the safest is taken.",
  fields: {},
});

/** The places that the map's author has marked, while they are still floor. */
export function markedSpots(world: World): Place[] {
  const transforms = world.use(Transforms);
  return Array.from(world.use(SpawnPoints).members())
    .flatMap((point) => (transforms.has[point] ? transforms.placeOf(point) : []))
    .filter((place) => world.use(Surfaces).fits(place, 0.05));
}

/** Some bare floor from all over the map. It draws on no random stream, so a player who joins changes no one else's random numbers. */
export function sampledSpots(world: World, radius: number): Place[] {
  const surfaces = world.use(Surfaces).all.filter((surface) => surface !== undefined);
  const total = surfaces.reduce((sum, { size }) => sum + size, 0);
  const sample = (count: number): Place[] =>
    surfaces.flatMap((each) =>
      onMainFloor(world, each, each.sampleSpots(Math.ceil((count * each.size) / total), radius, world.spawned), radius),
    );
  // On a map that is mostly water or lava, a small sample may have no other floor.
  for (let count = SAMPLES; ; count *= 8) {
    const spots = sample(count).filter((spot) => world.use(Surfaces).isOffAvoided(spot, radius));
    if (spots.length > 0 || count >= total) return spots;
  }
}

/** The largest group of spots that are reachable from one another, which leaves out sealed rooms. */
export function mainland(world: World, body: Entity, spots: readonly Place[]): Place[] {
  const leads = (from: Place, to: Place): boolean =>
    world.use(PathQueue).isReachable({
      ...world.use(AgentProfiles).queryTo(body, to, 0.1),
      from,
    });
  const groups: Place[][] = [];
  for (const spot of spots) {
    const group = groups.find(([first]) => leads(first, spot));
    if (group) group.push(spot);
    else groups.push([spot]);
  }
  return groups.reduce((most, group) => (group.length > most.length ? group : most));
}

/** The furthest from the body's enemies, up to a safe distance. One where someone stands comes last. */
export function safest(world: World, body: Entity, spots: readonly Place[]): Place {
  const transforms = world.use(Transforms);
  const [factions, vitals] = [world.use(Factions), world.use(Vitals)];
  const room = new Float64Array(spots.length).fill(SAFE_METRES);
  const isTaken = new Uint8Array(spots.length);
  for (const other of world.use(Bodies).members()) {
    if (other === body || !vitals.canAct(other)) continue;
    const isEnemy = factions.isHostile(other, body);
    for (let i = 0; i < spots.length; i++) {
      const distance = transforms.distanceTo(other, spots[i]);
      if (distance < ELBOW_METRES) isTaken[i] = 1;
      if (isEnemy && distance < room[i]) room[i] = distance;
    }
  }
  const scores = room.map((metres, i) => metres - isTaken[i] * SAFE_METRES);
  return spots[scores.indexOf(scores.reduce((a, b) => Math.max(a, b)))];
}
