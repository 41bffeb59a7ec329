import { Argument, type Command } from "commander";
import { assignment, repeated, seconds, wholeNumber } from "./option-values.js";
import type { Exit } from "./output.js";
import { json, plugin, prototypes, seed, workers } from "./shared-options.js";

const MOST_SEEDS = 100_000;

export function defineRun(program: Command, finish: (status: Exit) => void): void {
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
    .action(async (world, options) => finish(await (await import("./run.js")).runCommand(world, options)));
}

export function defineCheck(program: Command, finish: (status: Exit) => void): void {
  program
    .command("check")
    .description("validate prototypes, worlds and maps")
    .argument("<PATH...>", "files, or folders to search")
    .addOption(json())
    .addOption(prototypes())
    .addOption(plugin())
    .action(async (paths, options) => finish(await (await import("./check.js")).checkCommand(paths, options)));
}

export function definePlan(program: Command, finish: (status: Exit) => void): void {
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
    .action(async (root, options) => finish(await (await import("./plan.js")).planCommand(root, options)));
}

export function definePath(program: Command, finish: (status: Exit) => void): void {
  program
    .command("path")
    .description("answer a Moving AI scenario file with the search that NPCs use")
    .argument("<MAP>", "a Moving AI or Tiled map")
    .requiredOption("--scen <FILE>", "its .scen file")
    .addOption(json())
    .action(async (map, options) => finish(await (await import("./path.js")).pathCommand(map, options)));
}

export function defineTest(program: Command, finish: (status: Exit) => void): void {
  program
    .command("test")
    .description("run the worlds that have an expect list")
    .argument("<PATH...>", "world files, or folders to search")
    .addOption(seed())
    .option("--seeds <N>", "run each world on this many seeds, counting up", wholeNumber(1, MOST_SEEDS))
    .option("--coverage", "list the branches that no test took")
    .option("--cover-built-in", "count the built-in compounds in the coverage too")
    .option("--junit <FILE>", "also write the results to this file, as JUnit XML")
    .addOption(json())
    .addOption(workers())
    .addOption(prototypes())
    .addOption(plugin())
    .action(async (paths, options) => finish(await (await import("./test.js")).testCommand(paths, options)));
}

export function defineMap(program: Command, finish: (status: Exit) => void): void {
  program
    .command("map")
    .description("print a map file as it is read, in tile characters")
    .argument("<FILE>", "a Tiled map (.tmj, .tmx or .json) or a Moving AI .map")
    .option("--walls <LAYER>", "a layer of a Tiled map whose tiles or shapes are walls (repeatable)", repeated(String))
    .addOption(json())
    .action(async (file, options) => finish(await (await import("./map.js")).mapCommand(file, options)));
}

export function defineInit(program: Command, finish: (status: Exit) => void): void {
  program
    .command("init")
    .description("write a small project to start from: a world, an NPC and a test")
    .argument("<DIR>", "the folder, which is made if need be; no file in it is overwritten")
    .action(async (folder) => finish(await (await import("./init.js")).initCommand(folder)));
}

export function defineSchema(program: Command, finish: (status: Exit) => void): void {
  const what = new Argument("[WHAT]", "the kind of file; tags, for the editor's yaml.customTags setting; or protocol");
  program
    .command("schema")
    .description("print a JSON Schema for editors, or that of the wire")
    .addArgument(what.choices(["prototypes", "world", "tags", "protocol"]).default("prototypes"))
    .addOption(plugin())
    .action(async (subject, options) => finish(await (await import("./schema.js")).schemaCommand(subject, options)));
}
