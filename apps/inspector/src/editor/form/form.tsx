import type { JSX } from "preact";
import { Button } from "../../shell/controls.js";
import type { Draft } from "../files/draft.js";
import { type Box, chosenBox } from "../graph/boxes.js";
import { change, followReference, remove, shift } from "../selection.js";
import { nodeAt } from "../yaml/tree.js";
import { Adder, IconButton, Prose } from "./inputs.js";
import { templatesFor } from "./value-templates.js";
import { prototypeShape } from "./value-types.js";
import { Fields, Value } from "./values.js";

function backToGraph({ key }: KeyboardEvent): void {
  if (key === "Escape") document.querySelector<HTMLElement>('.editor-box[aria-selected="true"]')?.focus();
}

/** The fields of the selected box. */
export function Form({ draft }: { draft: Draft }): JSX.Element {
  const box = chosenBox.value;
  if (!box) return <div class="editor-form" />;
  const { path, node, part, reference } = box;
  const isLocked = !draft.isWritable || !draft.isParsed;
  const shape = prototypeShape(node);
  return (
    <section class="editor-form" aria-label="Fields" onKeyDown={backToGraph}>
      <header class="row">
        <strong>{box.title || box.caption}</strong>
        <span class="dim">{box.title && box.caption}</span>
        {reference && (
          <Button title="O" onClick={() => followReference(reference)}>
            Open {reference.id}
          </Button>
        )}
        <span class="editor-gap" />
        <fieldset class="row" disabled={isLocked}>
          <BoxButtons box={box} draft={draft} />
        </fieldset>
      </header>
      <fieldset class="editor-sheet" key={`${box.file} ${path}`} disabled={isLocked}>
        {part ? (
          <div class="editor-item">
            <Value label={part.noun} path={path} node={node} value={part.of} isBox />
          </div>
        ) : (
          <>
            <Prose text={shape.text} />
            <Fields path={path} node={node} shape={shape} isBox />
          </>
        )}
      </fieldset>
    </section>
  );
}

function BoxButtons({ box: { path, part }, draft }: { box: Box; draft: Draft }): JSX.Element {
  const tree = draft.tree.value;
  const index = Number(path.at(-1));
  const next = path.with(-1, index + 1);
  const isLast = !tree || !nodeAt(tree.root, next);
  return (
    <>
      {part && (
        <>
          <Adder
            label={`Insert ${part.noun} after`}
            templates={templatesFor(part.of)}
            add={(template) => change([{ does: "insert", path: next, value: template.make() }], next)}
          />
          <IconButton icon="↑" title="Alt+↑" label="Move up" disabled={index === 0} onClick={() => shift(path, -1)} />
          <IconButton icon="↓" title="Alt+↓" label="Move down" disabled={isLast} onClick={() => shift(path, 1)} />
        </>
      )}
      <Button title="Delete" onClick={() => remove(path)}>
        Remove
      </Button>
    </>
  );
}
