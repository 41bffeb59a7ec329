import { Exit, print, printError, printJson, printRaw } from "../output.js";
import type { Viewer } from "./viewer.js";

const PIPED_COLUMNS = 120;
const PIPED_ROWS = 40;

/** Runs lines in order and prints their replies. A failed line does not stop the rest. */
export async function runLines(
  viewer: Viewer,
  lines: Iterable<string> | AsyncIterable<string>,
  json: boolean,
): Promise<Exit> {
  const { columns, rows } = process.stdout;
  viewer.camera.width = columns || PIPED_COLUMNS;
  viewer.camera.height = rows ? Math.max(8, rows - 4) : PIPED_ROWS;
  let status: Exit = Exit.Done;
  for await (const line of lines) {
    viewer.updateLook();
    const { ok, text, data = {}, wantsFrame } = await viewer.run(line);
    if (!ok) status = Exit.WrongInput;
    if (viewer.hasQuit) break;
    if (json) await printJson({ ok, text, data });
    else if (!ok) printError(text);
    else if (text !== "") await print(text);
    if (wantsFrame && !json) await printFrame(viewer);
  }
  return status;
}

async function printFrame(viewer: Viewer): Promise<void> {
  // The server sends the overlays for a new area before any later reply, so any command waits for them.
  if (viewer.updateLook()) await viewer.client.command("npc");
  const map = viewer.draw();
  const colour = process.stdout.isTTY && process.stdout.hasColors();
  const frame = map.canvas.lines(colour).join("\n").replace(/^\n+/, "").trimEnd();
  const margin = frame
    .split("\n")
    .reduce((least, line) => (line ? Math.min(least, line.search(/[^ ]/)) : least), Infinity);
  await printRaw(frame.replace(/^ +/gm, (blanks) => blanks.slice(margin)));
  await print([`tick ${viewer.client.mirror.tick}`, ...viewer.caption(map)].join(" · "));
}
