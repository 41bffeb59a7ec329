import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { checkOutputs, type TestOptions, testWorlds, type WorldTest } from "@populace/toolkit";
import { printDiagnostics } from "./diagnostics.js";
import { junitReport } from "./junit.js";
import { Exit, Failure, print, printJson } from "./output.js";
import { describeTotals, describeWorld, reportAsJson } from "./test-report.js";

interface Options extends TestOptions {
  readonly plugin?: readonly string[];
  readonly junit?: string;
  readonly json?: boolean;
  readonly coverage?: boolean;
}

export async function testCommand(paths: readonly string[], options: Options): Promise<Exit> {
  const extra = [
    ...(options.prototypes ?? []).flatMap((path) => ["--prototypes", path]),
    ...(options.plugin ?? []).flatMap((file) => ["--plugin", file]),
  ];
  // Worlds share their prototypes, and so their warnings.
  const told = new Set<string>();
  const onWorld = async (world: WorldTest): Promise<void> => {
    printDiagnostics(world.diagnostics.filter((diagnostic) => !told.has(JSON.stringify(diagnostic))));
    for (const diagnostic of world.diagnostics) told.add(JSON.stringify(diagnostic));
    if (!options.json) await print(describeWorld(world, extra));
  };
  const report = await testWorlds(paths, { ...options, onWorld });
  printDiagnostics(report.diagnostics);
  if (options.json) await printJson(reportAsJson(report));
  else if (report.worlds.length > 0) await print(describeTotals(report, options.coverage ?? false));
  checkOutputs([...report.inputs, ...(options.prototypes ?? [])], { junit: options.junit }, options.plugin);
  if (options.junit !== undefined) await save(options.junit, junitReport(report, extra));
  if (report.worlds.length === 0) throw new Failure('no tests were found: a test is a world with an "expect" list');
  return report.passed ? Exit.Done : Exit.WrongInput;
}

async function save(file: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  } catch (error) {
    throw new Failure(`cannot write ${file}: ${(error as Error).message}`);
  }
}
