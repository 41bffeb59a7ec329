import { CommandError } from "@populace/core";
import { ContentError } from "@populace/toolkit";
import { Command, CommanderError } from "commander";
import { checkCommand } from "./check.js";
import { defineCluster } from "./cluster.js";
import { defineInit } from "./init.js";
import { defineMap } from "./map.js";
import { assignment, repeated, seconds } from "./option-values.js";
import { Exit, Failure, printDiagnostics, printError } from "./output.js";
import { pathCommand } from "./path.js";
import { planCommand } from "./plan.js";
import { loadPlugins } from "./plugins.js";
import { defineReplay } from "./replay.js";
import { runCommand } from "./run.js";
import { defineSchema } from "./schema.js";
import { defineServe } from "./serve.js";
import { DEFAULT_HOST, DEFAULT_PORT, json, plugin, prototypes, seed, token, workers } from "./shared-options.js";
import { defineTest } from "./test.js";

function defineProgram(finish: (status: Exit) => void): Command {
  const program = new Command("populace")
    .description("A headless game server that runs a game's NPCs.")
    .showHelpAfterError("(--help lists the commands and their options)")
    .exitOverride()
    .hook("preAction", async (_, command) => {
      const { plugin: files } = command.opts<{ plugin?: string[] }>();
      if (files) command.setOptionValue("features", await loadPlugins(files));
    });

  defineServe(program, finish);

  program
    .command("console")
    .description("watch and command a running server")
    .argument("[URL]", "the server", `ws://${DEFAULT_HOST}:${DEFAULT_PORT}`)
    .option("-c, --command <LINE>", "run this line, print its reply and exit (repeatable)", repeated(String))
    .addOption(token("the server's token"))
    .addOption(json())
    .action(async (url, options) => {
      const { consoleCommand } = await import("./console/console.js");
      finish(await consoleCommand(url, options));
    });

  program
    .command("run")
    .description("run a world as fast as possible, and print how it ends")
    .argument("<WORLD>", "a world file or a save")
    .requiredOption("--seconds <S>", "how much of the world's time to run", seconds)
    .addOption(json())
    .option("--trace <FILE>", "write every event to this file, one JSON object a line")
    .option("--save <FILE>", "save the world at the end")
    .option("--record <FILE>", "record the run, for `replay`")
    .addOption(seed())
    .addOption(workers())
    .addOption(prototypes())
    .addOption(plugin())
    .action(async (world, options) => finish(await runCommand(world, options)));

  program
    .command("check")
    .description("validate prototypes, worlds and maps")
    .argument("<PATH...>", "files, or folders to search")
    .addOption(json())
    .addOption(prototypes())
    .addOption(plugin())
    .action(async (paths, options) => finish(await checkCommand(paths, options)));

  program
    .command("plan")
    .description("plan a compound once, for a lone NPC in an empty room")
    .argument("<ROOT>", "the id of a compound")
    .option("--set <KEY=VALUE>", "put a value on the blackboard (repeatable)", repeated(assignment))
    .option("--explain", "show each branch tried, and why it failed")
    .addOption(json())
    .addOption(seed())
    .addOption(prototypes())
    .addOption(plugin())
    .action(async (root, options) => finish(await planCommand(root, options)));

  program
    .command("path")
    .description("answer a Moving AI scenario file with the search that NPCs use")
    .argument("<MAP>", "a Moving AI or Tiled map")
    .requiredOption("--scen <FILE>", "its .scen file")
    .addOption(json())
    .action(async (map, options) => finish(await pathCommand(map, options)));

  for (const define of [defineCluster, defineReplay, defineTest, defineMap, defineInit, defineSchema])
    define(program, finish);
  return program;
}

/** Runs the command that the arguments name, and returns its exit status. */
export async function main(args: readonly string[]): Promise<number> {
  let status: Exit = Exit.Done;
  try {
    await defineProgram((result) => {
      status = result;
    }).parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? Exit.Done : Exit.WrongUsage;
    if (error instanceof ContentError) printDiagnostics(error.diagnostics);
    else if (error instanceof Failure || error instanceof CommandError) printError(error.message);
    else throw error;
    return Exit.WrongInput;
  }
}
