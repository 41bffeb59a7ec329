/** The settings that `populace serve` and the library's `serve` share. Each is named after the command's option. */
export interface ServeSettings {
  /** 7777 by default; 0 takes a free one. */
  readonly port?: number;
  /** Loopback by default. Any other needs a token. */
  readonly host?: string;
  /** The admin's. Once any token is set, every client needs one. */
  readonly token?: string;
  readonly hostToken?: string;
  readonly playerToken?: string;
  readonly viewerToken?: string;
  /** The origins of web pages that may connect, besides the server's own. */
  readonly allowOrigin?: readonly string[];
  readonly maxClients?: number;
  readonly maxPlayers?: number;
  /** The entity prototype of a player's body. */
  readonly playerProto?: string;
  /** The seconds for which the body of a player that is cut off stays in the world. */
  readonly grace?: number;
  /** Lets players take over NPCs. */
  readonly possess?: boolean;
  readonly playerSees?: "perceived" | "all";
  /** Starts with the clock stopped. */
  readonly paused?: boolean;
  /** Reloads the prototypes and the map whenever their files change. */
  readonly watch?: boolean;
  /** Lets an admin save prototype files from the inspector. */
  readonly edit?: boolean;
  /** A folder of the game's own pages, which anyone may fetch under `/play/`. */
  readonly public?: string;
  /** The folder for saves: `saves` by default. */
  readonly saves?: string;
  /** Carries on from the world's newest autosave, then saves every so many seconds and when stopped. With 0, only then. A game with accounts has 5 by default. */
  readonly autosave?: number;
  /** Moves the world's autosaves aside, and does not carry on from them. */
  readonly fresh?: boolean;
  /** A file to record the run to. One that is there already is moved aside. */
  readonly record?: string;
  /** A file to write the server's URL to, when it is ready. */
  readonly urlFile?: string;
}

/** One line of a server's log. `event` is a fixed word for programs, and `message` a sentence for people. */
export interface LogEntry {
  readonly level: "info" | "warn" | "error";
  readonly event: string;
  readonly message: string;
  readonly [field: string]: string | number | boolean | null;
}
