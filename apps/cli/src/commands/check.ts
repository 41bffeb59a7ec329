import { type CheckOptions, check, printDiagnostics } from "@populace/toolkit";
import { counted, Exit, print, printJson } from "../output.js";

export default async function checkFiles(paths: string[], options: CheckOptions & { json?: boolean }): Promise<Exit> {
  const { files, diagnostics } = check(paths, options);
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.length - errors;
  printDiagnostics(diagnostics);
  if (options.json) {
    const listed = diagnostics.map(({ at: { file, line, column }, severity, message, hint = null, count = 1 }) => {
      return { file, line, column, severity, message, hint, count };
    });
    await printJson({ files, errors, warnings, diagnostics: listed });
  } else await print(`${counted(files, "file")} checked: ${counted(errors, "error")}, ${counted(warnings, "warning")}`);
  return errors > 0 ? Exit.WrongInput : Exit.Done;
}
