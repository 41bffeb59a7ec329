import type { Reply } from "@populace/client";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { mirrorRevision, query } from "../shell/session.js";
import "./console.css";
import { Prompt } from "./prompt.js";

const MAX_ENTRIES = 200;
const LONGEST_REPLY = 40_000;

interface Entry {
  readonly number: number;
  readonly line: string;
  readonly reply?: Reply;
}

const entries = signal<readonly Entry[]>([]);
let linesRun = 0;

async function run(line: string): Promise<void> {
  if (line === "clear") {
    entries.value = [];
    return;
  }
  const entry = { number: ++linesRun, line };
  entries.value = [...entries.value.slice(1 - MAX_ENTRIES), entry];
  const reply = await query(line);
  entries.value = entries.value.map((each) => (each === entry ? { ...entry, reply } : each));
  mirrorRevision.value++;
}

function textOf({ ok, text }: Reply): string {
  const rest = text.length - LONGEST_REPLY;
  return `${ok ? "" : "✕ "}${text.slice(0, LONGEST_REPLY)}${rest > 0 ? `\n… and ${rest} more characters` : ""}`;
}

export function ConsolePanel(): JSX.Element {
  const log = useRef<HTMLDivElement>(null);
  // Scroll to the start of the latest reply, not its end.
  useLayoutEffect(() => {
    const last = log.current?.lastElementChild as HTMLElement | null;
    log.current?.scrollTo(0, last?.offsetTop ?? 0);
  }, [entries.value]);
  return (
    <div class="console">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={log} role="log" aria-label="Console replies" tabIndex={0}>
        {entries.value.length === 0 && (
          <pre class="dim">Try: help, list, flags, stats, or why and the name of an NPC.</pre>
        )}
        {entries.value.map(({ number, line, reply }) => (
          <div key={number}>
            <pre class="console-line">› {line}</pre>
            <pre class={reply?.ok === false ? "console-failure" : ""}>{reply ? textOf(reply) : "…"}</pre>
          </div>
        ))}
      </div>
      <Prompt onRun={run} />
    </div>
  );
}
