import { checkOutputs, inputFiles, openRecording, RecordedTest, saveWorld } from "@populace/toolkit";
import { printDiagnostics } from "./diagnostics.js";
import { printOutcome, runFast } from "./fast-run.js";
import { Exit, Failure, printError } from "./output.js";
import type { ServeOptions } from "./serve-run.js";
import { serveUntilStopped } from "./serve-run.js";

interface ReplayOptions extends ServeOptions {
  readonly json?: boolean;
  readonly to?: number;
  readonly trace?: string;
  readonly save?: string;
  readonly test?: string;
  readonly serve?: boolean;
}

export async function replayCommand(file: string, options: ReplayOptions): Promise<Exit> {
  const { simulation, warnings, replay, recording } = await openRecording(file, {
    workers: options.workers,
    prototypes: options.prototypes,
    features: options.features,
  });
  try {
    const testFiles = options.test === undefined ? [] : RecordedTest.filesFor(options.test);
    checkOutputs(inputFiles(simulation), { trace: options.trace, save: options.save, test: testFiles }, options.plugin);
    printDiagnostics(warnings);
    const first = simulation.world.tick;
    const { to = replay.lastTick, trace } = options;
    if (to < first || to > replay.lastTick)
      throw new Failure(`this recording runs from tick ${first} to ${replay.lastTick}, and has no tick ${to}`);
    const test = options.test === undefined ? undefined : new RecordedTest(simulation, recording, replay);
    // What came after the last tick is part of the run too, but no test could wait for it.
    const toTheEnd = options.to === undefined && !test;
    // With edited prototypes or another version's recording, a difference is expected, and its outcome is of interest.
    const mayDiffer = options.prototypes !== undefined || recording.otherVersion !== undefined;
    const goesOn = (): boolean => replay.difference === undefined || mayDiffer;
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
      const status = await serveUntilStopped(simulation, title, {
        ...options,
        paused: true,
        fresh: options.autosave !== undefined,
      });
      if (status !== Exit.Done) return status;
    } else await printOutcome(simulation, tickMs, options.json, difference && { differsAt: difference.tick });
    return difference ? Exit.WrongInput : Exit.Done;
  } finally {
    simulation.close();
  }
}
