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
}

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

  /** Takes over all that another collector holds. */
  include(other: Diagnostics): void {
    for (const finding of other.findings.values()) this.add(finding);
  }

  /** Sorted by file, line and column, with like warnings merged: the order of reporting leaves no trace. */
  list(): Diagnostic[] {
    const listed: Diagnostic[] = [];
    const warnings = new Map<string, number>();
    for (const { severity, at, message, hint } of [...this.findings.values()].sort(compareFindings)) {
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
