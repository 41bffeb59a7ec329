import type { WorldEvent } from "@populace/client";
import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { assign, Button, Input, Select, submitting } from "../shell/controls.js";
import { useQuery } from "../shell/polling.js";
import { client, isAdmin, mirrorRevision, quoteWord, runCommand, selected } from "../shell/session.js";

const lastHit = signal<WorldEvent | undefined>(undefined);

effect(() => client.value?.on("snapshot", () => assign(lastHit, undefined)));
effect(() => client.value?.on("event", (event) => event.type === "break" && assign(lastHit, event)));

/** Shown for as long as the world stays at the tick where a breakpoint paused it. */
export function BreakpointHit(): JSX.Element | null {
  mirrorRevision.value;
  const [hit, mirror] = [lastHit.value, client.value?.mirror];
  if (!hit || !mirror?.paused || mirror.tick !== hit.tick) return null;
  return (
    <div class="warning hit" role="alert">
      <span>● The world is {hit.message}.</span>
      {hit.entity !== selected.value && mirror.entities.has(hit.entity ?? 0) && (
        <Button onClick={() => assign(selected, hit.entity ?? undefined)}>Select it</Button>
      )}
    </div>
  );
}

export function Breakpoints({ id }: { readonly id: number | undefined }): JSX.Element {
  const reply = useQuery(isAdmin.value ? "break" : undefined);
  const list = (reply?.data.breakpoints ?? []) as { text: string }[];
  function add({ on, task, who }: Record<string, string>): void {
    void runCommand(["break", ...[on, task.trim(), who].filter(Boolean).map(quoteWord)].join(" "));
  }
  const own = id === undefined ? [] : [[`#${id}`, "for this one"] as const];
  const hint = isAdmin.value
    ? "A breakpoint pauses the world when a task starts or fails."
    : "Only an admin has breakpoints.";
  return (
    <>
      {list.length === 0 && <p class="dim">{hint}</p>}
      <ol class="findings">
        {list.map(({ text }, index) => (
          <li key={index} class="node">
            <span class="mark cross">●</span>
            <span class="prose">
              {index + 1}. {text}
            </span>
            <Button label={`Remove breakpoint ${index + 1}`} onClick={() => runCommand(`break clear ${index + 1}`)}>
              ✕
            </Button>
          </li>
        ))}
      </ol>
      <form onSubmit={submitting(add)}>
        <fieldset disabled={!isAdmin.value}>
          <Input name="task" label="Task to break at" placeholder="Any task" />
          <Select name="on" label="When to break" options={["start", "fail"].map((on) => [on, `${on}s`] as const)} />
          <Select name="who" label="For whom to break" key={id} options={[...own, ["", "for anyone"]]} />
          <button type="submit" aria-label="Add breakpoint">
            Add
          </button>
        </fieldset>
      </form>
    </>
  );
}
