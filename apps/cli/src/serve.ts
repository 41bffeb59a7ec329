import { type OpenOptions, openWorld, record, SaveFolder, type Simulation } from "@populace/populace";
import { DEFAULT_HOST, DEFAULT_PORT, DEFAULT_REWIND_MEGABYTES, serve } from "@populace/server";
import type { Command } from "commander";
import { autosave } from "./autosave.js";
import { origin, repeated, seconds, wholeNumber } from "./option-values.js";
import { counted, Exit, print, printDiagnostics, printError, printNotice } from "./output.js";
import { prototypes, seed, token, workers } from "./shared-options.js";
import { watchContent } from "./watch.js";

export interface ServeOptions extends OpenOptions {
  readonly port: number;
  readonly host: string;
  readonly token?: string;
  readonly allowOrigin?: readonly string[];
  readonly paused?: boolean;
  readonly watch?: boolean;
  readonly record?: string;
  readonly saves: string;
  readonly autosave?: number;
  readonly rewindMemory: number;
}

export function addServingOptions(command: Command): Command {
  return command
    .option("--port <N>", "the port; 0 takes a free one", wholeNumber(0, 65_535), DEFAULT_PORT)
    .option("--host <H>", "the address; any but loopback needs a token", DEFAULT_HOST)
    .addOption(token("what clients must give to connect"))
    .option("--allow-origin <URL>", "let web pages from this origin connect (repeatable)", repeated(origin))
    .option("--watch", "reload the prototypes whenever their files change")
    .option("--saves <DIR>", "the folder that `save` and --autosave write to", "saves")
    .option("--autosave <S>", "save this often, and when stopped; 0 for only when stopped", seconds)
    .option(
      "--rewind-memory <MB>",
      "the most memory kept for `rewind`; 0 turns it off",
      wholeNumber(0, 65_536),
      DEFAULT_REWIND_MEGABYTES,
    );
}

export function defineServe(program: Command, finish: (status: Exit) => void): void {
  const command = program
    .command("serve")
    .description("run a world in real time, and serve it over a websocket")
    .argument("[WORLD]", "a world file or a save; without one, the demo");
  addServingOptions(command)
    .option("--paused", "start with the clock stopped")
    .option("--record <FILE>", "record the run, for `replay`")
    .addOption(seed())
    .addOption(workers())
    .addOption(prototypes())
    .action(async (world, options) => finish(await serveCommand(world, options)));
}

async function serveCommand(file: string | undefined, options: ServeOptions): Promise<Exit> {
  const { simulation, warnings } = await openWorld(file, {
    seed: options.seed,
    workers: options.workers,
    prototypes: options.prototypes,
  });
  try {
    printDiagnostics(warnings);
    simulation.onProblem((problem) => printDiagnostics([problem]));
    return await serveUntilStopped(simulation, file ?? "the demo", options);
  } finally {
    simulation.close();
  }
}

export async function serveUntilStopped(simulation: Simulation, title: string, options: ServeOptions): Promise<Exit> {
  const { host, port, token, paused, allowOrigin: origins, rewindMemory: rewindMegabytes } = options;
  const saves = new SaveFolder(simulation, options.saves);
  simulation.addCommand(saves.command);
  // Paused until all is ready. A port that is in use must not cost an earlier recording its file.
  const server = await serve(simulation, {
    host,
    port,
    token,
    origins,
    rewindMegabytes,
    paused: true,
    onNotice: printNotice,
  });
  const stopped = stopSignal();
  let endRecording: (() => void) | undefined;
  let stopWatching: (() => Promise<void>) | undefined;
  let saveOnceMore: (() => Promise<boolean>) | undefined;
  try {
    if (options.record !== undefined) endRecording = await record(simulation, options.record, printError);
    if (options.watch) stopWatching = await watchContent(simulation);
    if (options.autosave !== undefined) saveOnceMore = autosave(saves, options.autosave);
    if (!paused) simulation.execute("resume");
    const { population, tickRate } = simulation.world;
    await print(
      [
        `Serving ${title} on ${server.url} (${counted(population, "entity", "entities")}, ${tickRate} ticks a second)`,
        `Watch and command it from another terminal:  ${consoleInvocation(server.url, token)}`,
        "Ctrl-C stops it.",
      ].join("\n"),
    );
    await stopped;
  } finally {
    await stopWatching?.();
    await server.close();
    endRecording?.();
  }
  await saves.settled();
  const isSaved = (await saveOnceMore?.()) ?? true;
  printNotice(`Stopped at tick ${simulation.world.tick}.`);
  return isSaved ? Exit.Done : Exit.WrongInput;
}

/** The listeners stay, because npm repeats the signal that the terminal has already sent. */
function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
}

/** Spelt the way that this program was itself started. */
function consoleInvocation(url: string, token: string | undefined): string {
  const { npm_lifecycle_script: script = "", npm_command: npmCommand } = process.env;
  const viaNpx = npmCommand === "exec" ? "npx populace" : "populace";
  const program = script.includes("scripts/run.mjs") ? "npm run -s populace --" : viaNpx;
  const address = url === `ws://${DEFAULT_HOST}:${DEFAULT_PORT}` ? "" : ` ${url}`;
  return `${program} console${address}${token ? " --token TOKEN" : ""}`;
}
