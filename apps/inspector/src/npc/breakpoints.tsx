import type { WorldEvent } from "@populace/client";
import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { act, client, isAdmin, pulse, selected, word } from "../shell/session.js";
import { useQuery } from "../shell/use-query.js";

const lastHit = signal<WorldEvent | undefined>(undefined);

effect(() => {
  const stops = [
    client.value?.on("snapshot", () => {
      lastHit.value = undefined;
    }),
    client.value?.on("event", (event) => {
      if (event.type === "break") lastHit.value = event;
    }),
  ];
  return () => {
    for (const stop of stops) stop?.();
  };
});

/** Shown for as long as the world stands where a breakpoint stopped it. */
export function BreakpointHit(): JSX.Element | null {
  pulse.value;
  const [hit, mirror] = [lastHit.value, client.value?.mirror];
  if (!hit || !mirror?.paused || mirror.tick !== hit.tick) return null;
  function select(): void {
    selected.value = hit?.entity ?? undefined;
  }
  return (
    <div class="warning hit" role="alert">
      <span>● The world is {hit.message}.</span>
      {hit.entity !== selected.value && mirror.entities.has(hit.entity ?? 0) && (
        <button type="button" onClick={select}>
          Select it
        </button>
      )}
    </div>
  );
}

export function Breakpoints({ id }: { readonly id: number | undefined }): JSX.Element {
  const reply = useQuery(isAdmin.value ? "break" : undefined);
  const list = (reply?.data.breakpoints ?? []) as { text: string }[];
  function add(event: SubmitEvent): void {
    event.preventDefault();
    const given = new FormData(event.currentTarget as HTMLFormElement);
    const words = ["on", "task", "who"].map((name) => String(given.get(name)).trim());
    void act(["break", ...words.filter(Boolean).map(word)].join(" "));
  }
  return (
    <>
      {list.length === 0 && (
        <p class="dim">
          {isAdmin.value
            ? "A breakpoint pauses the world when a task starts or fails."
            : "Only an admin has breakpoints."}
        </p>
      )}
      <ol class="findings">
        {list.map(({ text }, index) => (
          <li key={index} class="node">
            <span class="mark cross">●</span>
            <span class="prose">
              {index + 1}. {text}
            </span>
            <button
              type="button"
              aria-label={`Remove breakpoint ${index + 1}`}
              onClick={() => act(`break clear ${index + 1}`)}
            >
              ✕
            </button>
          </li>
        ))}
      </ol>
      <form onSubmit={add}>
        <fieldset disabled={!isAdmin.value}>
          <input name="task" aria-label="Task to break at" placeholder="Any task" autocomplete="off" />
          <select name="on" aria-label="When to break">
            <option value="start">starts</option>
            <option value="fail">fails</option>
          </select>
          <select name="who" aria-label="For whom to break" key={id}>
            {id !== undefined && <option value={`#${id}`}>for this one</option>}
            <option value="">for anyone</option>
          </select>
          <button type="submit" aria-label="Add breakpoint">
            Add
          </button>
        </fieldset>
      </form>
    </>
  );
}
