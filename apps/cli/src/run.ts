import {
  checkOutputs,
  inputFiles,
  looksStored,
  type OpenOptions,
  openWorld,
  record,
  saveWorld,
} from "@populace/toolkit";
import { printDiagnostics } from "./diagnostics.js";
import { printOutcome, runFast } from "./fast-run.js";
import { Exit, Failure } from "./output.js";

interface RunOptions extends OpenOptions {
  readonly plugin?: readonly string[];
  readonly seconds: number;
  readonly json?: boolean;
  readonly trace?: string;
  readonly save?: string;
  readonly record?: string;
}

export async function runCommand(file: string, options: RunOptions): Promise<Exit> {
  const { seed, workers, prototypes, features, trace } = options;
  const streams = { trace, record: options.record };
  checkOutputs([file], streams);
  const { simulation, warnings } = await openWorld(file, { seed, workers, prototypes, features });
  try {
    const inputs = inputFiles(simulation);
    // A save may be carried on in place.
    const kept = looksStored(file) ? inputs.filter((input) => input !== file) : inputs;
    checkOutputs(kept, { ...streams, save: options.save }, options.plugin);
    printDiagnostics(warnings);
    let failure: string | undefined;
    const noteFailure = (message: string): void => {
      failure = message;
    };
    const endRecording =
      options.record === undefined ? undefined : await record(simulation, options.record, noteFailure);
    const step = (): boolean => {
      simulation.step();
      return failure === undefined;
    };
    let faults = 0;
    simulation.world.events.listen(() => void faults++, ["commandFailed", "error"]);
    const tickMs = await runFast(simulation, { ticks: simulation.world.ticks(options.seconds), step, trace });
    endRecording?.();
    if (failure !== undefined) throw new Failure(failure);
    if (options.save !== undefined) await saveWorld(simulation, options.save);
    await printOutcome(simulation, tickMs, options.json);
    return faults > 0 ? Exit.WrongInput : Exit.Done;
  } finally {
    simulation.close();
  }
}
