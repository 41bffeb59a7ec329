import type { JSX } from "preact";
import { Button, Input, Select, submitting } from "../../shell/controls.js";
import { isAdmin, notify } from "../../shell/session.js";
import { blankFields } from "../form/value-templates.js";
import { chosen, openPrototype, shownPrototype } from "../selection.js";
import { copyOf } from "../yaml/copying.js";
import { asField, type Fragment, mapping, scalar } from "../yaml/fragment.js";
import type { Draft } from "./draft.js";
import { addDraft, fileOf, files, listing, loadDraft, type Named, vocabulary } from "./project.js";
import { EMPTY_FILE, normalisePath, request } from "./transfer.js";

/** Appends a prototype to a file of the project. A new file is created only if the server accepts its path. */
async function addPrototype(file: string, named: Named, make: () => Fragment): Promise<void> {
  const path = normalisePath(file.trim());
  try {
    const isKnown = files.value.some((each) => each.path === path);
    if (!isKnown) await request("edit", "check", path, EMPTY_FILE.version);
    const draft = isKnown ? await loadDraft(path) : addDraft(path, "project", EMPTY_FILE);
    const last = draft.tree.value?.root.entries.at(-1);
    draft.edit([{ does: "insert", path: [last?.key ?? 0, last?.node.entries.length ?? 0], value: make() }]);
    await openPrototype(named, path);
  } catch (error) {
    notify((error as Error).message);
  }
}

/** The end of a long path is what tells it from the others. */
const scrollToEnd = (input: HTMLInputElement | null): void =>
  void requestAnimationFrame(() => input?.scrollTo(input.scrollWidth, 0));

/** The files that a prototype can be added to. Undefined if the world names no file or folder of prototypes. */
function destinations(): string[] | undefined {
  const own = files.value.filter(({ origin }) => origin === "project").map(({ path }) => path);
  const all = new Set([
    ...own.filter((path) => path === chosen.value?.file),
    ...own,
    ...(listing.value?.folders ?? []).map((folder) => normalisePath(`${folder}/custom.yml`)),
  ]);
  return all.size > 0 ? [...all] : undefined;
}

function Destination({ paths, label }: { paths: readonly string[]; label: string }): JSX.Element {
  return (
    <Input
      ref={scrollToEnd}
      key={paths[0]}
      name="file"
      label={label}
      required
      suggestions={paths}
      defaultValue={paths[0]}
    />
  );
}

export function NewPrototype(): JSX.Element | null {
  const paths = destinations();
  const { kinds } = vocabulary.value;
  function create({ type, id, file }: Record<string, string>): void {
    const fields: [string, Fragment][] = [
      ["type", scalar(type)],
      ["id", scalar(id)],
      ...blankFields(kinds.find(({ name }) => name === type)?.fields ?? []),
    ];
    const block = fields.map((field) => asField(...field)).join("\n");
    void addPrototype(file, { type, id }, () => ({ ...mapping(fields), block }));
  }
  if (!paths || !isAdmin.value) return null;
  return (
    <details>
      <summary>New prototype</summary>
      <form onSubmit={submitting(create)}>
        <Select name="type" label="Kind" options={kinds.map(({ name }) => name).sort((a, b) => a.localeCompare(b))} />
        <input name="id" aria-label="New id" placeholder="Id" required />
        <Destination paths={paths} label="File for the new prototype" />
        <button type="submit">Create</button>
      </form>
    </details>
  );
}

/** Offers to copy a prototype out of a file that cannot be saved. */
export function CopyPrototype({ draft }: { draft: Draft }): JSX.Element | null {
  const [named, tree, paths] = [shownPrototype.value, draft.tree.value, destinations()];
  if (!named || !tree) return null;
  if (fileOf(named) !== draft.path)
    return <Button onClick={() => openPrototype(named)}>Open the {named.id} that replaces this one</Button>;
  if (!paths) return <span class="dim">To keep a copy, start the server with --prototypes FOLDER.</span>;
  return (
    <form class="row" onSubmit={submitting(({ file }) => addPrototype(file, named, () => copyOf(tree, named.path)))}>
      <button type="submit" disabled={!isAdmin.value} title="The copy takes the place of this one">
        Copy {named.id} into
      </button>
      <Destination paths={paths} label="File for the copy" />
    </form>
  );
}
