import { readFileSync } from "node:fs";

/** A page of the manual, such as `saves`, with bare line feeds whatever this copy of the repository has. */
export function manualPage(name: string): string {
  return readFileSync(new URL(`../docs/${name}.md`, import.meta.url), "utf8").replaceAll("\r\n", "\n");
}
