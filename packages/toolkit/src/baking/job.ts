import type { MessagePort } from "node:worker_threads";
import type { Baker } from "@populace/maps";

/** A call of one of the baker's methods. */
export interface Job {
  readonly method: keyof Baker;
  readonly args: readonly unknown[];
}

/** What each method gives: typed arrays, by name. */
export type Arrays = Readonly<Record<string, Float64Array | Int32Array>>;

export type Answer =
  { readonly arrays: Arrays } | { readonly message: string; readonly hint?: string; readonly isFatal: boolean };

/** The cells of the memory that the two threads share. The watchdog sets the first. */
export const Signal = { IsDead: 0, IsAnswered: 1, Thousandths: 2, Count: 3 } as const;

export interface BakeWorkerData {
  readonly port: MessagePort;
  readonly lifeline: MessagePort;
  readonly signals: Int32Array;
}
