import {
  Bodies,
  type Entity,
  Factions,
  Observers,
  Possessed,
  SpatialIndex,
  Store,
  Transforms,
  zeroBytes,
} from "@populace/core";
import { areEnemies } from "./enemies.js";
import { Squeezing } from "./following/squeezing.js";
import { StandingRoom } from "./following/standing-room.js";
import { LinkQueues } from "./links/link-queues.js";
import { Gait, Motion, Passage, Stall } from "./motion.js";
import { Steering } from "./steering.js";

/** A player is held up while it goes at less than this share of the speed that it wants, with a friend this near ahead. */
const SLOWED_SHARE = 0.7;
const AHEAD_METRES = 1;
/** A friend counts as ahead up to 120° to each side, since a body that slides along a wall does not go where it is driven. */
const AHEAD_COSINE = -0.5;
/** Held up for this long, a driven body stops stepping round its friends, and they make room. */
const INSIST_SECONDS = 0.15;
/** And after this long it passes through them. One that follows a path first has time to squeeze past, or to arrive. */
const DRIVEN_PASS_SECONDS = 0.5;
const ORDERED_PASS_SECONDS = 2;
/** A shorter break does not restart the count, so a key that is tapped gets through as one that is held does. */
const BREAK_SECONDS = 0.5;
/** Two that overlap by more than this are in the middle of passing. */
const OVERLAP_METRES = 0.05;

/**
 * Keeps friends from trapping a player: those that hold it up make room, and if that does not help, it passes through
 * them. They stay solid to everyone else, and the player to its enemies. Likewise it keeps those who wait at a link from
 * trapping anyone, and above all those who have just come over it.
 */
export class Passing extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly room = this.reads(StandingRoom);
  private readonly factions = this.reads(Factions);
  private readonly observers = this.reads(Observers);
  private readonly possessed = this.reads(Possessed);
  private readonly steering = this.reads(Steering);
  private readonly squeezing = this.reads(Squeezing);
  private readonly linkQueues = this.reads(LinkQueues);
  private readonly index = this.writes(SpatialIndex);
  private readonly motion = this.writes(Motion);

  /** Called when every walker has its desired velocity. */
  run(): void {
    const { passage } = this.motion;
    zeroBytes(passage, this.world.highestEntity + 1);
    const players = this.observers.members();
    const solid: Entity[] = [];
    for (let i = 0; i < players.length; i++)
      if (this.possessed.has[players[i]] || this.steering.ordered[players[i]]) this.review(players[i], solid);
    for (const waiter of this.linkQueues.yielding) this.letPast(waiter, solid);
    // The flags do not say who lets whom through, so one player's friend must not let another, its enemy, through.
    for (const entity of solid) passage[entity] &= ~Passage.LetsThrough;
  }

  /** If the player is to pass through its friends, this adds the others near it to `solid`. */
  private review(player: Entity, solid: Entity[]): void {
    const { motion, world } = this;
    const { tick } = world;
    const walks = motion.gait[player] === Gait.Walking;
    const isDriven = walks && !this.steering.has[player];
    if (isDriven) motion.passage[player] |= Passage.Driven;
    const isCounting = motion.heldUpAt[player] > 0 && tick - motion.heldUpAt[player] <= world.ticks(BREAK_SECONDS);
    const isSlowed = walks && this.isSlowed(player);
    if (!isSlowed && !isCounting) return;

    const near = this.bodiesNear(player);
    const friends = near.filter((other) => this.letsThrough(other, player));
    const isHeldUp =
      walks &&
      friends.some(
        (friend) => this.gap(player, friend) < -OVERLAP_METRES || (isSlowed && this.isAhead(player, friend)),
      );
    if (isHeldUp) {
      motion.heldUpTicks[player] = isCounting ? motion.heldUpTicks[player] + 1 : 1;
      motion.heldUpAt[player] = tick;
    } else if (!isCounting) return;

    const seconds = motion.heldUpTicks[player] * world.dt;
    if (isDriven && isHeldUp && seconds >= INSIST_SECONDS) {
      motion.stalled[player] = Stall.Impatient;
      motion.insistsUntil[player] = tick + world.ticks(INSIST_SECONDS);
    }
    if (seconds < (this.steering.has[player] ? ORDERED_PASS_SECONDS : DRIVEN_PASS_SECONDS)) return;
    motion.passage[player] |= Passage.PassesThrough;
    for (const friend of friends) {
      motion.passage[friend] |= Passage.LetsThrough;
      this.index.wake(friend);
    }
    solid.push(...near.filter((other) => !friends.includes(other)));
  }

  /** Lets through each walker that has no room to go round it, or has failed to. */
  private letPast(waiter: Entity, solid: Entity[]): void {
    const { motion, squeezing } = this;
    const { radius } = this.bodies;
    for (const other of this.bodiesNear(waiter)) {
      if (motion.gait[other] !== Gait.Walking || this.linkQueues.yielding.has(other)) continue;
      const isHeldUp = motion.stalled[other] !== Stall.None || this.gap(waiter, other) < -OVERLAP_METRES;
      if (areEnemies(this.factions, waiter, other)) solid.push(waiter);
      else if (isHeldUp || squeezing.isHemmedIn(waiter, other, radius[waiter] + radius[other])) {
        motion.passage[waiter] |= Passage.LetsThrough;
        motion.passage[other] |= Passage.PassesThrough;
      }
    }
  }

  private isSlowed(player: Entity): boolean {
    const { desiredX, desiredY, desiredSpeed, leader, blocker } = this.motion;
    const { vx, vy } = this.bodies;
    const speed = vx[player] * desiredX[player] + vy[player] * desiredY[player];
    return (leader[player] | blocker[player]) !== 0 || speed < SLOWED_SHARE * desiredSpeed[player];
  }

  /** The solid bodies that it may touch in this tick, or steer round. */
  private bodiesNear(player: Entity): Entity[] {
    const { index, bodies } = this;
    const reach = AHEAD_METRES + 2 * bodies.speed[player] * this.world.dt;
    const near: Entity[] = [];
    for (let i = index.around(player, bodies.radius[player] + reach + bodies.largestRadius) - 1; i >= 0; i--) {
      const other = index.entity[index.found[i]];
      if (other !== player && this.room.isSolid(other) && this.gap(player, other) <= reach) near.push(other);
    }
    return near;
  }

  /** A body that cannot move and belongs to no faction is scenery. */
  private letsThrough(other: Entity, player: Entity): boolean {
    const isScenery = this.bodies.speed[other] === 0 && this.factions.of(other).length === 0;
    return !isScenery && other !== this.motion.chaseTarget[player] && !areEnemies(this.factions, player, other);
  }

  private isAhead(player: Entity, other: Entity): boolean {
    const { x, y } = this.transforms;
    const { desiredX, desiredY } = this.motion;
    const ahead = (x[other] - x[player]) * desiredX[player] + (y[other] - y[player]) * desiredY[player];
    return ahead > AHEAD_COSINE * this.transforms.distance(player, other) && this.gap(player, other) < AHEAD_METRES;
  }

  private gap(one: Entity, other: Entity): number {
    return this.transforms.distance(one, other) - this.bodies.radius[one] - this.bodies.radius[other];
  }
}
