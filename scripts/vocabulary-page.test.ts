import { vocabulary } from "@populace/toolkit";
import { expect, test } from "vitest";
import { manualPage } from "./manual.fixture.ts";
import { vocabularyPage } from "./vocabulary-page.ts";

test("the vocabulary page says what the definitions do", () => {
  const page = manualPage("vocabulary");
  expect(page, "the page is stale: run `npm run docs`").toBe(vocabularyPage(vocabulary()));
});
