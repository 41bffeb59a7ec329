import { MAX_CAPACITY } from "@populace/core";
import {
  looksStored,
  type OpenOptions,
  openEmptyWorld,
  openWorld,
  type Simulation,
  type WorldSettings,
} from "@populace/toolkit";
import { type Command, Option } from "commander";
import { origin, repeated, seconds, wholeNumber } from "./option-values.js";
import { type Diagnostic, type Exit, Failure } from "./output.js";
import { checkOutputs } from "./output-files.js";
import type { LogFormat } from "./serve-log.js";
import { DEFAULT_HOST, DEFAULT_PORT, plugin, prototypes, seed, token, workers } from "./shared-options.js";

const MOST_CLIENTS = 100_000;
/** Read before the world is loaded, as an orphan is given another parent. */
const PARENT = process.ppid;
const HIGHEST_TICK_RATE = 1000;

/** What is undefined takes the server's default. */
export interface ServeOptions extends OpenOptions, WorldSettings {
  readonly port: number;
  readonly host: string;
  readonly token?: string;
  readonly hostToken?: string;
  readonly playerToken?: string;
  readonly viewerToken?: string;
  readonly allowOrigin?: readonly string[];
  readonly maxClients?: number;
  readonly maxPlayers?: number;
  readonly playerProto?: string;
  readonly grace?: number;
  readonly possess: boolean;
  readonly log: LogFormat;
  readonly paused?: boolean;
  readonly sidecar?: boolean;
  readonly exitWithParent?: boolean;
  readonly urlFile?: string;
  readonly watch?: boolean;
  readonly edit?: boolean;
  readonly record?: string;
  readonly saves: string;
  readonly autosave?: number;
  readonly rewindMemory?: number;
}

export const hostToken = (): Option =>
  new Option("--host-token <T>", "the token of a game that hosts it").env("POPULACE_HOST_TOKEN");

/** Those that a node of a cluster takes too. */
export function addClientOptions(command: Command): Command {
  const log = new Option("--log <FORMAT>", "how the log on standard error is written");
  return command
    .option("--port <N>", "the port; 0 takes a free one", wholeNumber(0, 65_535), DEFAULT_PORT)
    .option("--host <H>", "the address; any but loopback needs a token", DEFAULT_HOST)
    .addOption(token("the admin's token; once any token is set, every client needs one"))
    .addOption(new Option("--player-token <T>", "the players' token").env("POPULACE_PLAYER_TOKEN"))
    .addOption(new Option("--viewer-token <T>", "the viewers' token").env("POPULACE_VIEWER_TOKEN"))
    .option("--allow-origin <URL>", "let web pages from this origin connect (repeatable)", repeated(origin))
    .option("--max-clients <N>", "the most clients at once (default: 512)", wholeNumber(1, MOST_CLIENTS))
    .option("--max-players <N>", "the most players among them (default: 256)", wholeNumber(0, MOST_CLIENTS))
    .option("--player-proto <ID>", "the entity prototype of a player's body (default: Player)")
    .option("--grace <S>", "how long a player that is cut off keeps its body (default: 30)", seconds)
    .option("--no-possess", "do not let players take over NPCs")
    .addOption(log.choices(["text", "json"]).default("text").env("POPULACE_LOG"))
    .option("--saves <DIR>", "the folder that saves are written to", "saves");
}

export function addServingOptions(command: Command): Command {
  return addClientOptions(command)
    .option("--watch", "reload the prototypes whenever their files change")
    .option("--edit", "let an admin save prototype files from the inspector's editor")
    .option("--autosave <S>", "save this often, and when stopped; 0 for only when stopped", seconds)
    .option(
      "--rewind-memory <MB>",
      "the most memory kept for `rewind`; 0 turns it off (default: 64)",
      wholeNumber(0, 65_536),
    );
}

export function defineServe(program: Command, finish: (status: Exit) => void): void {
  const command = program
    .command("serve")
    .description("run a world in real time, and serve it over a websocket")
    .argument("[WORLD]", "a world file or a save; without one, the demo");
  addServingOptions(command)
    .option("--paused", "start with the clock stopped")
    .option("--sidecar", "serve a game that hosts it: no tick runs without the host, and WORLD may be left out")
    .addOption(hostToken())
    .option("--exit-with-parent", "stop when the parent process ends, or closes the pipe to standard input")
    .option("--url-file <FILE>", "write the server's URL there when it is ready")
    .option("--capacity <N>", "the most entities, in place of the world's", wholeNumber(1, MAX_CAPACITY))
    .option("--tick-rate <N>", "ticks a second, in place of the world's", wholeNumber(1, HIGHEST_TICK_RATE))
    .option("--record <FILE>", "record the run, for `replay`")
    .addOption(seed())
    .addOption(workers())
    .addOption(prototypes())
    .addOption(plugin())
    .action(async (world, options) => finish(await serveCommand(world, options)));
}

async function serveCommand(file: string | undefined, options: ServeOptions): Promise<Exit> {
  checkOutputs(file, { record: options.record, "url-file": options.urlFile });
  const { capacity, tickRate, sidecar } = options;
  if ((capacity ?? tickRate) !== undefined && file !== undefined && looksStored(file))
    throw new Failure("a save keeps its own capacity and tick rate: leave those options out");
  const isEmpty = sidecar && file === undefined;
  const open: typeof openWorld = isEmpty ? (_, settings) => openEmptyWorld(settings) : openWorld;
  const { simulation, warnings } = await open(file, {
    capacity,
    tickRate,
    seed: options.seed,
    workers: options.workers,
    prototypes: options.prototypes,
    features: options.features,
  });
  try {
    return await serveUntilStopped(simulation, file ?? (isEmpty ? "an empty world" : "the demo"), options, warnings);
  } finally {
    simulation.close();
  }
}

/** With `warnings`, it logs those and all that the run finds later. The server is loaded only now, as that is slow. */
export async function serveUntilStopped(
  simulation: Simulation,
  title: string,
  options: ServeOptions,
  warnings?: readonly Diagnostic[],
): Promise<Exit> {
  const { runServer } = await import("./serve-run.js");
  return runServer(simulation, title, options, warnings, PARENT);
}
