import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../shell/controls.js";
import { chosen, openFile, openPrototype, shownPrototype } from "../selection.js";
import { NewPrototype } from "./new-prototype.js";
import { drafts, fileOf, files, type Named, nameOf, type ProjectFile } from "./project.js";
import { problems } from "./sync.js";

const ORIGINS = { project: "Project", save: "From the save", builtIn: "Built in" } as const;
const MAX_FOUND = 200;

export function FileList(): JSX.Element {
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (text: string): boolean => words.every((each) => text.toLowerCase().includes(each));
  const found = files.value.flatMap((file) => {
    if (words.length === 0) return { file, shown: file.path === chosen.value?.file ? file.prototypes : [] };
    const shown = file.prototypes.filter(({ type, id }) => matches(`${nameOf(file)} ${type} ${id}`));
    return shown.length > 0 || matches(nameOf(file)) ? { file, shown } : [];
  });
  function openBest({ key }: KeyboardEvent): void {
    const all = found.flatMap(({ file, shown }) => shown.map((named) => ({ file, named })));
    const best = all.find(({ named }) => named.id.toLowerCase() === words.at(-1)) ?? all[0];
    if (key === "Enter" && best) void openPrototype(best.named, best.file.path);
  }
  return (
    <nav class="editor-files" aria-label="Prototype files">
      <input
        type="search"
        aria-label="Search prototypes"
        placeholder="Search prototypes"
        onInput={(event) => setSearch(event.currentTarget.value)}
        onKeyDown={openBest}
      />
      <NewPrototype />
      {Object.entries(ORIGINS).map(([origin, title]) => {
        const own = found
          .filter(({ file }) => file.origin === origin)
          .slice(0, words.length > 0 ? MAX_FOUND : undefined);
        return (
          own.length > 0 && (
            <section key={origin}>
              <h2>{title}</h2>
              <ul>
                {own.map(({ file, shown }) => (
                  <FileItem key={file.path} file={file} shown={shown} />
                ))}
              </ul>
            </section>
          )
        );
      })}
      {found.length === 0 && search && <p class="dim">Nothing has that name.</p>}
    </nav>
  );
}

function FileItem({ file, shown }: { file: ProjectFile; shown: readonly Named[] }): JSX.Element {
  const { path } = file;
  const isOpen = chosen.value?.file === path;
  const current = isOpen ? shownPrototype.value : undefined;
  const errors = problems.value?.filter((problem) => problem.file === path && problem.severity === "error").length;
  return (
    <li>
      <Button class="file" title={path} aria-current={isOpen} onClick={() => openFile(path)}>
        <span>{nameOf(file)}</span>
        {drafts.value.get(path)?.isUnsaved && (
          <small class="is-unsaved">
            ●<span class="unseen"> unsaved</span>
          </small>
        )}
        {!!errors && <small class="is-error">✕ {errors}</small>}
      </Button>
      <ul>
        {shown.map(({ type, id }, index) => (
          <li key={index}>
            <Button
              aria-current={current?.id === id && current.type === type}
              onClick={() => openPrototype({ type, id }, path)}
            >
              <span>{id}</span>
              <small>
                {fileOf({ type, id }) === path ? type.replace(/^(htn|planner)/, "").toLowerCase() : "replaced"}
              </small>
            </Button>
          </li>
        ))}
      </ul>
    </li>
  );
}
