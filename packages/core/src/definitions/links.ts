/** What a link may ask of a body. The blackboard keys `NavJump`, `NavClimb`, `NavSwim` and `NavFly` hold them. */
export const LINK_NEEDS = ["jump", "climb", "swim", "fly"] as const;
export const LONGEST_LINK_SECONDS = 600;
export const MAX_LINK_CAPACITY = 1000;

/** What a file, a command, a host or a game may say of a link, beside its ends. */
export interface LinkSettings {
  /** It leads only from its first end to its second. */
  readonly oneWay?: boolean;
  /** How long a crossing takes. By default it follows from the kind and the ends. */
  readonly seconds?: number;
  readonly needs?: (typeof LINK_NEEDS)[number];
  /** Any word, for the game's animation. `jump`, `drop` and `ladder` also shape the way. By default it follows from `needs`. */
  readonly kind?: string;
  /** How many it carries at once. 1 by default. */
  readonly capacity?: number;
}
