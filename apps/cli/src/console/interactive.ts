import type { Key } from "node:readline";
import { Completion, ConnectionError, type Vocabulary } from "@populace/client";
import { Exit } from "../output.js";
import { Prompt } from "./prompt.js";
import { RecentEvents } from "./recent-events.js";
import { composeScreen } from "./screen.js";
import { Terminal } from "./terminal.js";
import { Transcript } from "./transcript.js";
import { type Outcome, VIEWER_COMMANDS, type Viewer } from "./viewer.js";

const WORLD_REDRAW_MS = 66;
const ARROWS: Readonly<Record<string, readonly [number, number]>> = {
  left: [-1, 0],
  right: [1, 0],
  up: [0, -1],
  down: [0, 1],
};
const LETTER_ARROWS: Readonly<Record<string, string>> = { h: "left", j: "down", k: "up", l: "right" };
const WELCOME = "Try: showhtn · pathfinding routes · pathfinding polys · follow NAME · npc · list";

function asFailedOutcome(error: unknown): Outcome {
  if (error instanceof ConnectionError) return { ok: false, text: error.message };
  throw error;
}

/** The full-screen console: a live map above a prompt. */
export class InteractiveConsole {
  private readonly transcript = new Transcript();
  private readonly events: RecentEvents;
  private readonly prompt: Prompt;
  private readonly terminal: Terminal;
  private mapHasFocus = false;
  private redrawTimer: NodeJS.Timeout | undefined;
  /** Lines run one after another, so that pasted lines and those that keys send stay in order. */
  private queue: Promise<void> = Promise.resolve();
  private ended = false;

  private constructor(
    private readonly viewer: Viewer,
    vocabulary: Vocabulary,
    private readonly onEnd: (error?: unknown) => void,
  ) {
    const { client } = viewer;
    this.events = new RecentEvents(client.mirror);
    this.prompt = new Prompt(new Completion(vocabulary, client.mirror, VIEWER_COMMANDS), (line) => this.submit(line));
    this.terminal = new Terminal(
      (text, key) => this.press(text, key),
      () => this.redrawNow(),
    );
    this.transcript.add("", WELCOME, true, false);
    for (const type of ["snapshot", "delta", "overlay"] as const) client.on(type, () => this.redrawSoon());
    client.on("event", (event) => this.events.add(event));
    client.on("disconnected", (reason) => this.announce(`${reason}; reconnecting`, false));
    client.on("reconnected", ({ tick }) => this.announce(`reconnected, at tick ${tick}`, true));
    client.on("closed", (reason) => this.end(new ConnectionError(reason)));
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => this.end());
    this.redraw();
  }

  /** Resolves when the user quits. Rejects when the server refuses a reconnection. */
  static async run(viewer: Viewer): Promise<Exit> {
    const { data } = await viewer.client.command("help");
    return new Promise((resolve, reject) => {
      new InteractiveConsole(viewer, data, (error) => (error ? reject(error) : resolve(Exit.Done)));
    });
  }

  private end(error?: unknown): void {
    if (this.ended) return;
    this.ended = true;
    clearTimeout(this.redrawTimer);
    this.terminal.release();
    this.onEnd(error);
  }

  private announce(text: string, ok: boolean): void {
    this.transcript.add("", text, ok, false);
    this.redrawNow();
  }

  private submit(line: string): void {
    this.transcript.close();
    if (line.trim() === "") return;
    this.queue = this.queue
      .then(async () => {
        const { ok, text, wantsFrame } = await this.viewer.run(line).catch(asFailedOutcome);
        this.transcript.add(line, text, ok, !wantsFrame);
        if (this.viewer.hasQuit) this.end();
        this.redrawNow();
      })
      .catch((error) => this.end(error));
  }

  private press(text: string | undefined, key: Key): void {
    const { name = "", ctrl, shift, meta } = key;
    if (ctrl && (name === "c" || name === "d") && (this.prompt.line === "" || this.mapHasFocus)) this.end();
    else if (ctrl && name === "l") this.terminal.refresh();
    else if (name === "pageup" || name === "pagedown") this.transcript.page(name === "pageup" ? -1 : 1);
    else if (name === "escape" && this.transcript.isOpen) this.transcript.close();
    else if (name === "escape") this.mapHasFocus = !this.mapHasFocus;
    else if (shift && !meta && name in ARROWS) this.viewer.moveCamera((camera) => camera.panBy(...ARROWS[name]));
    else if (this.mapHasFocus) this.pressOnMap(text, name);
    else this.prompt.press(text, key);
    this.redrawNow();
  }

  private pressOnMap(text: string | undefined, name: string): void {
    const { viewer } = this;
    const arrow = ARROWS[LETTER_ARROWS[name] ?? name];
    if (arrow) viewer.moveCamera((camera) => camera.panBy(...arrow));
    else if (text === "+" || text === "=") viewer.moveCamera((camera) => camera.zoomBy(1));
    else if (text === "-") viewer.moveCamera((camera) => camera.zoomBy(-1));
    else if (text === "<" || text === ">") viewer.camera.climb(text === "<" ? 1 : -1);
    else if (text === "0") viewer.fit();
    else if (text === "f" || text === "F") this.followNext(text === "f");
    else if (text === " ") this.submit(viewer.client.mirror.paused ? "resume" : "pause");
    else if (text === ".") this.submit("step");
    else if (name === "return" || text === ":") this.mapHasFocus = false;
  }

  private followNext(forwards: boolean): void {
    const actors = forwards ? this.viewer.actors() : this.viewer.actors().reverse();
    const next = actors[(actors.findIndex(({ id }) => id === this.viewer.camera.following) + 1) % actors.length];
    if (next) this.viewer.moveCamera((camera) => camera.follow(next.id));
  }

  private redrawSoon(): void {
    if (!this.ended) this.redrawTimer ??= setTimeout(() => this.redraw(), WORLD_REDRAW_MS);
  }

  /** Redraws once the pending input is handled, so that a paste is drawn only once. */
  private redrawNow(): void {
    clearTimeout(this.redrawTimer);
    if (!this.ended) this.redrawTimer = setTimeout(() => this.redraw());
  }

  private redraw(): void {
    const { viewer, prompt, transcript, events, mapHasFocus, terminal } = this;
    this.redrawTimer = undefined;
    terminal.show(composeScreen({ viewer, prompt, transcript, events, mapHasFocus }, terminal.width, terminal.height));
    viewer.updateLook();
  }
}
