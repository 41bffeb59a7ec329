import type { EntityState } from "@populace/client";
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { client, mirrorRevision, selected } from "../shell/session.js";
import { selectAndShow } from "./map-state.js";
import { labelOf } from "./sprites.js";
import "./side.css";
import { search } from "./search.js";

const ROW_PX = 22;
/** With more entities than this, the search is rerun only on every tenth change. */
const MANY = 2000;
const STEPS: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };

function noteOn({ life, task, name, proto }: Readonly<EntityState>): string {
  if (life === "dead" || life === "critical") return life;
  return task?.replace(/Operator$/, "") ?? (name === null ? "" : proto);
}

/** A virtual list: only the visible rows are in the document. */
export function EntityList(): JSX.Element {
  const [query, setQuery] = useState("");
  const [scrolled, setScrolled] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const mirror = client.value?.mirror;
  const count = mirror?.entities.size ?? 0;
  const age = Math.floor(mirrorRevision.value / (count > MANY && !mirror?.paused ? 10 : 1));
  const found = useMemo(() => search(mirror?.entities.values() ?? [], query), [mirror, query, age]);
  const first = Math.min(Math.floor(scrolled / ROW_PX), Math.max(0, found.length - 1));
  const rows = found.slice(first, first + Math.ceil((list.current?.clientHeight || innerHeight) / ROW_PX) + 2);
  const activeRow = rows.some(({ id }) => id === selected.value) ? `entity-${selected.value}` : undefined;

  function move(event: KeyboardEvent): void {
    const at = found.findIndex(({ id }) => id === selected.value);
    const ends: Record<string, number> = event.currentTarget === list.current ? { Home: 0, End: found.length } : {};
    const wanted = event.key === "Enter" ? at : (ends[event.key] ?? at + STEPS[event.key]);
    if (Number.isNaN(wanted) || found.length === 0 || !list.current) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(found.length - 1, wanted));
    selectAndShow(found[next].id);
    const { scrollTop, clientHeight } = list.current;
    list.current.scrollTop = Math.min(next * ROW_PX, Math.max(scrollTop, (next + 1) * ROW_PX - clientHeight));
  }

  return (
    <section class="entities" aria-label="Entities">
      <h2>
        Entities <span>{found.length.toLocaleString("en")}</span>
      </h2>
      <input
        type="search"
        aria-label="Search entities"
        aria-controls="entity-list"
        aria-activedescendant={activeRow}
        placeholder="Name, prototype, task or id"
        spellcheck={false}
        value={query}
        onInput={({ currentTarget }) => {
          setQuery(currentTarget.value);
          list.current?.scrollTo(0, 0);
        }}
        onKeyDown={move}
      />
      {found.length === 0 && query !== "" && <p class="dim">Nothing matches.</p>}
      <div
        ref={list}
        id="entity-list"
        role="listbox"
        aria-label="Entities found"
        aria-activedescendant={activeRow}
        tabIndex={0}
        onKeyDown={move}
        onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
      >
        <div style={{ height: `${found.length * ROW_PX}px`, paddingTop: `${first * ROW_PX}px` }}>
          {rows.map((entity, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list takes the keys
            <div
              key={entity.id}
              id={`entity-${entity.id}`}
              role="option"
              aria-selected={entity.id === selected.value}
              aria-posinset={first + index + 1}
              aria-setsize={found.length}
              style={{ height: `${ROW_PX}px` }}
              title={`${entity.proto} #${entity.id}`}
              onClick={() => selectAndShow(entity.id)}
            >
              <code aria-hidden="true">{entity.glyph}</code>
              <span>{labelOf(entity)}</span> <span class="dim">{noteOn(entity)}</span>
            </div>
          ))}
        </div>
      </div>
    </section>
  );
}
