import type { Account } from "@populace/content";
import { type Codec, Component, type Entity, type PointTuple, UsageError } from "@populace/core";
import { Steering } from "@populace/steering";

/** The fields' names are part of the save format. */
export interface OperatorRun {
  readonly operator: string;
  readonly state: unknown;
  hasMoved: boolean;
  /** Where it last told the NPC to go, in world coordinates. */
  goal?: PointTuple;
  remark?: string;
}

const copy = <T>(value: T): T => JSON.parse(JSON.stringify(value));
const RUNS: Codec<OperatorRun[]> = { save: copy, load: copy };

/**
 * What running operators keep through `npc.state`, `npc.moveTo` and `npc.explain`. One that uses none of those has no entry.
 * A reflex may run one operator inside another, so the entries are a stack.
 */
export class OperatorRuns extends Component {
  readonly savedAs = "operatorRuns";
  private readonly runs = this.objects("runs", RUNS);
  private readonly steering = this.writes(Steering);

  begin(entity: Entity, operator: string, state?: unknown): OperatorRun {
    const run = { operator, state, hasMoved: false };
    this.add(entity);
    this.runs[entity] = [...(this.runs[entity] ?? []), run];
    return run;
  }

  of(entity: Entity, operator: string): OperatorRun | undefined {
    return this.runs[entity]?.findLast((run) => run.operator === operator);
  }

  /** Throws if the operator's state would not come back from a save as it is. */
  checkState(entity: Entity, operator: string): void {
    const path = unsavablePart(this.of(entity, operator)?.state);
    if (path === undefined) return;
    throw new UsageError(
      `state${path} cannot be saved: keep only finite numbers, text, true and false, lists and plain objects there`,
    );
  }

  end(entity: Entity, operator: string): void {
    const run = this.of(entity, operator);
    if (run?.hasMoved) this.steering.release(entity);
    this.runs[entity] = this.runs[entity]?.filter((other) => other !== run);
    if (!this.runs[entity]?.length) this.remove(entity);
  }

  /** Its brain stops its operators, whenever that is removed, and they may still need their state. */
  override forget(): void {}

  account(entity: Entity): Account | undefined {
    const runs = this.runs[entity]?.map(({ operator, state = null, remark = null }) => ({
      operator,
      state: copy(state),
      remark,
    }));
    const lines = runs?.map(
      ({ operator, state, remark }) =>
        `${operator} is running${state === null ? "" : ` with ${JSON.stringify(state)}`}${remark ? `: ${remark}` : "."}`,
    );
    return lines && { lines, data: { operators: runs } };
  }
}

/** The path to the first part of it that would not come back from a save as it is. */
function unsavablePart(value: unknown, depth = 0): string | undefined {
  if (typeof value !== "object")
    return ["string", "boolean", "undefined"].includes(typeof value) || Number.isFinite(value) ? undefined : "";
  if (value === null) return undefined;
  if (depth > 32 || !(Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype)) return "";
  for (const [name, part] of Object.entries(value)) {
    const path = unsavablePart(part, depth + 1);
    if (path !== undefined) return `.${name}${path}`;
  }
  return undefined;
}
