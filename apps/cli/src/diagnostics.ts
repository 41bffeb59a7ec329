import { ContentError, type Diagnostic, formatDiagnostic } from "@populace/toolkit";
import { printNotice } from "./output.js";

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) printNotice(formatDiagnostic(diagnostic));
}

export function printedIfContentError(error: unknown): boolean {
  if (error instanceof ContentError) printDiagnostics(error.diagnostics);
  return error instanceof ContentError;
}
