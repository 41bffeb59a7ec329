/** How a world is doing, as its room lists it. */
export interface WorldReport {
  readonly world: string;
  readonly epoch: number;
  readonly state: "opening" | "running" | "paused" | "leaving";
  readonly tick: number;
  readonly npcs: number;
  readonly clients: number;
  /** The share of one core that its ticks need. */
  readonly load: number;
  /** Seconds of the run that a crash would lose now. */
  readonly unsaved: number;
  /** Whether Redis has refused its last checkpoint, or is late to take one. */
  readonly isStoreFailing: boolean;
  /** Whether it may be moved just to even out the load. */
  readonly isMovable: boolean;
}
