import { defineCommand, field } from "@populace/content";
import { type Command, CommandError, type Entity, NO_ENTITY, type WorldEvent } from "@populace/core";
import { breakEvent, type Simulation } from "@populace/simulation";
import type { ServerContext } from "../server-context.js";
import { ADMIN_ONLY } from "./run-control.js";

const MAX_BREAKPOINTS = 64;

/** A field that is null matches anything. */
interface Breakpoint {
  readonly on: string | null;
  readonly task: string | null;
  readonly entity: number | null;
  readonly text: string;
}

/** The words may come in any order, and a task's name may leave out "Operator". */
function parse({ world, content, features }: Simulation, words: readonly string[]): Breakpoint {
  const tasks = [...content.tagNames("operator"), ...features.flatMap((feature) => feature.taskNames?.(content) ?? [])];
  let [on, task, entity]: [string | null, string | null, Entity] = [null, null, NO_ENTITY];
  for (const word of words) {
    const lower = word.toLowerCase();
    const named = tasks.find((name) => [lower, `${lower}operator`].includes(name.toLowerCase()));
    if (!on && /^(start|fail)s?$/.test(lower)) on = lower.replace(/s$/, "");
    else if (!entity && world.find(word)) entity = world.find(word);
    else if (!task && named) task = named;
    else throw CommandError.unknown("task or entity", word, [...tasks, ...world.names.flatMap((name) => name ?? [])]);
  }
  const text = `when ${task ?? "any task"} ${on ? `${on}s` : "starts or fails"} for ${entity ? world.label(entity) : "anyone"}`;
  return { on, task, entity: world.serial[entity] || null, text };
}

/** A breakpoint pauses the clock at the end of a tick in which a task starts or fails. With none set, it costs nothing. */
export function breakCommand({ simulation, loop, log }: ServerContext): Command {
  let list: Breakpoint[] = [];
  let stopListening: (() => void) | undefined;

  function onEvent(event: WorldEvent): void {
    const { world } = simulation;
    const moment = event.type === "task" ? "start" : "fail";
    const hit = list.findIndex(
      ({ on, task, entity }) =>
        (on ?? moment) === moment &&
        (task === null || task === event.task || task === event.schedule) &&
        (entity ?? event.entity) === event.entity,
    );
    if (hit < 0 || (loop.paused && !loop.stepping)) return;
    loop.pause();
    const what = `${event.task} ${moment === "start" ? "started" : `failed (${event.reason})`}`;
    const message = `paused at tick ${world.tick} by breakpoint ${hit + 1}: ${what} for ${event.name ?? `#${event.entity}`}`;
    const task = event.task as string | null;
    world.events.emit(breakEvent, world.find(`#${event.entity}`), { breakpoint: hit + 1, task, on: moment, message });
    log({ level: "info", event: "breakpoint", message, tick: world.tick });
  }

  function change(words: readonly string[]): void {
    if (words[0] === "clear") {
      const chosen = list[Number(words[1]) - 1];
      if (words.length > 1 && !chosen)
        throw new CommandError(`there is no breakpoint ${words[1]}; \`break\` lists them`);
      list = chosen ? list.filter((other) => other !== chosen) : [];
    } else if (list.length < MAX_BREAKPOINTS) list = [...list, parse(simulation, words)];
    else throw new CommandError(`there can be at most ${MAX_BREAKPOINTS} breakpoints`);
    stopListening?.();
    stopListening = list.length > 0 ? simulation.world.events.listen(onEvent, ["task", "taskFailed"]) : undefined;
  }

  return defineCommand({
    name: "break",
    parameters: "[start|fail|clear] [TASK] [ENTITY]",
    summary: "Pauses when a task starts or fails; alone, lists the breakpoints",
    fields: { words: field.words({ optional: true }) },
    ...ADMIN_ONLY,
    run({ words }) {
      if (words.length > 0) change(words);
      const lines = list.map(({ text }, index) => `${index + 1}. ${text}`);
      return { text: lines.join("\n") || "there are no breakpoints", data: { breakpoints: list } };
    },
  });
}
