import type { JSX } from "preact";
import type { Draft } from "../files/draft.js";
import { type Box, chosenBox } from "../graph/boxes.js";
import { change, followReference, remove, shift } from "../selection.js";
import { nodeAt } from "../yaml/tree.js";
import { Adder } from "./inputs.js";
import { offersFor } from "./offers.js";
import { Prose } from "./prose.js";
import { prototypeShape } from "./shapes.js";
import { Fields, Value } from "./values.js";

function backToGraph({ key }: KeyboardEvent): void {
  if (key === "Escape") document.querySelector<HTMLElement>('.editor-box[aria-selected="true"]')?.focus();
}

/** The fields of the selected box. */
export function Form({ draft }: { draft: Draft }): JSX.Element {
  const box = chosenBox.value;
  if (!box) return <div class="editor-form" />;
  const { path, node, part, reference } = box;
  const isLocked = !draft.isWritable || !draft.isSound;
  const shape = prototypeShape(node);
  return (
    <section class="editor-form" aria-label="Fields" onKeyDown={backToGraph}>
      <header class="row">
        <strong>{box.title || box.caption}</strong>
        <span class="dim">{box.title && box.caption}</span>
        {reference && (
          <button type="button" title="O" onClick={() => followReference(reference)}>
            Open {reference.id}
          </button>
        )}
        <span class="editor-gap" />
        <fieldset class="row" disabled={isLocked}>
          <Arranging box={box} draft={draft} />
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

function Arranging({ box: { path, part }, draft }: { box: Box; draft: Draft }): JSX.Element {
  const tree = draft.tree.value;
  const index = Number(path.at(-1));
  const count = (tree && nodeAt(tree.root, path.slice(0, -1))?.entries.length) ?? 0;
  const next = path.with(-1, index + 1);
  return (
    <>
      {part && (
        <>
          <Adder
            label={`Insert ${part.noun} after`}
            offers={offersFor(part.of)}
            add={(offer) => change([{ does: "insert", path: next, value: offer.make() }], next)}
          />
          <button
            type="button"
            title="Alt+↑"
            aria-label="Move up"
            disabled={index === 0}
            onClick={() => shift(path, -1)}
          >
            ↑
          </button>
          <button
            type="button"
            title="Alt+↓"
            aria-label="Move down"
            disabled={index === count - 1}
            onClick={() => shift(path, 1)}
          >
            ↓
          </button>
        </>
      )}
      <button type="button" title="Delete" onClick={() => remove(path)}>
        Remove
      </button>
    </>
  );
}
