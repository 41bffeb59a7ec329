import { CommandError } from "@populace/core";
import * as toolkit from "@populace/toolkit";
import { printOutcome, runFast } from "../fast-run.js";
import { Exit } from "../output.js";

interface RunOptions extends toolkit.OpenOptions {
  readonly plugin?: readonly string[];
  readonly seconds: number;
  readonly json?: boolean;
  readonly trace?: string;
  readonly save?: string;
  readonly record?: string;
}

export default async function run(file: string, options: RunOptions): Promise<Exit> {
  const { trace, record, save } = options;
  toolkit.checkOutputs([file], { trace, record });
  const { simulation, warnings } = await toolkit.openWorld(file, options);
  try {
    // A run may overwrite the save that it started from.
    const inputs = toolkit.inputFiles(simulation).filter((input) => input !== file || !toolkit.looksStored(file));
    toolkit.checkOutputs(inputs, { trace, record, save }, options.plugin);
    toolkit.printDiagnostics(warnings);
    const failures: string[] = [];
    const endRecording =
      record === undefined ? undefined : await toolkit.record(simulation, record, (failure) => failures.push(failure));
    const step = (): boolean => {
      simulation.step();
      return failures.length === 0;
    };
    let faults = 0;
    simulation.world.events.listen(() => void faults++, ["commandFailed", "error"]);
    const tickMs = runFast(simulation, simulation.world.ticks(options.seconds), step, trace);
    endRecording?.();
    if (failures.length > 0) throw new CommandError(failures[0]);
    if (save !== undefined) await toolkit.saveWorld(simulation, save);
    await printOutcome(simulation, tickMs, options.json);
    return faults > 0 ? Exit.WrongInput : Exit.Done;
  } finally {
    simulation.close();
  }
}
