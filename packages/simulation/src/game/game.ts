import { Problems } from "@populace/behavior";
import { type Command, Store } from "@populace/core";
import type { GameComponent } from "./component.js";

const LONGEST_CHAIN = 1000;
const MOST_CHAINED = 100_000;

/** Whether effects that cause further effects, in so many rounds and so many in all, must be taken never to stop. */
export function isEndless(rounds: number, effects: number): boolean {
  return rounds >= LONGEST_CHAIN || effects > MOST_CHAINED;
}

/** What a game has added to a world, and the reporting of faults in its code. */
export class Game extends Store {
  /** By name. */
  readonly components = new Map<string, GameComponent>();
  /** By name: the commands that its code may run, which are those that change nothing but the world. */
  commands: ReadonlyMap<string, Command> = new Map();

  private readonly problems = this.reads(Problems);

  /** Each culprit is told of once, however often it throws. */
  report(culprit: string, error: unknown): void {
    const { message = String(error), stack = "" } = Object(error) as Partial<Error>;
    const ownFrame = stack
      .split("\n")
      .find((line) => /^\s+at .*:\d+/.test(line) && !/[\\/]packages[\\/]\w+[\\/](dist|src)[\\/]/.test(line));
    const at = { file: culprit, line: 1, column: 1, length: 0, sourceLine: "" };
    this.problems.report({ severity: "error", at, message: `${culprit} threw: ${message}`, hint: ownFrame?.trim() });
  }
}
