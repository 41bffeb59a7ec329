// The commands that can open a port, and their options.
import { MAX_CAPACITY } from "@populace/core";
import { type Command, Option } from "commander";
import { origin, repeated, seconds, wholeNumber } from "./option-values.js";
import type { Exit } from "./output.js";
import { DEFAULT_HOST, DEFAULT_PORT, json, plugin, prototypes, seed, token, workers } from "./shared-options.js";

const MOST_CLIENTS = 100_000;
const HIGHEST_TICK_RATE = 1000;

const hostToken = (): Option =>
  new Option("--host-token <T>", "the token of a game that hosts it").env("POPULACE_HOST_TOKEN");

/** Those that a node of a cluster takes too. */
function addClientOptions(command: Command): Command {
  const log = new Option("--log <FORMAT>", "how the log on standard error is written");
  const sees = new Option("--player-sees <WHAT>", "what a player is told of (default: perceived)");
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
    .option("--possess", "let players take over NPCs")
    .option("--no-possess", "do not let them (the default)")
    .addOption(sees.choices(["perceived", "all"]))
    .addOption(log.choices(["text", "json"]).default("text").env("POPULACE_LOG"))
    .option("--saves <DIR>", "the folder that saves are written to", "saves");
}

function addServingOptions(command: Command): Command {
  return addClientOptions(command)
    .option("--watch", "reload the prototypes whenever their files change")
    .option("--edit", "let an admin save prototype files from the inspector's editor")
    .option(
      "--autosave <S>",
      "carry on from the newest autosave; save this often and when stopped, or with 0 only then",
      seconds,
    )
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
    .option("--fresh", "move the world's autosaves aside, and start from its file")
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
    .action(async (world, options) => finish(await (await import("./serve.js")).serveCommand(world, options)));
}

export function defineCluster(program: Command, finish: (status: Exit) => void): void {
  const command = program
    .command("cluster")
    .description("start a node that shares many worlds with others, through Redis")
    .argument("<CONFIG>", "the file that lists the worlds")
    .addOption(new Option("--redis <URL>", "as in redis://127.0.0.1:6379").env("POPULACE_REDIS").makeOptionMandatory())
    .option("--accept-data-loss", "start even on a Redis that has no persistence, or that evicts keys")
    .option("--address <URL>", "where clients reach this node, if not where it listens");
  addClientOptions(command)
    .addOption(hostToken())
    .option("--record", "record each world's stay on this node, beside its saves")
    .addOption(workers())
    .addOption(prototypes())
    .addOption(plugin())
    .action(async (file, options) => finish(await (await import("./cluster.js")).clusterCommand(file, options)));
}

export function defineReplay(program: Command, finish: (status: Exit) => void): void {
  const command = program
    .command("replay")
    .description("run a recording again, and check that it comes out the same")
    .argument("<FILE>", "what --record wrote")
    .addOption(json().conflicts("serve"))
    .option("--to <TICK>", "stop after this tick", wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .option("--trace <FILE>", "write every event to this file, one JSON object a line")
    .option("--save <FILE>", "save the world where the replay stops")
    .option("--test <FILE>", "write a scenario test of the run, as far as the replay goes")
    .addOption(workers())
    .addOption(prototypes())
    .addOption(plugin())
    .option("--serve", "serve the world, paused, from where the replay stops");
  const own = command.options.length;
  addServingOptions(command).action(async (file, options) => {
    const stray = command.options
      .slice(own)
      .find((option) => command.getOptionValueSource(option.attributeName()) === "cli");
    if (stray && !options.serve) command.error(`error: ${stray.long} needs --serve`);
    finish(await (await import("./replay.js")).replayCommand(file, options));
  });
}
