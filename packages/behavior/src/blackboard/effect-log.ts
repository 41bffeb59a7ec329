import type { Key } from "@populace/content";
import type { Value } from "./value.js";

/**
 * What planning has written to a blackboard, with what each write replaced. Planning writes in place and is undone
 * before anything else runs, so a blackboard is never copied, and nothing but the planner ever sees a prediction.
 */
export class EffectLog {
  length = 0;
  readonly keys: Key[] = [];
  readonly values: (Value | undefined)[] = [];
  readonly replaced: (Value | undefined)[] = [];

  push(key: Key, value: Value | undefined, replaced: Value | undefined): void {
    this.keys[this.length] = key;
    this.values[this.length] = value;
    this.replaced[this.length++] = replaced;
  }
}
