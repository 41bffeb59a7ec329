import type { JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { isAdmin, tell } from "../../shell/session.js";
import { blankFields } from "../form/offers.js";
import { chosen, openPrototype, shownPrototype } from "../selection.js";
import { copyOf } from "../yaml/copying.js";
import { asField, type Fragment, mapping, scalar } from "../yaml/fragment.js";
import type { Draft } from "./draft.js";
import { addDraft, files, homes, listing, loadDraft, type Named, vocabulary } from "./project.js";
import { demand, NOTHING, tidyPath } from "./wire.js";

/** At the end of a file of the project, which is made if the server would take it. */
async function addPrototype(file: string, named: Named, make: () => Fragment): Promise<void> {
  const path = tidyPath(file.trim());
  try {
    const isKnown = files.value.some((each) => each.path === path);
    if (!isKnown) await demand("edit", "check", path, NOTHING.version);
    const draft = isKnown ? await loadDraft(path) : addDraft(path, "project", NOTHING);
    const last = draft.tree.value?.root.entries.at(-1);
    draft.edit([{ does: "insert", path: [last?.key ?? 0, last?.node.entries.length ?? 0], value: make() }]);
    await openPrototype(named, path);
  } catch (error) {
    tell((error as Error).message);
  }
}

function submitted(event: SubmitEvent): Record<string, string> {
  event.preventDefault();
  return Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement)) as Record<string, string>;
}

/** Undefined if the world names no file or folder of prototypes. */
function destinations(): string[] | undefined {
  const own = files.value.filter(({ origin }) => origin === "project").map(({ path }) => path);
  const all = new Set([
    ...own.filter((path) => path === chosen.value?.file),
    ...own,
    ...(listing.value?.folders ?? []).map((folder) => tidyPath(`${folder}/custom.yml`)),
  ]);
  return all.size > 0 ? [...all] : undefined;
}

function Destination({ paths, label }: { paths: readonly string[]; label: string }): JSX.Element {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  // The end of a long path is what tells it from the others.
  useEffect(() => field.current?.scrollTo(field.current.scrollWidth, 0), [paths[0]]);
  return (
    <>
      <input ref={field} key={paths[0]} name="file" aria-label={label} required list={id} defaultValue={paths[0]} />
      <datalist id={id}>
        {paths.map((path) => (
          <option key={path} value={path} />
        ))}
      </datalist>
    </>
  );
}

export function NewPrototype(): JSX.Element | null {
  const paths = destinations();
  const { kinds } = vocabulary.value;
  function create(event: SubmitEvent): void {
    const { type, id, file } = submitted(event);
    const fields: [string, Fragment][] = [
      ["type", scalar(type)],
      ["id", scalar(id)],
      ...blankFields(kinds.find(({ name }) => name === type)?.fields ?? []),
    ];
    void addPrototype(file, { type, id }, () => ({
      ...mapping(fields),
      block: fields.map((field) => asField(...field)).join("\n"),
    }));
  }
  if (!paths || !isAdmin.value) return null;
  return (
    <details>
      <summary>New prototype</summary>
      <form onSubmit={create}>
        <select name="type" aria-label="Kind">
          {kinds
            .toSorted((a, b) => a.name.localeCompare(b.name))
            .map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
        </select>
        <input name="id" aria-label="New id" placeholder="Id" required />
        <Destination paths={paths} label="File for the new prototype" />
        <button type="submit">Create</button>
      </form>
    </details>
  );
}

/** For a prototype of a file that cannot be saved. */
export function CopyOffer({ draft }: { draft: Draft }): JSX.Element | null {
  const [named, tree, paths] = [shownPrototype.value, draft.tree.value, destinations()];
  if (!named || !tree) return null;
  if (homes.value.get(named.type)?.get(named.id) !== draft.path)
    return (
      <button type="button" onClick={() => openPrototype(named)}>
        Open the {named.id} that replaces this one
      </button>
    );
  if (!paths) return <span class="dim">To keep a copy, start the server with --prototypes FOLDER.</span>;
  return (
    <form class="row" onSubmit={(event) => addPrototype(submitted(event).file, named, () => copyOf(tree, named.path))}>
      <button type="submit" disabled={!isAdmin.value} title="The copy takes the place of this one">
        Copy {named.id} into
      </button>
      <Destination paths={paths} label="File for the copy" />
    </form>
  );
}
