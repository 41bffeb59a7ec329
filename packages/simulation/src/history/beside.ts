import type { Content } from "@populace/content";
import {
  CommandError,
  type JobRunner,
  type Kernel,
  type KernelFactory,
  localJobs,
  type WorldState,
} from "@populace/core";
import { revive } from "../assemble.js";
import type { Simulation } from "../simulation.js";

/** Another simulation, which can be run on the side and then take the place of this one's world. */
export function buildBeside(
  simulation: Simulation,
  state: WorldState,
  content: Content,
): { other: Simulation; swapIn(): void } {
  const { world, features } = simulation;
  const jobs = new Understudy();
  const readSources = (): never => {
    throw new CommandError("a reload is replayed from what it found");
  };
  const other = revive(state, { features, content, readSources, jobs, now: world.now });
  // A host's own commands may have changed the world too.
  for (const command of simulation.commandLine.commands) if (command.changesWorld) other.addCommand(command);
  return {
    other,
    swapIn() {
      jobs.handOverTo(world.jobs instanceof Understudy ? world.jobs.runner : world.jobs);
      simulation.takeOver(other);
    },
  };
}

/** Runs the jobs of a world that is being built beside the live one, whose runner it takes over only once it is done. */
class Understudy implements JobRunner {
  runner: JobRunner = localJobs();
  private readonly shared = new Map<KernelFactory<never>, never>();

  share<Shared, Made extends Kernel<Shared>>(kernel: KernelFactory<Shared, Made>, shared: Shared): Made {
    this.shared.set(kernel, shared as never);
    return this.runner.share(kernel, shared);
  }

  run<Shared>(kernel: KernelFactory<Shared>, inputs: readonly Float64Array[]): Float64Array[] {
    return this.runner.run(kernel, inputs);
  }

  start<Shared>(kernel: KernelFactory<Shared>, inputs: readonly Float64Array[]): () => (Float64Array | undefined)[] {
    return this.runner.start(kernel, inputs);
  }

  get workers(): number {
    return this.runner.workers;
  }

  handOverTo(runner: JobRunner): void {
    this.runner = runner;
    for (const [kernel, shared] of this.shared) runner.share(kernel, shared);
  }

  close(): void {
    this.runner.close();
  }
}
