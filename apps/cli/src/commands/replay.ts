import { CommandError } from "@populace/core";
import * as toolkit from "@populace/toolkit";
import { printOutcome, runFast } from "../fast-run.js";
import { Exit, printError } from "../output.js";
import { type ServeOptions, serveUntilStopped } from "../serve-until-stopped.js";

interface ReplayOptions extends ServeOptions {
  readonly json?: boolean;
  readonly to?: number;
  readonly trace?: string;
  readonly save?: string;
  readonly test?: string;
  readonly serve?: boolean;
}

export default async function replayFile(file: string, options: ReplayOptions): Promise<Exit> {
  const { simulation, warnings, replay, recording } = await toolkit.openRecording(file, options);
  try {
    const { to = replay.lastTick, trace, save } = options;
    const testFiles = options.test === undefined ? [] : toolkit.RecordedTest.filesFor(options.test);
    toolkit.checkOutputs(toolkit.inputFiles(simulation), { trace, save, test: testFiles }, options.plugin);
    toolkit.printDiagnostics(warnings);
    const first = simulation.world.tick;
    if (to < first || to > replay.lastTick)
      throw new CommandError(`this recording runs from tick ${first} to ${replay.lastTick}, and has no tick ${to}`);
    const test = options.test === undefined ? undefined : new toolkit.RecordedTest(simulation, recording, replay);
    // Commands after the last tick are part of the run too, but a scenario test cannot wait for them.
    const toTheEnd = options.to === undefined && !test;
    // With edited prototypes, or another version's recording, differences are expected, so the replay goes on.
    const mayDiffer = options.prototypes !== undefined || recording.otherVersion !== undefined;
    const goesOn = (): boolean => replay.difference === undefined || mayDiffer;
    const step = (): boolean => {
      replay.step();
      if (toTheEnd && simulation.world.tick === to && goesOn()) replay.step();
      return goesOn();
    };
    const tickMs = runFast(simulation, toTheEnd ? Math.max(1, to - first) : to - first, step, trace);
    const { difference } = replay;
    if (difference) printError(difference.message);
    if (save !== undefined) await toolkit.saveWorld(simulation, save);
    if (options.test !== undefined && goesOn()) await test?.write(options.test, options.prototypes);
    if (options.serve) {
      const title = `${file} from tick ${simulation.world.tick}, paused,`;
      const fresh = options.autosave !== undefined;
      const status = await serveUntilStopped(simulation, title, { ...options, paused: true, fresh, isReplay: true });
      if (status !== Exit.Done) return status;
    } else await printOutcome(simulation, tickMs, options.json, difference && { differsAt: difference.tick });
    return difference ? Exit.WrongInput : Exit.Done;
  } finally {
    simulation.close();
  }
}
