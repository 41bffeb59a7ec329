import { check, type Feature } from "@populace/toolkit";
import { printDiagnostics } from "./diagnostics.js";
import { counted, Exit, print, printJson } from "./output.js";

interface CheckOptions {
  readonly json?: boolean;
  readonly prototypes?: readonly string[];
  readonly features?: readonly Feature[];
}

export async function checkCommand(
  paths: readonly string[],
  { json, prototypes, features }: CheckOptions,
): Promise<Exit> {
  const { files, diagnostics } = check(paths, { prototypes, features });
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.length - errors;
  const status = errors > 0 ? Exit.WrongInput : Exit.Done;
  printDiagnostics(diagnostics);
  if (json) {
    const listed = diagnostics.map(({ at: { file, line, column }, severity, message, hint = null, count = 1 }) => {
      return { file, line, column, severity, message, hint, count };
    });
    await printJson({ files, errors, warnings, diagnostics: listed });
  } else {
    await print(`${counted(files, "file")} checked: ${counted(errors, "error")}, ${counted(warnings, "warning")}`);
  }
  return status;
}
