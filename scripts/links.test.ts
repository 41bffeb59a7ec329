import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { brokenLinksOf, captures, linksOf, pagesIn, proseOf } from "./links.fixture.ts";
import { root } from "./workspace.mjs";

const REPOSITORY_PATH = /^(\.ci|apps|docs|examples|packages|prototypes|scripts)\/[\w./-]*$/;

test.each(pagesIn(root))("the links and the repository's paths in %s lead somewhere", (page) => {
  const paths = captures(proseOf(join(root, page)), /`([^`]*)`/g)
    .flatMap((code) => code.split(/\s/))
    .filter((word) => REPOSITORY_PATH.test(word));
  expect(brokenLinksOf(join(root, page))).toEqual([]);
  expect(paths.filter((path) => !existsSync(join(root, path)))).toEqual([]);
});

test("the README links to every page of the manual", () => {
  expect(linksOf(join(root, "README.md"))).toEqual(expect.arrayContaining(pagesIn(root, "docs")));
});
