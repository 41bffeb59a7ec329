import { type Diagnostic, formatDiagnostic, type TestReport, type WorldTest } from "@populace/toolkit";

import { describeRun } from "./test-report.js";

// XML 1.0 cannot hold these at all, even escaped.
const ILLEGAL = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

interface Case {
  readonly name: string;
  readonly ms: number;
  readonly fault?: { readonly kind: "failure" | "error"; readonly message: string; readonly text: string };
}

/** One suite for each world, with one case for each seed. A file that cannot be loaded is a case with an error. */
export function junitReport({ worlds, diagnostics }: TestReport, flags: readonly string[]): string {
  const suites = [
    ...diagnostics.map((diagnostic) => ({ file: diagnostic.at.file, cases: loadingCases([diagnostic]) })),
    ...worlds.map((world) => ({ file: world.file, cases: casesOf(world, flags) })),
  ];
  const lines = suites.flatMap(({ file, cases }) => [
    `  <testsuite${attributes({ name: file, ...totals(cases) })}>`,
    ...cases.map((test) => `    ${caseElement(file, test)}`),
    "  </testsuite>",
  ]);
  const all = attributes({ name: "populace", ...totals(suites.flatMap(({ cases }) => cases)) });
  return ['<?xml version="1.0" encoding="UTF-8"?>', `<testsuites${all}>`, ...lines, "</testsuites>", ""].join("\n");
}

function casesOf({ file, runs, diagnostics }: WorldTest, flags: readonly string[]): Case[] {
  const ran = runs.map((run): Case => {
    const [first] = run.failures;
    const test = { name: `seed ${run.seed}`, ms: run.ms };
    if (!first) return test;
    const message = `wanted: ${first.wanted}; actual: ${first.actual}`;
    return { ...test, fault: { kind: "failure", message, text: describeRun(file, run, flags) } };
  });
  return [...ran, ...loadingCases(diagnostics)];
}

function loadingCases(diagnostics: readonly Diagnostic[]): Case[] {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length === 0) return [];
  const text = errors.map(formatDiagnostic).join("\n");
  return [{ name: "loading", ms: 0, fault: { kind: "error", message: errors[0].message, text } }];
}

function caseElement(file: string, { name, ms, fault }: Case): string {
  const opening = `<testcase${attributes({ classname: file, name, file, time: secondsOf(ms) })}`;
  if (!fault) return `${opening}/>`;
  const { kind, message, text } = fault;
  return `${opening}><${kind}${attributes({ message })}>${escaped(text, /[&<>\r]/g)}</${kind}></testcase>`;
}

function totals(cases: readonly Case[]): Record<string, string | number> {
  const count = (kind: string): number => cases.filter(({ fault }) => fault?.kind === kind).length;
  const time = secondsOf(cases.reduce((sum, { ms }) => sum + ms, 0));
  return { tests: cases.length, failures: count("failure"), errors: count("error"), time };
}

const secondsOf = (ms: number): string => (ms / 1000).toFixed(3);

function attributes(values: Readonly<Record<string, string | number>>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(String(value), /[&<>"\t\n\r]/g)}"`)
    .join("");
}

function escaped(text: string, special: RegExp): string {
  return text.replace(ILLEGAL, "").replace(special, (character) => `&#${character.charCodeAt(0)};`);
}
