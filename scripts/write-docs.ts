import { writeFileSync } from "node:fs";
import { protocolSchema } from "@populace/server";
import { vocabulary } from "@populace/toolkit";
import { currentSurface, SURFACE_FILE, updateSurface } from "./surface/list.ts";
import { vocabularyPage } from "./vocabulary-page.ts";

writeFileSync(new URL("../docs/vocabulary.md", import.meta.url), vocabularyPage(vocabulary()));
writeFileSync(
  new URL("../docs/protocol.schema.json", import.meta.url),
  `${JSON.stringify(protocolSchema(), undefined, 2)}\n`,
);

const lost = updateSurface(SURFACE_FILE, await currentSurface());
if (lost.length > 0) {
  console.error(`These have left the public surface, and stay in docs/surface.txt:\n${lost.join("\n")}`);
  process.exitCode = 1;
}
