import { defineCommand, field } from "@populace/content";
import { type Command, CommandError, type CommandResult } from "@populace/core";
import type { ServerContext } from "../server-context.js";

/** For the server's own commands: they are no part of the run, so they are not recorded, but only an admin may give them. */
export const ADMIN_ONLY = { readOnly: true, role: "admin" } as const;

export function runControlCommands({ simulation, loop }: ServerContext): Command[] {
  function describe(): CommandResult {
    const [{ paused }, { tick }] = [loop, simulation.world];
    return { text: `${paused ? "paused at" : "running from"} tick ${tick}`, data: { paused, tick } };
  }

  /** A command that comes during a rewind waits for it, or it would run the world that is being thrown away. */
  function afterRewind(act: () => CommandResult | undefined): CommandResult {
    if (!loop.held) return act() ?? describe();
    const later = loop.held.then(() => afterRewind(act)).then((result) => result.later ?? result);
    return { text: "waiting for a rewind", later };
  }

  function setSpeed(speed = loop.speed): CommandResult {
    if (speed !== loop.speed) loop.pace(simulation.world.tickRate, speed);
    return { text: `the clock runs at ${speed} times real time`, data: { speed } };
  }

  function step(ticks: number): CommandResult {
    if (loop.stepping) throw new CommandError("another step is under way; `pause` cuts it short");
    return { text: `stepping ${ticks}`, data: { ticks }, later: loop.step(ticks).then(describe) };
  }

  return [
    defineCommand({
      name: "pause",
      summary: "Stops the clock. Commands still apply.",
      ...ADMIN_ONLY,
      run: () => afterRewind(() => void loop.pause()),
    }),
    defineCommand({
      name: "resume",
      summary: "Starts the clock again.",
      ...ADMIN_ONLY,
      run: () => afterRewind(() => void loop.resume()),
    }),
    defineCommand({
      name: "speed",
      summary: "Runs the clock faster or slower than real time. The run itself is the same.",
      fields: { factor: field.number({ min: 0.05, max: 16, optional: true }) },
      ...ADMIN_ONLY,
      run: ({ factor }) => afterRewind(() => setSpeed(factor)),
    }),
    defineCommand({
      name: "step",
      summary: "Pauses, and runs one tick or as many as given.",
      fields: { ticks: field.number({ whole: true, min: 1, max: 10_000, default: 1 }) },
      ...ADMIN_ONLY,
      run: ({ ticks }) => afterRewind(() => step(ticks)),
    }),
  ];
}
