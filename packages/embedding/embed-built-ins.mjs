// Writes the built-in prototypes as a module, so that a simulation can be made where there is no disk.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const folder = new URL("../../prototypes/built-in/", import.meta.url);
const files = readdirSync(folder, { recursive: true })
  .map((name) => name.replaceAll("\\", "/"))
  .filter((name) => name.endsWith(".yml"))
  .sort()
  .map((name) => ({ path: `built-in/${name}`, bytes: readFileSync(new URL(name, folder), "utf8") }));
writeFileSync(
  new URL("dist/built-in.js", import.meta.url),
  `export const builtIn = ${JSON.stringify(files, null, 1)};\n`,
);
