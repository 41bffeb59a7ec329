/** Who a client is, as the game has settled it. It takes the place of a token. */
export interface Identity {
  /** The highest role that it may have: `player` by default. */
  readonly role?: "viewer" | "player" | "admin" | "host";
  /** The game's own id for the player, under which its character is stored. Without one it is a guest. */
  readonly account?: string;
  /** The name of its body, in place of the one that it asks for. */
  readonly name?: string;
  /** The prototype of its body, in place of the one that it had, or the server's default. */
  readonly proto?: string;
}
