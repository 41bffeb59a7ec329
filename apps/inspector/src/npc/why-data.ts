// The data of `why` and `npcdomain`, as far as the panels read it.

export interface Place {
  readonly file: string;
  readonly line: number;
}

export type Fields = Readonly<Record<string, unknown>>;

export interface ScoreTable {
  readonly query: string;
  readonly considerations: readonly string[];
  readonly rows: readonly {
    readonly entity: number;
    readonly label: string;
    readonly score: number;
    readonly terms: readonly { readonly input: number; readonly output: number }[];
    readonly note: string | null;
  }[];
  readonly more: number;
}

export interface Evidence extends Place {
  readonly name: string;
  readonly ok: boolean;
  readonly values: Fields;
  readonly effects: Fields;
  readonly notes: readonly string[];
  readonly scores: readonly ScoreTable[];
}

export type SearchStep = { readonly depth: number } & (
  | { readonly kind: "branch"; readonly compound: string; readonly branch: number; readonly objection: Evidence | null }
  | { readonly kind: "task"; readonly task: string; readonly evidence: Evidence }
  | { readonly kind: "rollback" }
);

export interface HtnAccount {
  readonly root: string;
  readonly traversal: readonly number[] | null;
  readonly step: number | null;
  readonly background: readonly string[];
  readonly verdict: string;
  readonly search: {
    readonly steps: readonly SearchStep[];
    readonly moreSteps: number;
    readonly traversal: readonly number[] | null;
  };
}

export interface Primitive extends Place {
  readonly operator: string;
  readonly fields: Fields;
}

export interface Branch extends Place {
  readonly preconditions: readonly { readonly name: string; readonly fields: Fields }[];
  readonly tasks: readonly (Primitive | { readonly compound: string })[];
}

export interface Compound extends Place {
  readonly id: string;
  readonly branches: readonly Branch[];
}

export interface ScheduleAccount {
  readonly archetype: string;
  readonly state: string;
  readonly activity?: string;
  readonly schedule: string | null;
  readonly taskIndex: number | null;
  readonly timeInTask: number | null;
  readonly tasks: readonly (Place & { readonly name: string; readonly fields: Fields })[];
  readonly interrupts: readonly string[];
  readonly conditions: readonly string[];
  readonly hindrance: string | null;
  readonly findings: readonly (Place & {
    readonly subject: string;
    readonly holds: boolean;
    readonly reason: string;
  })[];
  readonly changes: readonly { readonly cause: string; readonly rule: string | null }[];
}

export type Term = "seconds" | "chance" | "experience" | "gain" | "bonus" | "time" | "harm" | "spent" | "profit";

export interface Candidate extends Place {
  readonly action: string;
  readonly target: string | null;
  readonly objection: string | null;
  readonly terms: Readonly<Record<Term, number>> | null;
  readonly total: number | null;
  readonly chosen: boolean;
  readonly values: Fields;
  readonly resolvers: readonly { readonly condition: string; readonly tried: readonly Candidate[] }[];
}

export interface SubgoalAccount {
  readonly role: string;
  readonly action: string | null;
  readonly stacks: readonly {
    readonly priority: string;
    readonly owner: string;
    readonly profit: number;
    readonly steps: readonly { readonly action: string; readonly target: string | null; readonly claims: boolean }[];
  }[];
  readonly requests: readonly { readonly goal: string; readonly kind: string }[];
  readonly barred: readonly { readonly id: string; readonly seconds: number }[];
  readonly weighings: readonly {
    readonly owner: string;
    readonly verdict: string;
    readonly candidates: readonly Candidate[];
  }[];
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
