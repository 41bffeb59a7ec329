import { writeFileSync } from "node:fs";
import { protocolSchema } from "@populace/server";
import { vocabulary } from "@populace/toolkit";
import { vocabularyPage } from "./vocabulary-page.ts";

writeFileSync(new URL("../docs/vocabulary.md", import.meta.url), vocabularyPage(vocabulary()));
writeFileSync(
  new URL("../docs/protocol.schema.json", import.meta.url),
  `${JSON.stringify(protocolSchema(), undefined, 2)}\n`,
);
