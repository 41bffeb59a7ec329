import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { act, ask, isAdmin, selected, word } from "../shell/session.js";
import { reach } from "./clock.js";

/** Ids mean nothing from one world to another. */
async function changeWorld(line: string): Promise<void> {
  if ((await act(line)).ok) selected.value = undefined;
}

export function RecordingPicker(): JSX.Element {
  const [{ names, problem }, setList] = useState({ names: [] as string[], problem: "" });
  async function list(): Promise<void> {
    const { ok, text, data } = await ask("replay");
    const found = ok ? (data.names as string[]) : [];
    setList({ names: found, problem: found.length > 0 ? "" : text });
  }
  useEffect(() => {
    if (isAdmin.value) void list();
  }, [isAdmin.value]);
  function open(event: SubmitEvent): void {
    event.preventDefault();
    void changeWorld(`replay ${word(String(new FormData(event.currentTarget as HTMLFormElement).get("name")))}`);
  }
  return (
    <form class="recordings" onSubmit={open}>
      <fieldset disabled={!isAdmin.value}>
        <select name="name" aria-label="Recording" title={problem || "From the server's save folder"} onFocus={list}>
          {names.length === 0 && <option value="">No recordings</option>}
          {problem && <option disabled>{problem}</option>}
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <button
          type="submit"
          aria-label="Open recording"
          title="It takes the place of the world, for every client"
          disabled={names.length === 0}
        >
          Open
        </button>
        {reach.value.canEject && (
          <button type="button" title="Back to the server's own world" onClick={() => changeWorld("eject")}>
            Eject
          </button>
        )}
      </fieldset>
    </form>
  );
}
