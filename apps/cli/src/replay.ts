import { openRecording, RecordedTest, saveWorld } from "@populace/toolkit";
import type { Command } from "commander";
import { printOutcome, runFast } from "./fast-run.js";
import { wholeNumber } from "./option-values.js";
import { Exit, Failure, printDiagnostics, printError } from "./output.js";
import { checkOutputs } from "./output-files.js";
import { addServingOptions, type ServeOptions, serveUntilStopped } from "./serve.js";
import { json, plugin, prototypes, workers } from "./shared-options.js";

interface ReplayOptions extends ServeOptions {
  readonly json?: boolean;
  readonly to?: number;
  readonly trace?: string;
  readonly save?: string;
  readonly test?: string;
  readonly serve?: boolean;
}

async function replayCommand(file: string, options: ReplayOptions): Promise<Exit> {
  checkOutputs(file, { trace: options.trace, save: options.save, test: options.test });
  const { simulation, warnings, replay, recording } = await openRecording(file, {
    workers: options.workers,
    prototypes: options.prototypes,
    features: options.features,
  });
  try {
    printDiagnostics(warnings);
    const first = simulation.world.tick;
    const { to = replay.lastTick, trace } = options;
    if (to < first || to > replay.lastTick)
      throw new Failure(`this recording runs from tick ${first} to ${replay.lastTick}, and has no tick ${to}`);
    const test = options.test === undefined ? undefined : new RecordedTest(simulation, recording, replay);
    // What came after the last tick is part of the run too, but no test could wait for it.
    const toTheEnd = options.to === undefined && !test;
    // Edited prototypes are meant to differ, and what comes of that is what is being asked.
    const goesOn = (): boolean => replay.difference === undefined || options.prototypes !== undefined;
    const step = (): boolean => {
      replay.step();
      if (toTheEnd && simulation.world.tick === to && goesOn()) replay.step();
      return goesOn();
    };
    const tickMs = await runFast(simulation, {
      ticks: toTheEnd ? Math.max(1, to - first) : to - first,
      step,
      trace,
    });
    const { difference } = replay;
    if (difference) printError(difference.message);
    if (options.save !== undefined) await saveWorld(simulation, options.save);
    if (options.test !== undefined && goesOn()) await test?.write(options.test, options.prototypes);
    if (options.serve) {
      const title = `${file} from tick ${simulation.world.tick}, paused,`;
      const status = await serveUntilStopped(simulation, title, { ...options, paused: true });
      if (status !== Exit.Done) return status;
    } else await printOutcome(simulation, tickMs, options.json, difference && { differsAt: difference.tick });
    return difference ? Exit.WrongInput : Exit.Done;
  } finally {
    simulation.close();
  }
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
    finish(await replayCommand(file, options));
  });
}
