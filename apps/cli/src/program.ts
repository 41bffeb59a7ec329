// Imported first, so that it records the parent process before anything slow is loaded.
import "./stop-requests.js";
import { CommandError, MAX_CAPACITY, POPULACE_VERSION } from "@populace/core";
import { Argument, Command, CommanderError, type Option } from "commander";
import * as shared from "./options.js";
import { assignment, json, option, repeated, seconds, wholeNumber } from "./options.js";
import { Exit, printError } from "./output.js";

const MAX_SEEDS = 100_000;
const LONGEST_TRIAL_SECONDS = 3600;
const HIGHEST_TICK_RATE = 1000;

/** A command's code is loaded only on use: the simulation takes most of a second, and `console` needs none of it. */
const COMMANDS = {
  serve: () => import("./commands/serve.js"),
  console: () => import("./commands/console.js"),
  run: () => import("./commands/run.js"),
  check: () => import("./commands/check.js"),
  plan: () => import("./commands/plan.js"),
  path: () => import("./commands/path.js"),
  cluster: () => import("./commands/cluster.js"),
  replay: () => import("./commands/replay.js"),
  test: () => import("./commands/test.js"),
  probe: () => import("./commands/probe.js"),
  map: () => import("./commands/map.js"),
  init: () => import("./commands/init.js"),
  schema: () => import("./commands/schema.js"),
};

const LOADS_WORLDS = ["serve", "run", "check", "cluster", "replay", "test", "probe", "map"];

const program = new Command("populace")
  .description("A headless game server that runs a game's NPCs.")
  .version(POPULACE_VERSION, "--version", "print the version")
  .showHelpAfterError("(--help lists the commands and their options)")
  .exitOverride();

function define(name: keyof typeof COMMANDS, description: string, options: readonly Option[] = []): Command {
  const command = program.command(name).description(description);
  for (const each of options) command.addOption(each);
  return command.action(async (argument, given) => {
    const features = given.plugin && (await (await import("./plugins.js")).loadPlugins(given.plugin));
    if (LOADS_WORLDS.includes(name) && given.log !== "json") (await import("./bake-progress.js")).showBaking();
    const { default: run } = await COMMANDS[name]();
    // Not process.exit, which would cut off output that a pipe has yet to read.
    process.exitCode = await run(argument as never, { ...given, features });
  });
}

define("serve", "run a world in real time, and serve it over a websocket", [
  ...shared.serverOptions,
  option("--fresh", "move the world's autosaves aside, and start from its file"),
  option("--paused", "start with the clock stopped"),
  option("--sidecar", "serve a game that hosts it: no tick runs without the host, and WORLD may be left out"),
  shared.hostToken,
  option("--exit-with-parent", "stop when the parent process ends, or closes the pipe to standard input"),
  option("--url-file <FILE>", "write the server's URL there when it is ready"),
  option("--capacity <N>", "the most entities, in place of the world's", wholeNumber(1, MAX_CAPACITY)),
  option("--tick-rate <N>", "ticks a second, in place of the world's", wholeNumber(1, HIGHEST_TICK_RATE)),
  shared.record,
  shared.seed,
  ...shared.worldOptions,
]).argument("[WORLD]", "a world file or a save; without one, the demo");

define("console", "watch and command a running server", [
  option("-c, --command <LINE>", "run this line, print its reply and exit (repeatable)", repeated(String)),
  shared.token("the server's token"),
  json(),
]).argument("[URL]", "the server", `ws://${shared.DEFAULT_HOST}:${shared.DEFAULT_PORT}`);

define("run", "run a world as fast as possible, and print how it ends", [
  option("--seconds <S>", "how much of the world's time to run", seconds).makeOptionMandatory(),
  json(),
  shared.trace,
  option("--save <FILE>", "save the world at the end"),
  shared.record,
  shared.seed,
  ...shared.worldOptions,
]).argument("<WORLD>", "a world file or a save");

define("check", "validate prototypes, worlds and maps", [json(), ...shared.contentOptions]).argument(
  "<PATH...>",
  "files, or folders to search",
);

define("plan", "plan a compound once, for a lone NPC in an empty room", [
  option("--set <KEY=VALUE>", "put a value on the blackboard (repeatable)", repeated(assignment)),
  option("--explain", "show each branch tried, and why it failed"),
  json(),
  shared.seed,
  ...shared.contentOptions,
]).argument("<ROOT>", "the id of a compound");

define("path", "answer a Moving AI scenario file with the search that NPCs use", [
  option("--scen <FILE>", "its .scen file").makeOptionMandatory(),
  json(),
]).argument("<MAP>", "a Moving AI or Tiled map");

define("cluster", "start a node that shares many worlds with others, through Redis", [
  option("--redis <URL>", "as in redis://127.0.0.1:6379").env("POPULACE_REDIS").makeOptionMandatory(),
  option("--accept-data-loss", "start even on a Redis that has no persistence, or that evicts keys"),
  option("--address <URL>", "where clients reach this node, if not where it listens"),
  ...shared.networkOptions,
  shared.hostToken,
  option("--record", "record each world's stay on this node, beside its saves"),
  ...shared.worldOptions,
]).argument("<CONFIG>", "the file that lists the worlds");

define("replay", "run a recording again, and check that it comes out the same", [
  json().conflicts("serve"),
  option("--to <TICK>", "stop after this tick", wholeNumber(0)),
  shared.trace,
  option("--save <FILE>", "save the world where the replay stops"),
  option("--test <FILE>", "write a scenario test of the run, as far as the replay goes"),
  ...shared.worldOptions,
  option("--serve", "serve the world, paused, from where the replay stops"),
  ...shared.serverOptions,
])
  .argument("<FILE>", "what --record wrote")
  .hook("preAction", (replay) => {
    const stray = shared.serverOptions.find((each) => replay.getOptionValueSource(each.attributeName()) === "cli");
    if (stray && !replay.opts().serve) replay.error(`error: ${stray.long} needs --serve`);
  });

define("test", "run the worlds that have an expect list", [
  shared.seed,
  option("--seeds <N>", "run each world on this many seeds, counting up", wholeNumber(1, MAX_SEEDS)),
  option("--coverage", "list the branches that no test took"),
  option("--cover-built-in", "count the built-in compounds in the coverage too"),
  option("--junit <FILE>", "also write the results to this file, as JUnit XML"),
  json(),
  ...shared.worldOptions,
]).argument("<PATH...>", "world files, or folders to search");

define("probe", "play players' tricks on a world's NPCs, and write a test for each fault", [
  shared.seed,
  option("--seeds <N>", "play on this many seeds, counting up", wholeNumber(1, MAX_SEEDS)).default(3),
  option("--seconds <S>", "the longest that one trial lasts", wholeNumber(1, LONGEST_TRIAL_SECONDS)).default(15),
  option("--out <DIR>", "the folder for the scenario files; no file in it is overwritten").default("findings"),
  option("--npc <ID>", "play against this prototype, in place of the world's NPCs (repeatable)", repeated(String)),
  option("--trick <NAME>", "play only this trick (repeatable)", repeated(String)),
  option("--player-proto <ID>", "the entity prototype of a player's body (default: Player)"),
  json(),
  ...shared.contentOptions,
]).argument("<WORLD>", "a world file");

define("map", "print a map file as it is read, in tile characters, or describe a level's mesh", [
  option("--walls <LAYER>", "a layer of a Tiled map whose tiles or shapes are walls (repeatable)", repeated(String)),
  option("--scale <N>", "metres for each of a level's units", shared.scale),
  option("--up <AXIS>", "a level's up axis (default: y)").choices(["y", "z"]),
  option("--baked", "the level is the walkable surface already"),
  json(),
]).argument("<FILE>", "a Tiled map (.tmj, .tmx or .json), a Moving AI .map, or a level (.obj, .glb or .gltf)");

define("init", "write a small project to start from", [
  option("--template <NAME>", "starter: a world, an NPC and a test; game: an online game with its rules and its page")
    .choices(["starter", "game"])
    .default("starter"),
]).argument("<DIR>", "the folder, which is made if need be; no file in it is overwritten");

define("schema", "print a JSON Schema for editors, or that of the wire", [shared.plugin]).addArgument(
  new Argument("[WHAT]", "the kind of file; tags, for the editor's yaml.customTags setting; or protocol")
    .choices(["prototypes", "world", "tags", "protocol"])
    .default("prototypes"),
);

/** Runs the command that the arguments name, and sets the process's exit code. */
export async function main(args: readonly string[]): Promise<void> {
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? Exit.Done : Exit.WrongUsage;
    else {
      await report(error);
      process.exitCode = Exit.WrongInput;
    }
  }
}

/** Prints an error that the user's input caused, in the format that `--log` asks for. Any other error is rethrown. */
async function report(error: unknown): Promise<void> {
  const format = program.commands.find((each) => each.name() === program.args[0])?.opts().log ?? "text";
  if (error instanceof CommandError && format === "text") return printError(error.message);
  const { ContentError, logDiagnostics, openLog } = await import("@populace/toolkit");
  const log = await openLog(format);
  if (error instanceof CommandError) log({ level: "error", event: "failed", message: error.message });
  else if (error instanceof ContentError) logDiagnostics(error.diagnostics, log);
  else throw error;
}
