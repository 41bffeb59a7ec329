import { type FileHandle, open } from "node:fs/promises";
import type { WorldEvent } from "@populace/core";
import { plainCause } from "@populace/toolkit";
import { Failure } from "./output.js";

const FLUSH_AT_CHARACTERS = 1 << 16;
const FLUSH_EVERY_MS = 250;

/** A file of events, one JSON object a line, written while the run goes on. */
export class Trace {
  private pending = "";
  private flushAt = 0;

  private constructor(
    private readonly path: string,
    private readonly file: FileHandle,
  ) {}

  static async create(path: string): Promise<Trace> {
    return new Trace(path, await open(path, "w").catch((error) => fail(path, error)));
  }

  add(event: WorldEvent): void {
    this.pending += `${JSON.stringify(event)}\n`;
  }

  get due(): boolean {
    return this.pending.length >= FLUSH_AT_CHARACTERS || (this.pending !== "" && performance.now() >= this.flushAt);
  }

  async flush(): Promise<void> {
    const text = this.pending;
    this.pending = "";
    await this.file.writeFile(text).catch((error) => fail(this.path, error));
    this.flushAt = performance.now() + FLUSH_EVERY_MS;
  }

  async close(): Promise<void> {
    await this.flush().finally(() => this.file.close());
  }
}

function fail(path: string, error: NodeJS.ErrnoException): never {
  throw new Failure(`cannot write the trace to ${path}: ${plainCause(error)}`);
}
