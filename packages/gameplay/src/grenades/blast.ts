import {
  Airborne,
  type Entity,
  length,
  type Place,
  SpatialIndex,
  Transforms,
  Vitals,
  type World,
} from "@populace/core";
import { Rays } from "@populace/navigation";
import { INDEX_SLACK_METRES } from "../combat/projectiles.js";
import { damage } from "../health/health.js";

export interface Blast {
  readonly damage: number;
  readonly radius: number;
}

/** Hurts all that a shot from the centre would reach. What the blast breaks still shields those behind it. */
export function blast(world: World, centre: Place, { damage: most, radius }: Blast, source: Entity): void {
  const index = world.use(SpatialIndex);
  const transforms = world.use(Transforms);
  const { has: canBeHurt } = world.use(Vitals);
  const { altitude } = world.use(Airborne);
  const rays = world.use(Rays);
  const hits: [victim: Entity, amount: number][] = [];
  for (let i = index.near(centre, radius + INDEX_SLACK_METRES) - 1; i >= 0; i--) {
    const victim = index.entity[index.found[i]];
    if (!canBeHurt[victim]) continue;
    const amount = most * (1 - length(transforms.distanceTo(victim, centre), altitude[victim]) / radius);
    if (amount > 0 && rays.trace(centre, transforms.placeOf(victim), victim) > 1) hits.push([victim, amount]);
  }
  hits.sort(([a], [b]) => world.serial[a] - world.serial[b]);
  for (const [victim, amount] of hits) damage(world, victim, amount, source);
}
