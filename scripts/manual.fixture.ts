import { readFileSync } from "node:fs";

/** A page of the manual, such as `saves`, with bare line feeds whatever this copy of the repository has. */
export function manualPage(name: string): string {
  return readFileSync(new URL(`../docs/${name}.md`, import.meta.url), "utf8").replaceAll("\r\n", "\n");
}

/** A page's blocks of JavaScript and YAML, in order. */
export function examplesOf(name: string): string[] {
  return Array.from(manualPage(name).matchAll(/^```(?:js|yaml)\n(.*?)^```/gms), ([, code]) => code);
}
