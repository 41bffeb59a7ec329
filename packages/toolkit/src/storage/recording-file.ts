import { closeSync, openSync, writeFileSync } from "node:fs";
import { CommandError, POPULACE_VERSION, shapeOf } from "@populace/core";
import {
  firstLine,
  hostUpdate,
  openEnvelope,
  type RecordedEntry,
  Recorder,
  type Recording,
  readFirstLine,
  refusal,
  type Simulation,
  settle,
  upgradeFile,
} from "@populace/simulation";
import { z } from "zod";
import { plainCause } from "./file-errors.js";
import { decodeSave, encodeSave } from "./save-format.js";

const VERSION = 1;
/** The only release whose recordings do not name the version that made them. */
const FIRST_RELEASE = "0.1.0";
const LINE_FEED = 10;

const tick = z.number().int();
const base64 = z.base64().transform((text) => Buffer.from(text, "base64"));
const HEADER = z.object({
  populace: z
    .string()
    .regex(/^[\w.+-]{1,64}$/)
    .default(FIRST_RELEASE),
  shape: z.string(),
  start: base64,
});
const storedFile = z.object({ path: z.string(), bytes: base64, storedBy: z.literal("0.1.0").optional() });
const ENTRY = z.union([
  z.strictObject({ tick, pulse: z.number(), hash: z.string().optional() }),
  z.strictObject({ tick, command: z.string() }),
  z.strictObject({ tick, update: hostUpdate }),
  z.strictObject({
    tick,
    reload: z.array(storedFile.partial({ bytes: true })),
    builtIn: z.array(storedFile).optional(),
  }),
  z.strictObject({ tick, rewound: z.literal(true) }),
  z.strictObject({ tick, end: z.literal(true), hash: z.string() }),
]);

function lineOf(entry: RecordedEntry): string {
  if (!("reload" in entry)) return `${JSON.stringify(entry)}\n`;
  const written = ({ bytes, ...file }: (typeof entry.reload)[number]): unknown => ({
    ...file,
    bytes: bytes === undefined ? undefined : Buffer.from(bytes).toString("base64"),
  });
  return `${JSON.stringify({ ...entry, reload: entry.reload.map(written), builtIn: entry.builtIn?.map(written) })}\n`;
}

/**
 * Records a run from now on, and returns a function that ends the recording. Each entry is written at once, so a crash
 * loses none. If a write fails, `onFailure` is called once and the run goes on unrecorded.
 */
export async function record(
  simulation: Simulation,
  path: string,
  onFailure: (message: string) => void,
  beforeOpening?: () => Promise<unknown>,
): Promise<() => void> {
  const cannot = (error: unknown): string => `cannot write the recording to ${path}: ${plainCause(error)}`;
  const snapshot = simulation.snapshot();
  const early: string[] = [];
  let write = (line: string): unknown => early.push(line);
  const recorder = new Recorder(simulation, (entry) => {
    try {
      write(lineOf(entry));
    } catch (error) {
      simulation.observers.delete(recorder);
      onFailure(`${cannot(error)}; it ends before tick ${entry.tick}`);
    }
  });
  const start = (await encodeSave(snapshot)).toString("base64");
  try {
    await beforeOpening?.();
    const file = openSync(path, "w");
    write = (line) => writeFileSync(file, line);
    const header = { populace: POPULACE_VERSION, shape: shapeOf(simulation.world), start };
    write(`${firstLine("recording", VERSION)}${JSON.stringify(header)}\n${early.join("")}`);
    return () => {
      if (simulation.observers.has(recorder)) recorder.end();
      closeSync(file);
    };
  } catch (error) {
    simulation.observers.delete(recorder);
    throw new CommandError(cannot(error));
  }
}

/** The files of a reload need the same migration as those of the save that the recording starts with. */
function upgradeEntry(entry: RecordedEntry): RecordedEntry {
  if (!("reload" in entry)) return entry;
  const reload = entry.reload.map(({ path, bytes }) =>
    bytes === undefined ? { path, storedBy: "0.1.0" as const } : upgradeFile({ path, bytes }),
  );
  return { ...entry, reload, builtIn: entry.builtIn?.map(upgradeFile) };
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Reads as far as the last complete entry. `isWhole` is false if the run did not end cleanly. */
export function decodeRecording(file: string, bytes: Uint8Array): Recording & { isWhole: boolean; shape: string } {
  const body = Buffer.from(openEnvelope(file, bytes, "recording", VERSION).body);
  const lines: string[] = [];
  // Split as bytes, since a long recording may not fit in one string.
  for (let at = 0, end = body.indexOf(LINE_FEED); end >= 0; at = end + 1, end = body.indexOf(LINE_FEED, at))
    lines.push(body.toString("utf8", at, end));
  // An editor may drop the last line end. Half an entry, as a crash leaves, is never valid JSON.
  const last = body.toString("utf8", body.lastIndexOf(LINE_FEED) + 1);
  if (isJson(last)) lines.push(last);
  const damaged = (index: number, cause: string, hint?: string): Error =>
    refusal(file, `this recording is damaged: ${cause}`, hint, index + 2);
  const parse = <T>(schema: z.ZodType<T>, index: number): T => {
    try {
      return schema.parse(JSON.parse(lines[index]));
    } catch {
      if (index >= lines.length) throw damaged(index, "it is cut short before its start is whole");
      const hint = index > 0 ? "cut the file before this line to replay the rest" : undefined;
      throw damaged(index, "this line is not one of its entries", hint);
    }
  };
  const { populace, shape, start: save } = parse(HEADER, 0);
  const start = decodeSave(file, save);
  const isFirstFormat = readFirstLine(save)?.version === 1;
  let now = start.state.tick;
  const written = lines.slice(1).flatMap((line, index) => {
    if (line.trim() === "") return [];
    const entry = parse(ENTRY, index + 1);
    const isInOrder =
      "rewound" in entry
        ? entry.tick <= now && entry.tick >= start.state.tick
        : entry.tick === now + +("pulse" in entry);
    if (!isInOrder) throw damaged(index + 1, `tick ${entry.tick} cannot follow tick ${now}`);
    now = entry.tick;
    return isFirstFormat ? upgradeEntry(entry) : entry;
  });
  return {
    ...settle(start, written),
    otherVersion: populace === POPULACE_VERSION ? undefined : populace,
    shape,
    isWhole: written.slice(-1).some((entry) => "end" in entry),
  };
}
