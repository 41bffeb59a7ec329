import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Options, submitting } from "../shell/controls.js";
import { isAdmin, query, quoteWord, runCommand, selected } from "../shell/session.js";
import { timeline } from "./clock.js";

/** Clears the selection, since ids mean nothing in another world. */
async function changeWorld(line: string): Promise<void> {
  if ((await runCommand(line)).ok) selected.value = undefined;
}

export function RecordingPicker(): JSX.Element {
  const [{ names, problem }, setList] = useState({ names: [] as string[], problem: "" });
  async function list(): Promise<void> {
    const { ok, text, data } = await query("replay");
    const found = ok ? (data.names as string[]) : [];
    setList({ names: found, problem: found.length > 0 ? "" : text });
  }
  useEffect(() => {
    if (isAdmin.value) void list();
  }, [isAdmin.value]);
  const open = submitting(({ name }) => changeWorld(`replay ${quoteWord(name)}`));
  return (
    <form class="recordings" onSubmit={open}>
      <fieldset disabled={!isAdmin.value}>
        <select name="name" aria-label="Recording" title={problem || "From the server's save folder"} onFocus={list}>
          {names.length === 0 && <option value="">No recordings</option>}
          {problem && <option disabled>{problem}</option>}
          <Options of={names} />
        </select>
        <button
          type="submit"
          aria-label="Open recording"
          title="It takes the place of the world, for every client"
          disabled={names.length === 0}
        >
          Open
        </button>
        {timeline.value.canEject && (
          <Button title="Back to the server's own world" onClick={() => changeWorld("eject")}>
            Eject
          </Button>
        )}
      </fieldset>
    </form>
  );
}
