import {
  defineCheck,
  defineInit,
  defineMap,
  definePath,
  definePlan,
  defineRun,
  defineSchema,
  defineTest,
} from "./file-commands.js";
import { defineCluster, defineReplay, defineServe } from "./serving-commands.js";
// For the parent process that it notes as it loads.
import "./parent-watch.js";
import { CommandError } from "@populace/core";
import { Command, CommanderError } from "commander";
import { repeated } from "./option-values.js";
import { Exit, Failure, printError } from "./output.js";
import { DEFAULT_HOST, DEFAULT_PORT, json, token } from "./shared-options.js";
import { installedVersion } from "./version.js";

/** Each command's code is loaded only when it is run: the simulation takes most of a second, and `console` needs none of it. */
export function defineProgram(finish: (status: Exit) => void): Command {
  const program = new Command("populace")
    .description("A headless game server that runs a game's NPCs.")
    .version(installedVersion(), "--version", "print the version")
    .showHelpAfterError("(--help lists the commands and their options)")
    .exitOverride()
    .hook("preAction", async (_, command) => {
      const { plugin: files } = command.opts<{ plugin?: string[] }>();
      if (files) command.setOptionValue("features", await (await import("./plugins.js")).loadPlugins(files));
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

  for (const define of [
    defineRun,
    defineCheck,
    definePlan,
    definePath,
    defineCluster,
    defineReplay,
    defineTest,
    defineMap,
    defineInit,
    defineSchema,
  ])
    define(program, finish);
  return program;
}

/** Runs the command that the arguments name, and returns its exit status. */
export async function main(args: readonly string[]): Promise<number> {
  let status: Exit = Exit.Done;
  const program = defineProgram((result) => {
    status = result;
  });
  try {
    await program.parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? Exit.Done : Exit.WrongUsage;
    const command = program.commands.find((each) => each.name() === program.args[0]);
    const isJson = command?.opts().log === "json";
    const isPlain = error instanceof Failure || error instanceof CommandError;
    if (isPlain && !isJson) {
      printError(error.message);
      return Exit.WrongInput;
    }
    const log = await (await import("@populace/toolkit")).openLog(isJson ? "json" : "text");
    if (isPlain) log({ level: "error", event: "failed", message: error.message });
    else if (!(await import("./diagnostics.js")).loggedIfContentError(error, log)) throw error;
    return Exit.WrongInput;
  }
}
