import { writeFileSync } from "node:fs";
import { vocabulary } from "@populace/toolkit";
import { vocabularyPage } from "./vocabulary-page.ts";

writeFileSync(new URL("../docs/vocabulary.md", import.meta.url), vocabularyPage(vocabulary()));
