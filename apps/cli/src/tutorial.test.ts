import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { manualPage } from "../../../scripts/manual.fixture.js";
import { eventually, folderOf, populace, startServer } from "./populace.fixture.js";

const PAGE = manualPage("tutorial");

/** The page writes … for any text in a line or, alone on one, for any lines. */
function patternOf(shown) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const lines = shown.split("\n").slice(0, -1);
  return lines
    .map((line) => (line.trim() === "…" ? "(?:.*\n)*?" : `${literal(line).replaceAll("…", ".*")}\n`))
    .join("");
}

function patched(text, diff) {
  const side = (other) => diff.replace(new RegExp(`^[${other}].*\n`, "gm"), "").replace(/^./gm, "");
  expect(text.split(side("+")), diff).toHaveLength(2);
  return text.replace(side("+"), () => side("-"));
}

test("the tutorial does what it shows, from init to a tested guard", async () => {
  let cwd = folderOf();
  let server: Awaited<ReturnType<typeof startServer>>;
  const run = async (line, shown) => {
    const [program, ...args] = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    if (program === "cd") cwd = join(cwd, args[0]);
    else if (args[0] === "serve") server = await startServer(args.slice(1), { cwd });
    else {
      const { status, stdout, stderr } = await populace(args[0] === "console" ? [...args, server.url] : args, { cwd });
      // The page shows both streams as a terminal does, but their order is lost in the pipes.
      const pattern = new RegExp(`^${patternOf(shown)}$`);
      expect(pattern.test(stderr + stdout) ? stderr + stdout : stdout + stderr, line).toMatch(pattern);
      expect(status, line).toBe(/^FAIL| error: /m.test(shown) ? 1 : 0);
    }
  };

  for (const [, language, note, text] of PAGE.matchAll(/^```(\w+) ?(\S*)\n(.*?)^```/gms)) {
    const file = join(cwd, note.replace("file=", ""));
    if (language === "console")
      for (const [, line, shown] of text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) await run(line, shown);
    else if (note === "server")
      await eventually(() => expect(server.output.stderr).toMatch(new RegExp(patternOf(text))));
    else writeFileSync(file, language === "diff" ? patched(readFileSync(file, "utf8"), text) : text);
  }
  expect(readFileSync(join(cwd, "tests/guard.yml"), "utf8")).toContain("expect:");
}, 180_000);
