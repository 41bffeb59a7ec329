// The data of `why` and `npcdomain`, as far as the panels read it.

import type { CompoundReport, PlanProgress, SearchStep } from "@populace/htn";
import type { Finding, ScheduleProgress } from "@populace/schedules";
import type { BrainReport, Weighing } from "@populace/subgoals";

export interface Place {
  readonly file: string;
  readonly line: number;
}

export type Fields = Readonly<Record<string, unknown>>;

export interface HtnAccount extends PlanProgress {
  readonly root: string;
  readonly verdict: string;
  readonly search: {
    readonly steps: readonly SearchStep[];
    readonly moreSteps: number;
    readonly traversal: readonly number[] | null;
  };
}

export type Branch = CompoundReport["branches"][number];
export type Primitive = Extract<Branch["tasks"][number], { operator: string }>;

export interface ScheduleAccount extends ScheduleProgress {
  readonly tasks: readonly (Place & { readonly name: string; readonly fields: Fields })[];
  readonly interrupts: readonly string[];
  readonly conditions: readonly string[];
  readonly hindrance: string | null;
  readonly findings: readonly Finding[];
  readonly changes: readonly { readonly cause: string; readonly rule: string | null }[];
}

export interface SubgoalAccount extends BrainReport {
  readonly weighings: readonly Weighing[];
}

export type BrainAccount =
  | ({ readonly brain: "htn" } & HtnAccount)
  | ({ readonly brain: "schedules" } & ScheduleAccount)
  | ({ readonly brain: "subgoals" } & SubgoalAccount);

export interface Why {
  /** True for a player, who is not told of brains. */
  readonly withheld?: boolean;
  readonly flags: readonly { readonly flag: string; readonly message: string }[];
  readonly chain: readonly string[];
  readonly htn?: HtnAccount;
  readonly schedules?: ScheduleAccount;
  readonly subgoals?: SubgoalAccount;
  readonly children?: readonly BrainAccount[];
  readonly move: { readonly goal: readonly number[]; readonly state: string } | null;
}
