import { Component, type Digest, type Entity, NO_ENTITY, sharedArray } from "@populace/core";

/** What a body is doing, as the crowd sees it. */
export const enum Gait {
  Standing,
  Walking,
  Dodging,
}

/** Why a walker has got no nearer for a while. */
export const enum Stall {
  None,
  /** It is waiting for other walkers. */
  Queueing,
  /** It waits for no one, but has found no way round. */
  Impatient,
  /** It is waiting, and so is everyone that it waits for. */
  Gridlocked,
}

/** Two who squeeze past each other keep this share of their radii apart, as people do by turning sideways. */
const SQUEEZED_SHARE = 0.35;

/** The state that every body has in a crowd, whether or not it is going anywhere. */
export class Motion extends Component {
  // What it wants in this tick, written afresh by path following, juking and giving way.
  readonly gait: Uint8Array = this.bytes();
  /** A unit vector. */
  readonly wishX: Float64Array = this.floats();
  readonly wishY: Float64Array = this.floats();
  readonly wishSpeed: Float64Array = this.floats();
  /** Metres to go. */
  readonly remaining: Float64Array = this.floats();

  readonly stalled: Uint8Array = this.bytes();

  /** The direction that it last chose, counted from its wish, and its `Company` until the next choice. */
  readonly turn: Uint8Array = this.bytes();
  readonly company: Uint8Array = this.bytes();
  /** The velocity that its own legs give it. Walls and pushes make the body's real one differ. */
  readonly driveX: Float64Array = this.floats();
  readonly driveY: Float64Array = this.floats();
  /** The last tick in which it, or the head of its queue, had to wait for someone coming the other way. */
  readonly opposedAt: Int32Array = this.integers();
  /** Until this tick it bears right, to get out of such a jam. */
  readonly bearsRightUntil: Int32Array = this.integers();
  /** The tick from which its time under way is counted. */
  readonly seniority: Int32Array = this.integers();
  readonly squeezesUntil: Int32Array = this.integers();
  /** Until this tick, those who stand in its way make room. */
  readonly insistsUntil: Int32Array = this.integers();
  /** The last tick in which it was pushed. */
  readonly stirredAt: Int32Array = this.integers();
  /**
   * Above 0 while it is away from where it stood, which is (`postX`, `postY`), because it made room: 1 for a walker,
   * 2 for one who was going back after doing the same, and so on. `homing` takes the number while it goes back,
   * which is a move of its own that nobody is told about.
   */
  readonly displaced: Uint8Array = this.bytes();
  readonly homing: Uint8Array = this.bytes();
  readonly postX: Float64Array = this.floats();
  readonly postY: Float64Array = this.floats();
  /** Until this tick, something other than walking decides which way it faces. */
  readonly aimsUntil: Int32Array = this.integers();

  // These hold bitECS ids, which are good for one tick. The next may ask only whether there was someone.
  /** The body that it is going to, which it does not try to avoid. */
  readonly quarry: Int32Array = sharedArray(Int32Array, this.has.length);
  /** The standing body that it is up against. */
  readonly blocker: Int32Array = sharedArray(Int32Array, this.has.length);
  /** The walker that it is giving way to, or queueing behind. */
  readonly leader: Int32Array = sharedArray(Int32Array, this.has.length);

  /** How much of its radius other bodies feel just now. */
  girthShare(entity: Entity): number {
    return this.squeezesUntil[entity] > this.world.tick ? SQUEEZED_SHARE : 1;
  }

  protected override removed(entity: Entity): void {
    this.quarry[entity] = NO_ENTITY;
    this.blocker[entity] = NO_ENTITY;
    this.leader[entity] = NO_ENTITY;
  }

  protected override digestMember(digest: Digest, entity: Entity): void {
    digest.numbers([Math.sign(this.blocker[entity]), Math.sign(this.leader[entity])]);
  }
}
