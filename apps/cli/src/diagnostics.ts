import type { Log } from "@populace/server";
import { ContentError, type Diagnostic, formatDiagnostic } from "@populace/toolkit";
import { printNotice } from "./output.js";

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) printNotice(formatDiagnostic(diagnostic));
}

export function logDiagnostics(diagnostics: readonly Diagnostic[], log: Log): void {
  for (const diagnostic of diagnostics) {
    const { file, line, column } = diagnostic.at;
    const level = diagnostic.severity === "error" ? "error" : "warn";
    log({ level, event: "problem", message: formatDiagnostic(diagnostic), file, line, column });
  }
}

export function loggedIfContentError(error: unknown, log: Log): boolean {
  if (error instanceof ContentError) logDiagnostics(error.diagnostics, log);
  return error instanceof ContentError;
}
