import type { DebugView } from "@populace/core";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../shell/controls.js";
import { useContentQuery } from "../shell/polling.js";
import { client, link, mirrorRevision, quoteWord, runCommand, selected } from "../shell/session.js";

/** An entry of `views` in the reply to `npc`. */
type View = Pick<DebugView, "name" | "summary" | "perEntity"> & { readonly group: string | null };

const groupOf = ({ group }: View): string => group ?? "other";

function Toggle({ view: { name, summary, perEntity } }: { readonly view: View }): JSX.Element {
  void mirrorRevision.value;
  const focus = client.value?.toggles[name];
  const toggle = (): unknown => runCommand(`npc ${quoteWord(name)}`);
  const isAway = link.value.state !== "connected";
  return (
    <span class="view-toggle">
      <Button title={summary} label={name} aria-pressed={focus !== undefined} disabled={isAway} onClick={toggle}>
        {name}
      </Button>
      {perEntity && focus !== undefined && (
        <Button
          title={focus ? "Draw it for all" : "Draw it for the selected entity alone"}
          label={`${name} for the selected entity alone`}
          aria-pressed={focus !== 0}
          disabled={isAway || (!focus && selected.value === undefined)}
          onClick={() => runCommand(`focus ${quoteWord(name)} ${focus ? "" : selected.value}`)}
        >
          ◎
        </Button>
      )}
    </span>
  );
}

/** A view that is limited to one entity follows the selection. */
function refocus(id: number | undefined): void {
  for (const [name, focus] of Object.entries(client.peek()?.toggles ?? {}))
    if (focus && id !== undefined && focus !== id) void runCommand(`focus ${quoteWord(name)} ${id}`);
}

export function ViewToggles(): JSX.Element {
  const { views = [] } = useContentQuery<{ views: View[] }>("npc");
  useEffect(() => selected.subscribe(refocus), []);
  return (
    <section aria-label="Overlays">
      <h2>Overlays</h2>
      {[...new Set(views.map(groupOf))].sort().map((group) => (
        <fieldset key={group} class="view-group">
          <legend>{group}</legend>
          {views
            .filter((view) => groupOf(view) === group)
            .map((view) => (
              <Toggle key={view.name} view={view} />
            ))}
        </fieldset>
      ))}
    </section>
  );
}
