import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { CommandError } from "@populace/core";
import {
  checkOutputs,
  orFail,
  printDiagnostics,
  type TestOptions,
  testWorlds,
  type WorldTest,
} from "@populace/toolkit";
import { Exit, print, printJson } from "../output.js";
import { junitReport } from "./junit.js";
import { describeTotals, describeWorld, reportAsJson } from "./test-report.js";

interface Options extends TestOptions {
  readonly plugin?: readonly string[];
  readonly junit?: string;
  readonly json?: boolean;
  readonly coverage?: boolean;
}

export default async function test(paths: readonly string[], options: Options): Promise<Exit> {
  const extra = [
    ...(options.prototypes ?? []).flatMap((path) => ["--prototypes", path]),
    ...(options.plugin ?? []).flatMap((file) => ["--plugin", file]),
  ];
  // Worlds that share prototypes repeat the same warnings, and each is printed once.
  const printed = new Set<string>();
  const onWorld = async (world: WorldTest): Promise<void> => {
    printDiagnostics(world.diagnostics.filter((diagnostic) => !printed.has(JSON.stringify(diagnostic))));
    for (const diagnostic of world.diagnostics) printed.add(JSON.stringify(diagnostic));
    if (!options.json) await print(describeWorld(world, extra));
  };
  const report = await testWorlds(paths, { ...options, onWorld });
  printDiagnostics(report.diagnostics);
  if (options.json) await printJson(reportAsJson(report));
  else if (report.worlds.length > 0) await print(describeTotals(report, options.coverage ?? false));
  const { junit } = options;
  checkOutputs([...report.inputs, ...(options.prototypes ?? [])], { junit }, options.plugin);
  if (junit !== undefined)
    orFail(`cannot write ${junit}`, () => {
      mkdirSync(dirname(junit), { recursive: true });
      writeFileSync(junit, junitReport(report, extra));
    });
  if (report.worlds.length === 0)
    throw new CommandError('no tests were found: a test is a world with an "expect" list');
  return report.passed ? Exit.Done : Exit.WrongInput;
}
