import { boundsOf } from "@populace/client";
import { counted } from "../output.js";
import { printableLine, widthOf, wrap } from "../plain-text.js";
import { Background, Canvas, Colour } from "../text-map/canvas.js";
import { colourOf, glyphOf, type TextMap } from "../text-map/text-map.js";
import type { Prompt } from "./prompt.js";
import type { RecentEvents } from "./recent-events.js";
import type { ColouredLine, Transcript } from "./transcript.js";
import type { Viewer } from "./viewer.js";

export interface ScreenState {
  readonly viewer: Viewer;
  readonly prompt: Prompt;
  readonly transcript: Transcript;
  readonly events: RecentEvents;
  /** True while keys control the map instead of the prompt. */
  readonly mapHasFocus: boolean;
}

export interface Screen {
  readonly canvas: Canvas;
  /** The cursor's column in the last row. Undefined hides the cursor. */
  readonly cursorColumn: number | undefined;
}

const PANEL_FROM_COLUMNS = 110;
const NARROWEST_PANEL = 32;
const WIDEST_PANEL = 60;
const MAX_CANDIDATES_SHOWN = 200;
const PROMPT_HINT = "help · Tab completes · Esc drives the map · Shift+arrows pan · Ctrl+D quits";
const MAP_HINT = "arrows pan · +/- zoom · 0 fit · f follow · space pause · . step · Esc types";
const STOREY_HINT = "< > storey · ";

/** From the top: a status bar, the map with events beside or below it, replies, a hint, and the prompt. */
export function composeScreen(state: ScreenState, width: number, height: number): Screen {
  const { viewer, transcript, events } = state;
  const canvas = new Canvas(width, height);
  const panelWidth = panelWidthFor(width, boundsOf(viewer.client.mirror.map)[2]);
  const eventRows = panelWidth > 0 || height < 16 ? 0 : Math.min(4, Math.max(1, (height - 20) >> 2));
  const replyRows = Math.max(1, Math.min(6, Math.floor(height / 10)));
  viewer.camera.width = width - panelWidth;
  viewer.camera.height = Math.max(1, height - 4 - replyRows - eventRows);

  const map = viewer.draw();
  canvas.paste(map.canvas, 0, 1);
  if (panelWidth > 0) canvas.paste(drawPanel(map, events, panelWidth, map.canvas.height), map.canvas.width, 1);
  writeRows(canvas, 1 + map.canvas.height, events.latest(eventRows));
  writeBar(canvas, 0, statusOf(viewer, map), Colour.inverse);

  const { rows, below } = transcript.visible(width, replyRows, Math.max(replyRows, height - 4));
  const repliesTop = height - 2 - rows.length;
  const paging = [
    below > 0 && `${counted(below, "more line")}: PgDn`,
    transcript.isOpen && "PgUp: earlier · Enter: back to the map",
  ];
  const note = paging.filter(Boolean).join(" · ");
  writeBar(canvas, repliesTop - 1, `${note && `── ${note} `}${"─".repeat(width)}`, Colour.faint);
  writeRows(canvas, repliesTop, rows);

  const hints = hintOf(state, width).slice(0, Math.max(1, height >> 2));
  writeRows(canvas, height - 1 - hints.length, hints);
  return { canvas, cursorColumn: writePrompt(canvas, state) };
}

/** The width left over beside the whole map, if that is enough. Otherwise a quarter of the screen. */
function panelWidthFor(width: number, mapMetres: number): number {
  if (width < PANEL_FROM_COLUMNS) return 0;
  const usual = Math.min(WIDEST_PANEL, Math.max(NARROWEST_PANEL, width >> 2));
  const besideMap = width - Math.ceil(2 * mapMetres - 1e-6);
  return besideMap >= NARROWEST_PANEL ? Math.min(WIDEST_PANEL, besideMap) : usual;
}

function statusOf(viewer: Viewer, map: TextMap): string {
  const { tick, tickRate, paused, entities } = viewer.client.mirror;
  const state = !viewer.client.connected ? "RECONNECTING " : paused ? "PAUSED " : "";
  const clock = `${state}${(tick / tickRate).toFixed(1)} s`;
  return ` ${[clock, `tick ${tick}`, ...viewer.caption(map), `${entities.size} entities`, viewer.client.url].join(" · ")}`;
}

/** The side panel: a legend of the glyphs on the map, above the recent events. */
function drawPanel({ shown }: TextMap, events: RecentEvents, width: number, height: number): Canvas {
  const panel = new Canvas(width, height);
  const kinds = new Map<string, { example: TextMap["shown"][number]; count: number }>();
  for (const entity of shown) {
    const key = `${entity.life === "dead" ? 2 : Number(entity.anchored)} ${entity.proto} ${entity.glyph}`;
    kinds.set(key, { example: entity, count: (kinds.get(key)?.count ?? 0) + 1 });
  }
  let [column, row] = [2, 0];
  for (const [, { example, count }] of [...kinds].sort(([a], [b]) => a.localeCompare(b))) {
    const text = `${example.proto}${count > 1 ? ` ×${count}` : ""}`;
    if (column > 2 && column + 2 + widthOf(text) > width) {
      if (row + 1 >= height >> 1) break;
      [column, row] = [2, row + 1];
    }
    column = panel.write(panel.write(column, row, glyphOf(example), colourOf(example)) + 1, row, text) + 2;
  }
  // The legend grows four rows at a time, so that the events do not jump whenever a door opens.
  const legendRows = Math.min(height >> 1, 4 * Math.ceil((row + 1) / 4));
  const eventRows = height - legendRows - 1;
  const lines = events.latest(eventRows).flatMap(({ text, colour }) => {
    return wrap(printableLine(text), width - 2).map((part) => ({ text: part, colour }));
  });
  for (const [index, { text, colour }] of lines.slice(Math.max(0, lines.length - eventRows)).entries()) {
    panel.write(2, legendRows + 1 + index, text, colour);
  }
  for (let edge = 0; edge < height; edge++) panel.put(0, edge, "│", Colour.faint);
  panel.write(0, legendRows, `├─ events ${"─".repeat(width)}`, Colour.faint);
  return panel;
}

function hintOf({ viewer, prompt, mapHasFocus }: ScreenState, width: number): ColouredLine[] {
  if (mapHasFocus)
    return [{ text: (viewer.camera.storeys.length > 1 ? STOREY_HINT : "") + MAP_HINT, colour: Colour.yellow }];
  if (prompt.candidates.length === 0) return [{ text: prompt.usage ?? PROMPT_HINT, colour: Colour.faint }];
  const candidates = printableLine(prompt.candidates.slice(0, MAX_CANDIDATES_SHOWN).join(" "));
  return wrap(candidates, width).map((text) => ({ text: text.trimStart(), colour: Colour.cyan }));
}

/** Returns the cursor's column. A long line slides left to keep it in view. */
function writePrompt(canvas: Canvas, { prompt, mapHasFocus }: ScreenState): number | undefined {
  const cursor = 2 + widthOf(printableLine(prompt.beforeCursor));
  const slid = Math.max(0, cursor - canvas.width + 1);
  writeBar(canvas, canvas.height - 1, "", Colour.plain);
  canvas.write(-slid, canvas.height - 1, `> ${prompt.line}`, mapHasFocus ? Colour.faint : Colour.plain);
  return mapHasFocus ? undefined : cursor - slid;
}

function writeRows(canvas: Canvas, top: number, rows: readonly ColouredLine[]): void {
  for (const [index, { text, colour }] of rows.entries()) writeBar(canvas, top + index, text, colour);
}

/** Overwrites the whole row. */
function writeBar(canvas: Canvas, row: number, text: string, colour: string): void {
  const end = canvas.write(0, row, text, colour, Background.none);
  const fill = colour === Colour.inverse ? colour : Colour.plain;
  for (let column = end; column < canvas.width; column++) canvas.put(column, row, " ", fill, Background.none);
}
