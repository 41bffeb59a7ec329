import type { JSX, TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import { Button, Input, submitting } from "../shell/controls.js";
import { useQuery } from "../shell/polling.js";
import { client, isAdmin, quoteWord, runCommand } from "../shell/session.js";
import type { Fields } from "./why-data.js";

const rounded = (value: number): string => String(Number(value.toFixed(3)));

/** A value as the `set` command would take it. */
function valueText(value: unknown): string {
  if (typeof value === "number") return rounded(value);
  if (Array.isArray(value)) return value.map(rounded).join(", ");
  if (typeof value !== "object" || value === null) return String(value);
  if (!("entity" in value)) return "(a path)";
  return client.value?.mirror.entities.get(value.entity as number)?.name ?? `#${value.entity}`;
}

async function set(id: number, key: string, text: string): Promise<boolean> {
  return (await runCommand(`set #${id} ${quoteWord(key)} ${quoteWord(text)}`)).ok;
}

function Entry({ id, name, value }: { id: number; name: string; value: unknown }): JSX.Element {
  // While it has the focus, the world's own changes do not overwrite what is being typed.
  const [draft, setDraft] = useState<string>();
  async function onKeyDown({ key, currentTarget }: TargetedKeyboardEvent<HTMLInputElement>): Promise<void> {
    if (key === "Escape" || (key === "Enter" && (await set(id, name, currentTarget.value)))) setDraft(undefined);
  }
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>
        <input
          aria-label={`Value of ${name}`}
          title="Enter sets it, and Esc gives up"
          value={draft ?? valueText(value)}
          disabled={!isAdmin.value}
          onFocus={() => setDraft(valueText(value))}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
          onBlur={() => setDraft(undefined)}
          onKeyDown={onKeyDown}
        />
      </td>
      <td>
        <Button label={`Remove ${name}`} disabled={!isAdmin.value} onClick={() => set(id, name, "null")}>
          ✕
        </Button>
      </td>
    </tr>
  );
}

export function Blackboard({ id }: { readonly id: number }): JSX.Element {
  const entries = Object.entries((useQuery(`inspect #${id}`)?.data.blackboard ?? {}) as Fields);
  const completions = useQuery("help why", 10_000)?.data.completions as { KEY: string[] } | undefined;
  return (
    <>
      {entries.length === 0 && <p class="dim">It is empty.</p>}
      <table class="blackboard">
        <tbody>
          {entries.map(([name, value]) => (
            <Entry key={name} id={id} name={name} value={value} />
          ))}
        </tbody>
      </table>
      <form onSubmit={submitting(({ key, value }) => set(id, key.trim(), value))}>
        <fieldset disabled={!isAdmin.value}>
          <Input name="key" label="New key" placeholder="Key" suggestions={completions?.KEY} required />
          <Input name="value" label="New value" placeholder="3, true, 4,2 or a name" required />
          <button type="submit">Set</button>
        </fieldset>
      </form>
    </>
  );
}
