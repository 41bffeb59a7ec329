import { type Column, Component, type Entity, NO_ENTITY, sharedArray, type World } from "@populace/core";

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

/** Flags for how players and other bodies get past each other. */
export const enum Passage {
  /** It is not solid to those that let it through, nor they to it. */
  PassesThrough = 1,
  LetsThrough = 2,
  /** It neither pushes its enemies nor is pushed by them. */
  Driven = 4,
}

/** Two who squeeze past each other keep this share of their radii apart, as people do by turning sideways. */
export const SQUEEZED_SHARE = 0.35;

/** Stores only whether there was someone. */
function presenceIn(ids: Int32Array): Column {
  return {
    clear(entity) {
      ids[entity] = NO_ENTITY;
    },
    save: (members) =>
      members.some((entity) => ids[entity])
        ? new Uint8Array(members.length).map((_, i) => Math.sign(ids[members[i]]))
        : undefined,
    restore(members, stored: ArrayLike<number>) {
      for (let i = 0; i < members.length; i++) ids[members[i]] = stored[i] * members[i];
    },
  };
}

/** The state that every body has in a crowd, whether or not it is going anywhere. */
export class Motion extends Component {
  readonly savedAs = "motion";
  // What it wants in this tick, written afresh by path following, juking and giving way.
  readonly gait: Uint8Array = this.bytes("gait");
  /** A unit vector. */
  readonly desiredX: Float64Array = this.floats("wishX");
  readonly desiredY: Float64Array = this.floats("wishY");
  readonly desiredSpeed: Float64Array = this.floats("wishSpeed");
  /** Metres to go. */
  readonly remaining: Float64Array = this.floats("remaining");

  readonly stalled: Uint8Array = this.bytes("stalled");
  /** `Passage` flags. */
  readonly passage: Uint8Array = this.bytes("passage");
  /** Of a player: for how many ticks friends have held it up, and the last of those ticks. */
  readonly heldUpTicks: Int32Array = this.integers("heldUpTicks");
  readonly heldUpAt: Int32Array = this.integers("heldUpAt");

  /** The direction that it last chose, counted from its desired velocity, and its `Crowding` until the next choice. */
  readonly turn: Uint8Array = this.bytes("turn");
  readonly crowding: Uint8Array = this.bytes("company");
  /** The velocity that it drives itself at. Walls and pushes make the body's real one differ. */
  readonly driveX: Float64Array = this.floats("driveX");
  readonly driveY: Float64Array = this.floats("driveY");
  /** The last tick in which it, or the head of its queue, had to wait for someone coming the other way. */
  readonly opposedAt: Int32Array = this.integers("opposedAt");
  /** Until this tick it bears right, to get out of such a jam. */
  readonly bearsRightUntil: Int32Array = this.integers("bearsRightUntil");
  /** The tick from which its time under way is counted. */
  readonly seniority: Int32Array = this.integers("seniority");
  readonly squeezesUntil: Int32Array = this.integers("squeezesUntil");
  /** Until this tick, those who stand in its way make room. */
  readonly insistsUntil: Int32Array = this.integers("insistsUntil");
  /** The last tick in which it was pushed. */
  readonly pushedAt: Int32Array = this.integers("stirredAt");
  /**
   * Above 0 while it has been pushed off its post, (`postX`, `postY`), to make room: 1 if for a walker, 2 if for one who
   * was returning to its own post, and so on. `returning` takes the number on its way back, a move that emits no events.
   */
  readonly displaced: Uint8Array = this.bytes("displaced");
  readonly returning: Uint8Array = this.bytes("homing");
  readonly postX: Float64Array = this.floats("postX");
  readonly postY: Float64Array = this.floats("postY");
  /** Until this tick, something other than walking decides which way it faces. */
  readonly aimsUntil: Int32Array = this.integers("aimsUntil");

  /** The speed that it keeps under, in m/s; or 0 for its top speed. */
  readonly pace: Float64Array = this.floats("pace");
  /** How its last move ended. */
  readonly outcome: Uint8Array = this.bytes("outcome");

  // These hold bitECS ids, which are good for one tick. The next may ask only whether there was someone.
  /** The body that it is going to, which it does not try to avoid. */
  readonly chaseTarget: Int32Array = sharedArray(Int32Array, this.has.length);
  /** The standing body that it is up against. */
  readonly blocker: Int32Array = sharedArray(Int32Array, this.has.length);
  /** The walker that it is giving way to, or queueing behind. */
  readonly leader: Int32Array = sharedArray(Int32Array, this.has.length);

  constructor(world: World) {
    super(world);
    this.keep("blocked", presenceIn(this.blocker));
    this.keep("following", presenceIn(this.leader));
  }

  protected override removed(entity: Entity): void {
    this.chaseTarget[entity] = NO_ENTITY;
  }

  /** Halts a body that leaves the crowd for a while, and lets go of those that it was up against. */
  rest(entity: Entity): void {
    this.halt(entity);
    this.gait[entity] = Gait.Standing;
    this.desiredSpeed[entity] = 0;
    this.displaced[entity] = 0;
    this.leader[entity] = NO_ENTITY;
    this.blocker[entity] = NO_ENTITY;
  }

  halt(entity: Entity): void {
    this.driveX[entity] = 0;
    this.driveY[entity] = 0;
  }
}
