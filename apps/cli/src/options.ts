import { Arguments } from "@populace/core";
import { InvalidArgumentError, Option } from "commander";

// Copies of the server's defaults. Importing the server would slow the start of every command.
export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 7777;

const MAX_WORKERS = 64;
const MAX_CLIENTS = 100_000;

export function option<T>(flags: string, description: string, parse?: (text: string, earlier: T) => T): Option {
  const made = new Option(flags, description);
  return parse ? made.argParser(parse) : made;
}

export function wholeNumber(least = Number.MIN_SAFE_INTEGER, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = Arguments.isNumber(text) ? Number(text) : Number.NaN;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    const range = most < Number.MAX_SAFE_INTEGER ? ` from ${least} to ${most}` : "";
    throw new InvalidArgumentError(`It must be a whole number${range}.`);
  };
}

export function seconds(text: string): number {
  if (Arguments.isNumber(text) && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError("It must be a number of seconds, 0 or more.");
}

export function scale(text: string): number {
  if (Arguments.isNumber(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0.");
}

export function assignment(text: string): [key: string, value: string] {
  const equals = text.indexOf("=");
  if (equals > 0) return [text.slice(0, equals), text.slice(equals + 1)];
  throw new InvalidArgumentError("It must be KEY=VALUE, such as IdleTime=2.");
}

function origin(text: string): string {
  if (URL.canParse(text) && new URL(text).origin !== "null") return new URL(text).origin;
  throw new InvalidArgumentError("It must be a web origin, such as http://localhost:5173.");
}

export function repeated<T>(parse: (text: string) => T): (text: string, earlier: T[] | undefined) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

export const json = (): Option => option("--json", "print JSON alone on standard output");
export const token = (use: string): Option => option("--token <T>", use).env("POPULACE_TOKEN");
export const hostToken = option("--host-token <T>", "the token of a game that hosts it").env("POPULACE_HOST_TOKEN");
export const seed = option("--seed <N>", "the random seed, in place of the world's", wholeNumber());
export const trace = option("--trace <FILE>", "write every event to this file, one JSON object a line");
export const record = option("--record <FILE>", "record the run, for `replay`");
export const plugin = option(
  "--plugin <FILE>",
  "a JavaScript or TypeScript module that exports a game's own definitions (repeatable)",
  repeated(String),
);

/** For every command that loads prototypes. */
export const contentOptions = [
  option("--prototypes <PATH>", "a YAML file or folder of prototypes (repeatable)", repeated(String)),
  plugin,
];

/** For every command that runs a world. */
export const worldOptions = [
  option("--workers <N>", "worker threads; 0 keeps all work on the main thread", wholeNumber(0, MAX_WORKERS)),
  ...contentOptions,
];

/** For a single server, and for a node of a cluster. */
export const networkOptions = [
  option("--port <N>", "the port; 0 takes a free one", wholeNumber(0, 65_535)).default(DEFAULT_PORT),
  option("--host <H>", "the address; any but loopback needs a token").default(DEFAULT_HOST),
  token("the admin's token; once any token is set, every client needs one"),
  option("--player-token <T>", "the players' token").env("POPULACE_PLAYER_TOKEN"),
  option("--viewer-token <T>", "the viewers' token").env("POPULACE_VIEWER_TOKEN"),
  option("--allow-origin <URL>", "let web pages from this origin connect (repeatable)", repeated(origin)),
  option("--max-clients <N>", "the most clients at once (default: 512)", wholeNumber(1, MAX_CLIENTS)),
  option("--max-players <N>", "the most players among them (default: 256)", wholeNumber(0, MAX_CLIENTS)),
  option("--player-proto <ID>", "the entity prototype of a player's body (default: Player)"),
  option("--grace <S>", "how long a player that is cut off keeps its body (default: 30)", seconds),
  option("--possess", "let players take over NPCs"),
  option("--no-possess", "do not let them (the default)"),
  option("--player-sees <WHAT>", "what a player is told of (default: perceived)").choices(["perceived", "all"]),
  option("--log <FORMAT>", "how the log on standard error is written")
    .choices(["text", "json"])
    .default("text")
    .env("POPULACE_LOG"),
  option("--saves <DIR>", "the folder that saves are written to").default("saves"),
];

/** For `serve` and `replay --serve`. */
export const serverOptions = [
  ...networkOptions,
  option("--watch", "reload the prototypes and the map whenever their files change"),
  option("--public <DIR>", "serve the game's own pages from this folder, under /play/, to anyone"),
  option("--edit", "let an admin save prototype files from the inspector's editor"),
  option(
    "--autosave <S>",
    "carry on from the newest autosave; save this often and when stopped, or with 0 only then",
    seconds,
  ),
  option(
    "--rewind-memory <MB>",
    "the most memory kept for `rewind`; 0 turns it off (default: 64)",
    wholeNumber(0, 65_536),
  ),
];
