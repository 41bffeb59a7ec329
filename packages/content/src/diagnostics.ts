import { quote } from "./wording.js";

/** A place in a file. Lines and columns count from 1; columns and `length` are in UTF-16 units, as in most editors. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly length?: number;
  readonly sourceLine?: string;
}

export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly at: Location;
  readonly message: string;
  readonly hint?: string;
  /** How many places gave this warning, when more than one did. `at` is the first of them. */
  readonly count?: number;
}

interface Finding {
  readonly severity: Diagnostic["severity"];
  readonly at: Location;
  readonly message: string;
  readonly hint: string | undefined;
  readonly stranger?: Stranger;
}

/** A name that we do not know, of a sort that another game's files hold by the hundred. */
export interface Stranger {
  /** In the plural, such as "components". */
  readonly sort: string;
  readonly name: string;
  /** Whether it is one slip away from a name of ours. */
  readonly nearOurs: boolean;
}

/** Up to this many unknown names of a sort get a warning each. */
const MOST_STRANGERS = 8;
/** A name that is written in this many places, among many unknown ones, is no slip. */
const HABIT = 5;

/** Collects problems. Saying the same thing twice of one place, as inheritance and aliases do, counts once. */
export class Diagnostics {
  private readonly findings = new Map<string, Finding>();
  private failed = false;

  get hasErrors(): boolean {
    return this.failed;
  }

  error(at: Location, message: string, hint?: string): void {
    this.add({ severity: "error", at, message, hint });
  }

  warn(at: Location, message: string, hint?: string): void {
    this.add({ severity: "warning", at, message, hint });
  }

  /** A warning that shares one line with the others of its sort when they are many, unless it looks like a slip. */
  warnOf(stranger: Stranger, at: Location, message: string, hint?: string): void {
    this.add({ severity: "warning", at, message, hint, stranger });
  }

  /** Takes over all that another collector holds. */
  include(other: Diagnostics): void {
    this.failed ||= other.failed;
    for (const [key, finding] of other.findings) this.findings.set(key, finding);
  }

  /** Sorted by file, line and column, with like warnings merged: the order of reporting leaves no trace. */
  list(): Diagnostic[] {
    const listed: Diagnostic[] = [];
    const warnings = new Map<string, number>();
    for (const { severity, at, message, hint } of foldStrangers([...this.findings.values()].sort(compareFindings))) {
      if (severity === "warning") {
        const likeness = `${message}\n${hint}`;
        const first = warnings.get(likeness);
        if (first !== undefined) {
          listed[first] = { ...listed[first], count: (listed[first].count ?? 1) + 1 };
          continue;
        }
        warnings.set(likeness, listed.length);
      }
      listed.push(hint === undefined ? { severity, at, message } : { severity, at, message, hint });
    }
    return listed;
  }

  private add(finding: Finding): void {
    this.failed ||= finding.severity === "error";
    this.findings.set(`${finding.severity} ${place(finding.at)} ${finding.message}`, finding);
  }
}

/** Gives the findings of a crowded sort one wording, so that they merge. */
function foldStrangers(findings: readonly Finding[]): Finding[] {
  const sorts = new Map<string, Map<string, number>>();
  for (const { stranger } of findings) {
    if (stranger === undefined) continue;
    const uses = sorts.get(stranger.sort) ?? new Map<string, number>();
    sorts.set(stranger.sort, uses.set(stranger.name, (uses.get(stranger.name) ?? 0) + 1));
  }
  for (const [sort, uses] of sorts) if (uses.size <= MOST_STRANGERS) sorts.delete(sort);
  for (const { stranger } of findings) {
    const uses = stranger?.nearOurs ? sorts.get(stranger.sort) : undefined;
    if (stranger && (uses?.get(stranger.name) ?? HABIT) < HABIT) uses?.delete(stranger.name);
  }
  const wordings = new Map([...sorts].map(([sort, uses]) => [sort, crowdWording(sort, uses)]));
  return findings.map((finding) => {
    const { stranger } = finding;
    return stranger && sorts.get(stranger.sort)?.has(stranger.name)
      ? { ...finding, ...wordings.get(stranger.sort) }
      : finding;
  });
}

function crowdWording(sort: string, uses: ReadonlyMap<string, number>): Pick<Finding, "message" | "hint"> {
  const commonest = [...uses].sort(([a, m], [b, n]) => n - m || compareText(a, b)).map(([name]) => quote(name));
  return {
    message: `${uses.size} unknown ${sort} are passed over`,
    hint: `the commonest are ${commonest.slice(0, MOST_STRANGERS).join(", ")}`,
  };
}

export function place(at: Location): string {
  return `${at.file}:${at.line}:${at.column}`;
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function compareLocations(a: Location, b: Location): number {
  return compareText(a.file, b.file) || a.line - b.line || a.column - b.column;
}

function compareFindings(a: Finding, b: Finding): number {
  return compareLocations(a.at, b.at) || compareText(a.severity, b.severity) || compareText(a.message, b.message);
}
