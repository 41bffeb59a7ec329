import {
  type Arguments,
  type Command,
  CommandError,
  type CommandResult,
  NO_ENTITY,
  type WorldEvent,
} from "@populace/core";
import type { Simulation } from "@populace/simulation";
import { breakEvent } from "@populace/simulation";
import type { TickLoop } from "./tick-loop.js";

const MOST_BREAKPOINTS = 64;
const MOMENTS: Readonly<Record<string, Breakpoint["on"]>> = {
  start: "start",
  starts: "start",
  fail: "fail",
  fails: "fail",
};

/** What is null matches anything. */
interface Breakpoint {
  readonly on: "start" | "fail" | null;
  readonly task: string | null;
  readonly entity: number | null;
  readonly text: string;
}

/** Pauses the clock at the end of a tick in which a task starts or fails. With none set, it listens for nothing. */
export class Breakpoints {
  private list: readonly Breakpoint[] = [];
  private stopListening: (() => void) | undefined;

  constructor(
    private readonly simulation: Simulation,
    private readonly loop: TickLoop,
    private readonly notice: (text: string) => void,
  ) {}

  readonly command: Command = {
    name: "break",
    parameters: "[start|fail|clear] [TASK] [ENTITY]",
    summary: "Pauses when a task starts or fails; alone, lists the breakpoints",
    changesWorld: false,
    run: (args) => {
      if (args.words[0] === "clear") this.clear(args);
      else if (args.words.length > 0) this.keep([...this.list, this.parse(args)]);
      return this.describe();
    },
  };

  private clear({ words: [, number] }: Arguments): void {
    const chosen = this.list[Number(number) - 1];
    if (number !== undefined && !chosen)
      throw new CommandError(`there is no breakpoint ${number}; \`break\` lists them`);
    this.keep(chosen ? this.list.filter((other) => other !== chosen) : []);
  }

  /** The words may come in any order, and a task's name may leave out "Operator". */
  private parse({ words }: Arguments): Breakpoint {
    const { world, content, features } = this.simulation;
    const tasks = [
      ...content.tagNames("operator"),
      ...features.flatMap((feature) => feature.taskNames?.(content) ?? []),
    ];
    let [on, task, entity]: [Breakpoint["on"], string | null, number] = [null, null, NO_ENTITY];
    for (const word of words) {
      const lower = word.toLowerCase();
      const named = tasks.find((name) => [lower, `${lower}operator`].includes(name.toLowerCase()));
      if (!on && Object.hasOwn(MOMENTS, lower)) on = MOMENTS[lower];
      else if (!entity && world.find(word)) entity = world.find(word);
      else if (!task && named) task = named;
      else
        throw CommandError.unknown("task or entity", word, [
          ...tasks,
          ...world.names.filter((name) => name !== undefined),
        ]);
    }
    if (this.list.length === MOST_BREAKPOINTS)
      throw new CommandError(`there can be at most ${MOST_BREAKPOINTS} breakpoints`);
    const text = `when ${task ?? "any task"} ${on ? `${on}s` : "starts or fails"} for ${entity ? world.label(entity) : "anyone"}`;
    return { on, task, entity: world.serial[entity] || null, text };
  }

  private keep(list: readonly Breakpoint[]): void {
    this.list = list;
    this.stopListening?.();
    this.stopListening =
      list.length > 0
        ? this.simulation.world.events.listen((event) => this.hear(event), ["task", "taskFailed"])
        : undefined;
  }

  private hear(event: WorldEvent): void {
    const { loop } = this;
    const { world } = this.simulation;
    const moment = event.type === "task" ? "start" : "fail";
    const hit = this.list.findIndex(
      ({ on, task, entity }) =>
        (on ?? moment) === moment &&
        (task === null || task === event.task || task === event.schedule) &&
        (entity ?? event.entity) === event.entity,
    );
    if (hit < 0 || (loop.paused && !loop.stepping)) return;
    loop.pause();
    const what = `${event.task} ${moment === "start" ? "started" : `failed (${event.reason})`}`;
    const message = `paused at tick ${world.tick} by breakpoint ${hit + 1}: ${what} for ${event.name ?? `#${event.entity}`}`;
    world.events.emit(breakEvent, world.find(`#${event.entity}`), {
      breakpoint: hit + 1,
      task: event.task as string | null,
      on: moment,
      message,
    });
    this.notice(message);
  }

  private describe(): CommandResult {
    const lines = this.list.map(({ text }, index) => `${index + 1}. ${text}`);
    return { text: lines.join("\n") || "there are no breakpoints", data: { breakpoints: this.list } };
  }
}
