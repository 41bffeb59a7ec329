import { writeFileSync } from "node:fs";
import { join } from "node:path";
import xterm from "@xterm/headless";
import { expect } from "vitest";
import { eventually, folderOf, start } from "../populace.fixture.js";

// Makes the child's pipes pass for a terminal, whose size is in a file.
const PRELOAD = `
import { readFileSync } from "node:fs";
const { stdin, stdout } = process;
const resize = () => Object.assign(stdout, JSON.parse(readFileSync("size.json", "utf8"))).emit("resize");
Object.assign(stdin, { isTTY: true, setRawMode: () => stdin });
Object.assign(stdout, { isTTY: true, hasColors: () => true });
process.on("SIGWINCH", resize);
resize();
`;

/** The interactive console, as a child process whose output goes through a real terminal emulator. */
export async function openConsole(url, { columns = 80, rows = 24, home = folderOf() } = {}) {
  const cwd = folderOf({ "preload.mjs": PRELOAD, "size.json": JSON.stringify({ columns, rows }) });
  const env = { XDG_STATE_HOME: home, TERM: "xterm" };
  const { child, exited } = start(["console", url], { cwd, env, nodeArgs: ["--import", "./preload.mjs"] });
  const terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
  child.stdout.on("data", (text) => terminal.write(text));
  const screen = () =>
    Array.from({ length: terminal.rows }, (_, row) => {
      const { active } = terminal.buffer;
      return active
        .getLine(active.baseY + row)
        .translateToString()
        .trimEnd();
    }).join("\n");
  const shows = (pattern) => eventually(() => expect(screen()).toMatch(pattern));
  await shows(/\n>$/);
  return {
    terminal,
    exited,
    screen,
    shows,
    type: (keys) => child.stdin.write(keys),
    resize(newColumns, newRows) {
      terminal.resize(newColumns, newRows);
      writeFileSync(join(cwd, "size.json"), JSON.stringify({ columns: newColumns, rows: newRows }));
      child.kill("SIGWINCH");
    },
  };
}
