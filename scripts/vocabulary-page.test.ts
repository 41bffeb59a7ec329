import { readFileSync } from "node:fs";
import { vocabulary } from "@populace/toolkit";
import { expect, test } from "vitest";
import { vocabularyPage } from "./vocabulary-page.ts";

test("the vocabulary page says what the definitions do", () => {
  const page = readFileSync(new URL("../docs/vocabulary.md", import.meta.url), "utf8");
  expect(page, "the page is stale: run `npm run docs`").toBe(vocabularyPage(vocabulary()));
});
