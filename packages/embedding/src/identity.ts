/** Who a client is, as the game has settled it. It takes the place of a token. */
export interface Identity {
  /** The highest role that it may have: `player` by default. */
  readonly role?: "viewer" | "player" | "admin" | "host";
  /** The game's own id for the player. */
  readonly account?: string;
  /** The name of its body, in place of the one that it asks for. */
  readonly name?: string;
  /** The prototype of its body. */
  readonly proto?: string;
}
