import { type LogEntry, only, type ServeSettings, UsageError } from "@populace/embedding";

export interface ServeOptions extends ServeSettings {
  /** A format for standard error, or a function that gets each entry. By default, only what needs attention is printed. */
  readonly log?: "text" | "json" | ((entry: LogEntry) => void);
}

type Rule = readonly [wanted: string, test: (value: unknown) => boolean];

const isText = (value: unknown): value is string => typeof value === "string";
const isOrigin = (value: unknown): boolean => isText(value) && URL.canParse(value) && new URL(value).origin !== "null";

const text: Rule = ["text", isText];
const flag: Rule = ["true or false", (value) => typeof value === "boolean"];
const seconds: Rule = ["a number of seconds, 0 or more", (value) => typeof value === "number" && value >= 0];
const wholeNumber = (least: number, most: number): Rule => [
  `a whole number from ${least} to ${most}`,
  (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
];

const RULES: Readonly<Record<keyof ServeOptions, Rule>> = {
  port: wholeNumber(0, 65_535),
  host: text,
  token: text,
  hostToken: text,
  playerToken: text,
  viewerToken: text,
  allowOrigin: [
    'a list of web origins, as in ["http://localhost:5173"]',
    (value) => Array.isArray(value) && value.every(isOrigin),
  ],
  maxClients: wholeNumber(1, 100_000),
  maxPlayers: wholeNumber(0, 100_000),
  playerProto: text,
  grace: seconds,
  possess: flag,
  playerSees: ['"perceived" or "all"', (value) => value === "perceived" || value === "all"],
  paused: flag,
  watch: flag,
  edit: flag,
  public: text,
  saves: text,
  autosave: seconds,
  fresh: flag,
  record: text,
  urlFile: text,
  log: ['"text", "json" or a function', (value) => value === "text" || value === "json" || typeof value === "function"],
};

const WHEN_MADE = "give it to createSimulation or openSimulation";

/** The options of `populace serve` that cannot apply to a simulation that a game already runs, and why. */
const CANNOT_APPLY: Readonly<Record<string, string>> = {
  sidecar: "your game is this simulation's host",
  exitWithParent: "the process is your game's, so call close when it ends",
  rewindMemory: "your game could not go back in time with the simulation",
  capacity: "the simulation has been made already, so set it in the world",
  tickRate: "the simulation has been made already, so set it in the world",
  seed: WHEN_MADE,
  prototypes: WHEN_MADE,
  workers: "give it to openSimulation",
  plugin: "give its definitions to createSimulation or openSimulation",
};

/** Throws a `UsageError` for an option that is unknown, of the wrong type, or cannot apply. */
export function checkServeOptions(options: ServeOptions): void {
  const misplaced = Object.keys(options ?? {}).find((name) => Object.hasOwn(CANNOT_APPLY, name));
  if (misplaced !== undefined) throw new UsageError(`serve cannot take ${misplaced}: ${CANNOT_APPLY[misplaced]}`);
  only(options, Object.keys(RULES).join(" "), "serve");
  for (const [name, [wanted, test]] of Object.entries(RULES)) {
    const value = options[name as keyof ServeOptions];
    if (value !== undefined && !test(value)) throw new UsageError(`${name} must be ${wanted}`);
  }
}
