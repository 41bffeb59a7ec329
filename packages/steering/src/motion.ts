import { Component, sharedArray } from "@populace/core";

/** What a body is doing, as the crowd sees it. */
export const Gait = { Standing: 0, Walking: 1, Dodging: 2, Returning: 3 } as const;

/** The state that every body has in a crowd, whether or not it is going anywhere. */
export class Motion extends Component {
  // What it wants in this tick, written afresh by path following, juking and giving way.
  readonly gait: Uint8Array = this.bytes();
  /** A unit vector. */
  readonly wishX: Float64Array = this.floats();
  readonly wishY: Float64Array = this.floats();
  readonly wishSpeed: Float64Array = this.floats();
  /** Metres to go. Of two walkers in each other's way, the one with less to go has right of way. */
  readonly remaining: Float64Array = this.floats();

  /** The `remaining` that counts for right of way: its own, or that of whoever is pushing it, so that a push carries. */
  readonly rank: Float64Array = this.floats();
  /** Until this tick, those who stand in its way make room. */
  readonly insistsUntil: Int32Array = this.integers();
  /** The last tick in which it was pushed, or asked to make room. */
  readonly stirredAt: Int32Array = this.integers();
  /** The last tick in which another body held it back. */
  readonly jostledAt: Int32Array = this.integers();
  /** 1 while it is away from where it stood, which is (`postX`, `postY`), because it made room. */
  readonly displaced: Uint8Array = this.bytes();
  readonly postX: Float64Array = this.floats();
  readonly postY: Float64Array = this.floats();
  /** Until this tick, something other than walking decides which way it faces. */
  readonly aimsUntil: Int32Array = this.integers();

  // These hold bitECS ids, and so last no longer than a tick.
  /** The body that it is going to, which it does not try to avoid. */
  readonly quarry: Int32Array = sharedArray(Int32Array, this.has.length);
  /** The standing body that it is up against. */
  readonly blocker: Int32Array = sharedArray(Int32Array, this.has.length);
  /** The walker that it is giving way to, or queueing behind. */
  readonly leader: Int32Array = sharedArray(Int32Array, this.has.length);
}
