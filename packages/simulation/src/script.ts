import { Problems } from "@populace/behavior";
import type { Diagnostics, Location, ScriptLine } from "@populace/content";
import { Arguments, CommandError, NO_ENTITY, type PointTuple, Store, type World } from "@populace/core";
import { Surfaces } from "@populace/navigation";
import { type CommandLine, LineError } from "./commands/command-line.js";
import { commandFailedEvent } from "./events.js";

const NUMBERS = ["X", "Y", "AMOUNT"];
const QUOTING_HINT = "YAML reads an unquoted # as a comment: put the line in quotes";

/** It is only a warning, since a game or a host may change the map before the line runs. */
function checkFloors(points: readonly PointTuple[], at: Location, world: World, diagnostics: Diagnostics): void {
  try {
    for (const point of points) world.use(Surfaces).locate(...point);
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    diagnostics.warn(at, `this line will fail, unless the map has changed by then: ${error.message}`);
  }
}

/** Reports the lines that could never work. Whether an entity will be there by then, only the run can tell. */
export function checkScript(
  lines: readonly ScriptLine[],
  commandLine: CommandLine,
  world: World,
  diagnostics: Diagnostics,
): void {
  for (const { run, at } of lines) {
    try {
      const { command, words } = commandLine.parse(run);
      const args = new Arguments(words, command.parameters, world);
      command.parameters.split(" ").forEach((parameter, index, { length }) => {
        if (NUMBERS.includes(parameter) || (parameter === "[Z]" && words.length === length)) args.number(index);
      });
      checkFloors(command.pointsIn?.(words) ?? [], at, world, diagnostics);
      if (!command.changesWorld)
        diagnostics.warn(at, `${command.name} changes nothing, and no one sees a script's replies`);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      if (error instanceof LineError)
        diagnostics.error(at, error.problem, error.missing === "CHAR" ? QUOTING_HINT : error.hint);
      else diagnostics.error(at, error.message);
    }
  }
}

/** The lines of a world's script that are still to come. */
export class Script extends Store {
  override readonly savedAs = "script";
  override readonly unhashed = true;
  lines: readonly ScriptLine[] = [];
  private next = 0;
  private readonly problems = this.writes(Problems);

  override save(): readonly ScriptLine[] {
    return this.lines
      .slice(this.next)
      .map(({ time, run, at: { file, line, column } }) => ({ time, run, at: { file, line, column } }));
  }

  override restore(lines: readonly ScriptLine[]): void {
    this.lines = lines;
  }

  /** Runs, between ticks, the lines whose time has come. One that fails is a warning, and the run goes on. */
  runDue(execute: (line: string) => { ok: boolean; text: string }): void {
    const { world, lines } = this;
    for (; this.next < lines.length && world.ticks(lines[this.next].time) <= world.tick; this.next++) {
      const { run, at } = lines[this.next];
      const { ok, text } = execute(run);
      if (ok) continue;
      world.events.emit(commandFailedEvent, NO_ENTITY, { line: run, message: text });
      this.problems.report({ severity: "warning", at, message: `this line failed at tick ${world.tick}: ${text}` });
    }
  }
}
