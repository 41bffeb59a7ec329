import { getOrInsert } from "../collections.js";
import type { Flaw } from "./fault.js";
import { compareLocations, compareText, type Location, locate, place, type Where } from "./locations.js";
import { quote } from "./wording.js";

export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly at: Location;
  readonly message: string;
  readonly hint?: string;
  /** How many places gave this warning, when more than one did. `at` is the first of them. */
  readonly count?: number;
}

export interface Finding extends Diagnostic {
  readonly unknown?: UnknownName;
  readonly isTypo?: boolean;
}

/** An unknown name of a sort that another game's files hold by the hundred. */
interface UnknownName {
  /** In the plural, such as "components". */
  readonly sort: string;
  readonly name: string;
}

/** Up to this many unknown names of a sort get a warning each. More than this share one warning. */
export const MANY_UNKNOWN = 8;

/** Collects problems. The same message at the same place, which inheritance and aliases cause, counts once. */
export class Diagnostics {
  private readonly findings = new Map<string, Finding>();
  private failed = false;

  /** `excusesTypo` tells which near misses of a known name are warnings, and not errors. */
  constructor(private readonly excusesTypo: (name: string, at: Location) => boolean = () => false) {}

  get hasErrors(): boolean {
    return this.failed;
  }

  /** Returns undefined, so that a reader can report and give up in one statement. */
  error(at: Where, message: string, hint?: string): undefined {
    this.add({ severity: "error", at: locate(at), message, hint });
  }

  /** With `unknown`, the warning merges with the others of its sort when they are many. */
  warn(at: Where, message: string, hint?: string, unknown?: UnknownName): undefined {
    this.add({ severity: "warning", at: locate(at), message, hint, unknown });
  }

  report(flaws: readonly Flaw[] = [], as: "error" | "warn" = "error"): undefined {
    for (const { at, message, hint } of flaws) this[as](at, message, hint);
  }

  /** For a near miss of a known name, in a place where any other unknown name is ignored. */
  typo(name: string, at: Where, message: string, hint?: string): void {
    this[this.excusesTypo(name, locate(at)) ? "warn" : "misspelt"](at, message, hint);
  }

  /** An error whose cause is a near miss of a known name. */
  misspelt(at: Where, message: string, hint?: string): void {
    this.add({ severity: "error", at: locate(at), message, hint, isTypo: true });
  }

  /** Adds what another collector holds. */
  include(other: Diagnostics, { onlyTypos = false } = {}): void {
    for (const finding of other.findings.values()) if (!onlyTypos || finding.isTypo) this.add(finding);
  }

  /** Sorted by file, line and column, with equal warnings merged, so the order of reporting does not matter. */
  list(): Diagnostic[] {
    const findings = [...this.findings.values()].sort(compareFindings);
    const summaries = summariseUnknown(findings);
    const listed = new Map<string | Finding, Diagnostic>();
    for (const finding of findings) {
      const { severity, at } = finding;
      const { message, hint } = summaries.get(finding.unknown?.sort) ?? finding;
      const key = severity === "warning" ? `${message}\n${hint}` : finding;
      const first = listed.get(key);
      if (first) listed.set(key, { ...first, count: (first.count ?? 1) + 1 });
      else listed.set(key, { severity, at, message, ...(hint !== undefined && { hint }) });
    }
    return [...listed.values()];
  }

  protected add(finding: Finding): void {
    this.failed ||= finding.severity === "error";
    this.findings.set(`${finding.severity} ${place(finding.at)} ${finding.message}`, finding);
  }
}

/** For each sort that has many unknown names, the one wording that all their warnings take. */
function summariseUnknown(findings: readonly Finding[]): Map<string | undefined, { message: string; hint: string }> {
  const sorts = new Map<string, Map<string, number>>();
  for (const { sort, name } of findings.flatMap(({ unknown }) => unknown ?? [])) {
    const uses = getOrInsert(sorts, sort, () => new Map<string, number>());
    uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  const summaries = new Map();
  for (const [sort, uses] of sorts) {
    const commonest = [...uses].sort(([a, m], [b, n]) => n - m || compareText(a, b)).map(([name]) => quote(name));
    const hint = `the commonest are ${commonest.slice(0, MANY_UNKNOWN).join(", ")}`;
    if (uses.size > MANY_UNKNOWN)
      summaries.set(sort, { message: `${uses.size} unknown ${sort} are passed over`, hint });
  }
  return summaries;
}

function compareFindings(a: Finding, b: Finding): number {
  return compareLocations(a.at, b.at) || compareText(a.severity, b.severity) || compareText(a.message, b.message);
}
