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

export interface Finding {
  readonly severity: Diagnostic["severity"];
  readonly at: Location;
  readonly message: string;
  readonly hint: string | undefined;
  readonly stranger?: Stranger;
  readonly isTypo?: boolean;
}

/** A name that we do not know, of a sort that another game's files hold by the hundred. */
export interface Stranger {
  /** In the plural, such as "components". */
  readonly sort: string;
  readonly name: string;
}

/** Up to this many unknown names of a sort get a warning each. */
export const MANY_UNKNOWN = 8;

/** Collects problems. Saying the same thing twice of one place, as inheritance and aliases do, counts once. */
export class Diagnostics {
  private readonly findings = new Map<string, Finding>();
  private failed = false;

  /** `excusesTypo` tells which near misses of a known name are to be warnings, and not errors. */
  constructor(private readonly excusesTypo: (name: string, at: Location) => boolean = () => false) {}

  get hasErrors(): boolean {
    return this.failed;
  }

  error(at: Location, message: string, hint?: string): void {
    this.add({ severity: "error", at, message, hint });
  }

  warn(at: Location, message: string, hint?: string): void {
    this.add({ severity: "warning", at, message, hint });
  }

  /** For a near miss of a known name, in a place where any other unknown name is passed over. */
  typo(name: string, at: Location, message: string, hint?: string): void {
    if (this.excusesTypo(name, at)) this.warn(at, message, hint);
    else this.misspelt(at, message, hint);
  }

  /** An error whose cause is a near miss of a known name. */
  misspelt(at: Location, message: string, hint?: string): void {
    this.add({ severity: "error", at, message, hint, isTypo: true });
  }

  /** A warning that shares one line with the others of its sort when they are many. */
  warnOf(stranger: Stranger, at: Location, message: string, hint?: string): void {
    this.add({ severity: "warning", at, message, hint, stranger });
  }

  /** Takes over all that another collector holds. */
  include(other: Diagnostics): void {
    this.failed ||= other.failed;
    for (const [key, finding] of other.findings) this.findings.set(key, finding);
  }

  includeTypos(other: Diagnostics): void {
    for (const finding of other.findings.values()) if (finding.isTypo) this.add(finding);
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

  protected add(finding: Finding): void {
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
  for (const [sort, uses] of sorts) if (uses.size <= MANY_UNKNOWN) sorts.delete(sort);
  const wordings = new Map([...sorts].map(([sort, uses]) => [sort, crowdWording(sort, uses)]));
  return findings.map((finding) => {
    const { stranger } = finding;
    return stranger ? { ...finding, ...wordings.get(stranger.sort) } : finding;
  });
}

function crowdWording(sort: string, uses: ReadonlyMap<string, number>): Pick<Finding, "message" | "hint"> {
  const commonest = [...uses].sort(([a, m], [b, n]) => n - m || compareText(a, b)).map(([name]) => quote(name));
  return {
    message: `${uses.size} unknown ${sort} are passed over`,
    hint: `the commonest are ${commonest.slice(0, MANY_UNKNOWN).join(", ")}`,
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
