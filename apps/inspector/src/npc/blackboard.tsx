import type { JSX, TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import { act, client, isAdmin, word } from "../shell/session.js";
import { useQuery } from "../shell/use-query.js";
import type { Fields } from "./accounts.js";

const rounded = (value: number): string => String(Number(value.toFixed(3)));

/** As `set` would take it. */
function valueText(value: unknown): string {
  if (typeof value === "number") return rounded(value);
  if (Array.isArray(value)) return value.map(rounded).join(", ");
  if (typeof value !== "object" || value === null) return String(value);
  if (!("entity" in value)) return "(a path)";
  return client.value?.mirror.entities.get(value.entity as number)?.name ?? `#${value.entity}`;
}

async function set(id: number, key: string, text: string): Promise<boolean> {
  return (await act(`set #${id} ${word(key)} ${word(text)}`)).ok;
}

function Entry({
  id,
  name,
  value,
}: {
  readonly id: number;
  readonly name: string;
  readonly value: unknown;
}): JSX.Element {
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
        <button
          type="button"
          aria-label={`Remove ${name}`}
          disabled={!isAdmin.value}
          onClick={() => set(id, name, "null")}
        >
          ✕
        </button>
      </td>
    </tr>
  );
}

export function Blackboard({ id }: { readonly id: number }): JSX.Element {
  const entries = Object.entries((useQuery(`inspect #${id}`)?.data.blackboard ?? {}) as Fields);
  const completions = useQuery("help why", 10_000)?.data.completions as { KEY: string[] } | undefined;
  async function add(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const given = new FormData(form);
    if (await set(id, String(given.get("key")).trim(), String(given.get("value")))) form.reset();
  }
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
      <form onSubmit={add}>
        <fieldset disabled={!isAdmin.value}>
          <input name="key" aria-label="New key" placeholder="Key" list="blackboard-keys" autocomplete="off" required />
          <input name="value" aria-label="New value" placeholder="3, true, 4,2 or a name" autocomplete="off" required />
          <button type="submit">Set</button>
        </fieldset>
        <datalist id="blackboard-keys">
          {completions?.KEY.map((key) => (
            <option key={key} value={key} />
          ))}
        </datalist>
      </form>
    </>
  );
}
