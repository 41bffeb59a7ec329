// The far end of a `Contestant`: it answers one request at a time, and ends when its parent lets go.
import { mkdirSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { dirname } from "node:path";
import type { Request, Response } from "./contestant.js";
import { WrongAnswer } from "./wrong-answer.js";

let entered: Record<string, (...args: readonly unknown[]) => unknown>;
let saveProfile: (() => Promise<void>) | undefined;

async function startProfile(file: string): Promise<void> {
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  saveProfile = async () => {
    const { profile } = await session.post("Profiler.stop");
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(profile));
  };
}

async function answer(request: Request): Promise<Response> {
  try {
    if ("method" in request) return { value: await entered[request.method](...request.args) };
    entered = await (await import(request.module)).enter(request.setUp);
    if (request.profileFile) await startProfile(request.profileFile);
    return { value: null };
  } catch (error) {
    if (error instanceof WrongAnswer) return { failure: error.message, isWrongAnswer: true };
    return { failure: (error instanceof Error && error.stack) || String(error), isWrongAnswer: false };
  }
}

process.on("message", async (request: Request) => {
  const response = await answer(request);
  if (process.connected) process.send?.(response);
});
process.on("disconnect", async () => {
  await saveProfile?.();
  process.exit();
});
