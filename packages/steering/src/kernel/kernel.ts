// Following, steering and moving, as passes over typed columns that any thread can run.
//
// Each part is made by a function that closes over its arrays, and not by a class. V8 compiles a closure of which there is
// only one with its arrays' addresses and lengths built in, which makes these loops about 1.6 times as fast. So a thread
// makes them once for a world. A later world in the same process gets the general code.
import type { Kernel, KernelFactory } from "@populace/core";
import { type SharedSurface, sharedCollision } from "@populace/navigation";
import { createCommit } from "./commit.js";
import { type Contacts, createContacts } from "./contacts.js";
import { createHeading, type Heading } from "./heading.js";
import { createProgress } from "./progress.js";
import { createRecorder } from "./recorder.js";
import { createSteerer, type Steerer } from "./steerer.js";
import type { Collisions, CrowdTables } from "./tables.js";

/** In the order of a step. `Steer` goes through slots, and the others through the `listed` entities. */
export const enum Pass {
  Head,
  Record,
  Steer,
  Commit,
  Progress,
}

export interface SharedCrowd {
  readonly tables: CrowdTables;
  readonly surfaces: readonly (SharedSurface | undefined)[];
}

const NO_OUTPUT = new Float64Array(0);

/** A job is a `Pass`, the first of the slots or list entries that it covers, and the one after the last. */
export class CrowdKernel implements Kernel<SharedCrowd> {
  heading!: Heading;
  steerer!: Steerer;
  contacts!: Contacts;
  private record!: (first: number, end: number) => void;
  private commit!: (first: number, end: number) => void;
  private progress!: (first: number, end: number) => void;
  private collisions!: Collisions;
  private id = -1;

  share({ tables, surfaces }: SharedCrowd): void {
    if (tables.id !== this.id) {
      this.id = tables.id;
      this.collisions = [];
      this.heading = createHeading(tables, this.collisions);
      this.record = createRecorder(tables, this.collisions);
      this.contacts = createContacts(tables, this.collisions);
      this.steerer = createSteerer(tables, this.collisions, this.contacts);
      this.commit = createCommit(tables, this.collisions);
      this.progress = createProgress(tables, this.collisions);
    }
    for (const [index, surface] of surfaces.entries()) this.collisions[index] = surface && sharedCollision(surface);
  }

  run(job: Float64Array): Float64Array {
    const pass = job[0];
    // If V8 once saw these as fractions, it would work out every index in the loops in floating point.
    const first = job[1] | 0;
    const end = job[2] | 0;
    if (pass === Pass.Steer) return this.steerer.run(first, end);
    if (pass === Pass.Head) this.heading.run(first, end);
    else if (pass === Pass.Record) this.record(first, end);
    else if (pass === Pass.Commit) this.commit(first, end);
    else this.progress(first, end);
    return NO_OUTPUT;
  }
}

export const steeringKernel: KernelFactory<SharedCrowd, CrowdKernel> = {
  name: "steering",
  create: () => new CrowdKernel(),
};
