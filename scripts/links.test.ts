import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { root } from "./workspace.mjs";

const MADE = ["node_modules", "dist"];
const REPOSITORY_PATH = /^(\.ci|apps|docs|examples|packages|prototypes|scripts)\/[\w./-]*$/;

function pagesIn(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name.startsWith(".") || MADE.includes(entry.name) ? [] : pagesIn(path);
    return path.endsWith(".md") ? [path] : [];
  });
}

const proseOf = (page) => readFileSync(join(root, page), "utf8").replace(/^```.*?^```/gms, "");
const captures = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

/** As GitHub makes them, but for the numbers that it gives to repeated headings. */
const anchorsOf = (page) =>
  captures(proseOf(page), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(root, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

const linksOf = (page) => captures(proseOf(page).replace(/`[^`]*`/g, ""), /\]\((?!\w+:)([^)]*)\)/g);

test.each(pagesIn("."))("the links and the repository's paths in %s lead somewhere", (page) => {
  const paths = captures(proseOf(page), /`([^`]*)`/g)
    .flatMap((code) => code.split(/\s/))
    .filter((word) => REPOSITORY_PATH.test(word));
  expect(linksOf(page).filter((link) => !leadsSomewhere(page, link))).toEqual([]);
  expect(paths.filter((path) => !existsSync(join(root, path)))).toEqual([]);
});

test("the README links to every page of the manual", () => {
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(pagesIn("docs")));
});
