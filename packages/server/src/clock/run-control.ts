import { type Command, CommandError, type CommandResult, type World } from "@populace/core";
import type { Simulation } from "@populace/simulation";
import type { TickLoop } from "./tick-loop.js";

const MOST_TICKS_A_STEP = 10_000;
const LOWEST_SPEED = 0.05;
const HIGHEST_SPEED = 16;

function describeRun(loop: TickLoop, { tick }: World): CommandResult {
  return { text: `${loop.paused ? "paused at" : "running from"} tick ${tick}`, data: { paused: loop.paused, tick } };
}

/** One that comes during a rewind waits for it, or it would run the world that is being thrown away. */
export function runControlCommands(simulation: Simulation, loop: TickLoop): Command[] {
  return clockCommands(loop).map((command) => ({
    ...command,
    run(args, context) {
      const attempt = (): CommandResult => {
        if (!loop.held) return command.run(args, { ...context, world: simulation.world });
        return {
          text: "waiting for a rewind",
          later: loop.held.then(attempt).then((result) => result.later ?? result),
        };
      };
      return attempt();
    },
  }));
}

function clockCommands(loop: TickLoop): Command[] {
  return [
    {
      name: "pause",
      parameters: "",
      summary: "Stops the clock. Commands still apply.",
      changesWorld: false,
      run(_args, { world }) {
        loop.pause();
        return describeRun(loop, world);
      },
    },
    {
      name: "resume",
      parameters: "",
      summary: "Starts the clock again.",
      changesWorld: false,
      run(_args, { world }) {
        loop.resume();
        return describeRun(loop, world);
      },
    },
    {
      name: "speed",
      parameters: "[FACTOR]",
      summary: "Runs the clock faster or slower than real time. The run itself is the same.",
      changesWorld: false,
      run(args, { world }) {
        const speed = args.words.length > 0 ? args.number(0) : loop.speed;
        if (!(speed >= LOWEST_SPEED && speed <= HIGHEST_SPEED))
          throw new CommandError(`FACTOR must be from ${LOWEST_SPEED} to ${HIGHEST_SPEED}, not ${speed}`);
        if (speed !== loop.speed) loop.pace(world.tickRate, speed);
        return { text: `the clock runs at ${speed} times real time`, data: { speed } };
      },
    },
    {
      name: "step",
      parameters: "[TICKS]",
      summary: "Pauses, and runs one tick or as many as given.",
      changesWorld: false,
      run(args, { world }) {
        const ticks = args.words.length > 0 ? args.number(0) : 1;
        if (!Number.isInteger(ticks) || ticks < 1 || ticks > MOST_TICKS_A_STEP) {
          throw new CommandError(`TICKS must be a whole number from 1 to ${MOST_TICKS_A_STEP}`);
        }
        if (loop.stepping) throw new CommandError("another step is under way; `pause` cuts it short");
        return {
          text: `stepping ${ticks}`,
          data: { ticks },
          later: loop.step(ticks).then(() => describeRun(loop, world)),
        };
      },
    },
  ];
}
