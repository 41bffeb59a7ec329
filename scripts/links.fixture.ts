import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const MADE = ["node_modules", "dist"];

/** The Markdown pages under `root`, as paths from there. */
export function pagesIn(root, folder = ".") {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name.startsWith(".") || MADE.includes(entry.name) ? [] : pagesIn(root, path);
    return path.endsWith(".md") ? [path] : [];
  });
}

export const proseOf = (file) => readFileSync(file, "utf8").replace(/^```.*?^```/gms, "");
export const captures = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

/** As GitHub makes them, but for the numbers that it gives to repeated headings. */
const anchorsOf = (file) =>
  captures(proseOf(file), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function leadsSomewhere(file, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(file), path) : file;
  return existsSync(target) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

export const linksOf = (file) => captures(proseOf(file).replace(/`[^`]*`/g, ""), /\]\((?!\w+:)([^)]*)\)/g);
export const brokenLinksOf = (file) => linksOf(file).filter((link) => !leadsSomewhere(file, link));
