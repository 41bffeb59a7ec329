import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { act, ask, client, epoch, link, pulse, selected, word } from "../shell/session.js";

/** An entry of `views` in the reply to `npc`. */
interface View {
  readonly name: string;
  readonly group: string | null;
  readonly summary: string;
  readonly perEntity: boolean;
}

const groupOf = ({ group }: View): string => group ?? "other";

function Toggle({ view: { name, summary, perEntity } }: { readonly view: View }): JSX.Element {
  void pulse.value;
  const focus = client.value?.toggles[name];
  const isAway = link.value.state !== "connected";
  return (
    <span class="view-toggle">
      <button
        type="button"
        title={summary}
        aria-label={name}
        aria-pressed={focus !== undefined}
        disabled={isAway}
        onClick={() => act(`npc ${word(name)}`)}
      >
        {name}
      </button>
      {perEntity && focus !== undefined && (
        <button
          type="button"
          title={focus ? "Draw it for all" : "Draw it for the selected entity alone"}
          aria-label={`${name} for the selected entity alone`}
          aria-pressed={focus !== 0}
          disabled={isAway || (!focus && selected.value === undefined)}
          onClick={() => act(`focus ${word(name)} ${focus ? "" : selected.value}`)}
        >
          ◎
        </button>
      )}
    </span>
  );
}

/** A view that is limited to one entity goes with the selection. */
function refocus(id: number | undefined): void {
  for (const [name, focus] of Object.entries(client.peek()?.toggles ?? {}))
    if (focus && id !== undefined && focus !== id) void act(`focus ${word(name)} ${id}`);
}

export function ViewToggles(): JSX.Element {
  const [views, setViews] = useState<readonly View[]>([]);
  useEffect(() => {
    void ask("npc").then(({ ok, data }) => ok && setViews(data.views as View[]));
  }, [epoch.value]);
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
