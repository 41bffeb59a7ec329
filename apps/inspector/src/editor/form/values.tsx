import type { FieldDescription, ValueDescription } from "@populace/content";
import type { JSX } from "preact";
import { problems } from "../files/errands.js";
import { change, chosen, goTo, shownDraft } from "../selection.js";
import { ProblemText } from "../text/problems.js";
import { type Fragment, fragmentOf, list, mapping } from "../yaml/fragment.js";
import { child, isEmpty, type Node, type Path, pathAt, startsWith } from "../yaml/tree.js";
import { Adder, IconButton, offerNamed, TextInput } from "./inputs.js";
import { Leaf, type Slot } from "./leaves.js";
import { offersFor } from "./offers.js";
import { Prose } from "./prose.js";
import { retyping } from "./retyping.js";
import { ANY, isComposite, leadOf, optionsOf, partOf, type Shape, shapeOf, tagName } from "./shapes.js";

/** Up to this many fields that are not written are shown with the rest. */
const FEW_FIELDS = 4;

const set = (path: Path, value: Fragment): boolean => change([{ does: "set", path, value }]);

/** The controls for whatever a slot takes. */
export function Value(slot: Slot): JSX.Element {
  const { label, path, node, value: described } = slot;
  if (node?.kind === "alias") return <Alias {...slot} node={node} />;
  if (!node || (isEmpty(node) && !node.tag)) {
    if (described.type === "list") return <Items {...slot} node={undefined} of={described.of} />;
    const plain = optionsOf(described).find(({ value }) => !isComposite(value));
    if (plain) return <Word slot={slot} value={plain.value} />;
    return <Adder label={`Set ${label}`} offers={offersFor(described)} add={(offer) => set(path, offer.make())} />;
  }
  const shape = shapeOf(described, node);
  const { value } = shape;
  if (value.type === "tag" && node.tag)
    return (
      <div class="editor-stack">
        <Kind slot={slot} node={node} value={value} />
        <Prose text={shape.text} />
        <Fields path={path} node={node} shape={shape} />
      </div>
    );
  if (node.kind === "mapping" || (shape.fields && isEmpty(node)))
    return <Fields path={path} node={node} shape={shape} isBox={slot.isBox} />;
  if (node.kind === "list" && value.type !== "flags")
    return <Items {...slot} of={value.type === "list" ? value.of : ANY} />;
  return <Word slot={slot} value={value} />;
}

/** A bare word, with offers to make it a mapping around that word, or a tag, where the slot takes those too. */
function Word({ slot, value }: { slot: Slot; value: ValueDescription }): JSX.Element {
  const { path, label, node } = slot;
  const options = optionsOf(slot.value).map((option) => option.value);
  const lead = options.map((option) => option.type === "mapping" && leadOf(option.fields)).find(Boolean);
  const tag = options.find(({ type }) => type === "tag");
  return (
    <>
      <Leaf {...slot} value={value} />
      {lead && node && (
        <button
          type="button"
          aria-label={`More fields for ${label}`}
          onClick={() => set(path, mapping([[lead.name, fragmentOf(node)]]))}
        >
          More fields
        </button>
      )}
      {tag?.type === "tag" && (
        <Kind slot={{ path, value: tag, label }} node={node} value={tag} placeholder={`or a ${tag.family}…`} />
      )}
    </>
  );
}

function Kind({
  slot,
  node,
  value,
  placeholder,
}: {
  slot: Slot;
  node?: Node;
  value: ValueDescription;
  placeholder?: string;
}): JSX.Element {
  const offers = offersFor(slot.value);
  const name = node && tagName(node);
  function commit(typed: string): boolean {
    const offer = offerNamed(offers, typed);
    return !!offer && offer.label !== name && change(retyping(slot.path, node, value, offer));
  }
  return (
    <TextInput
      label={`Type of ${slot.label}`}
      written={name ?? ""}
      className={placeholder && "editor-other-kind"}
      placeholder={placeholder}
      suggestions={offers}
      commit={commit}
    />
  );
}

function Alias({ node: { text, target }, path }: Slot & { node: Node }): JSX.Element {
  function visit(): void {
    const tree = shownDraft.value?.tree.value;
    if (tree && target) goTo({ file: chosen.value?.file ?? "", path: pathAt(tree.root, target.start) });
  }
  return (
    <div class="row">
      <span>
        The same as <code>&amp;{text}</code>
      </span>
      <button type="button" disabled={!target} onClick={visit}>
        Go there
      </button>
      <button type="button" disabled={!target} onClick={() => target && set(path, fragmentOf(target))}>
        Make a copy here
      </button>
    </div>
  );
}

/** Adds to the end of a list, which need not be written yet. */
function ItemAdder({
  path,
  node,
  of,
  noun,
}: Pick<Slot, "path" | "node"> & { of: ValueDescription; noun: string }): JSX.Element {
  const count = node?.entries.length ?? 0;
  const add = (value: Fragment): boolean =>
    change(
      [node ? { does: "insert", path: [...path, count], value } : { does: "set", path, value: list([value]) }],
      [...path, count],
    );
  return <Adder label={`Add ${noun}`} offers={offersFor(of)} add={(offer) => add(offer.make())} />;
}

function Items({ label, path, node, of }: Slot & { of: ValueDescription }): JSX.Element {
  const items = node?.entries ?? [];
  return (
    <div class="editor-stack">
      {items.map(({ node: item }, index) => {
        const [name, at] = [`${label} ${index + 1}`, [...path, index]];
        return (
          <div key={index} class="editor-item">
            <Value label={name} path={at} node={item} value={of} />
            <IconButton
              icon="↑"
              label={`Move ${name} up`}
              disabled={index === 0}
              onClick={() => change([{ does: "move", path: at, to: index - 1 }])}
            />
            <IconButton
              icon="↓"
              label={`Move ${name} down`}
              disabled={index === items.length - 1}
              onClick={() => change([{ does: "move", path: at, to: index + 1 }])}
            />
            <IconButton icon="✕" label={`Remove ${name}`} onClick={() => change([{ does: "remove", path: at }])} />
          </div>
        );
      })}
      <ItemAdder path={path} node={node} of={of} noun={`to ${label}`} />
    </div>
  );
}

function Field({
  field,
  path,
  node,
  isBox,
}: {
  field: FieldDescription;
  path: Path;
  node?: Node;
  isBox?: boolean;
}): JSX.Element {
  const { name, value, required, text } = field;
  const part = isBox && (!node || node.kind === "list") ? partOf(field) : undefined;
  const choice = chosen.value;
  const own = problems.value?.filter(
    (problem) => problem.file === choice?.file && String(problem.path) === String(path),
  );
  function point(event: FocusEvent): void {
    event.stopPropagation();
    if (choice && !startsWith(choice.path, path)) chosen.value = { ...choice, path, isFromText: false };
  }
  return (
    <div class={`editor-field${choice && String(choice.path) === String(path) ? " is-chosen" : ""}`} onFocusIn={point}>
      <span class={node ? "name" : "name dim"}>
        {name}
        {required && <abbr title="required">*</abbr>}
      </span>
      <div class="editor-item">
        {part ? (
          <ItemAdder path={path} node={node} {...part} />
        ) : (
          <Value label={name} path={path} node={node} value={value} isOptional={!required} fallback={field.default} />
        )}
        {node && !required && !(node.kind === "list" && node.entries.length > 0 && value.type === "list") && (
          <IconButton icon="✕" label={`Remove ${name}`} onClick={() => change([{ does: "remove", path }])} />
        )}
      </div>
      <Prose text={text} />
      {own?.map((problem) => (
        <small key={problem.message}>
          <ProblemText problem={problem} />
        </small>
      ))}
    </div>
  );
}

/** With `isBox`, the lists whose items the graph shows only offer to add one. */
export function Fields({
  path,
  node,
  shape,
  isBox,
}: {
  path: Path;
  node: Node;
  shape: Shape;
  isBox?: boolean;
}): JSX.Element {
  const { value, fields = [] } = shape;
  const loose = value.type === "table" ? value.of : ANY;
  const others = node.entries.flatMap(({ key }) =>
    fields.some(({ name }) => name === key) || (path.length === 2 && key === "type")
      ? []
      : { name: String(key), value: loose, required: false },
  );
  const all = [...fields, ...others];
  const isWanted = (field: FieldDescription): boolean => field.required || child(node, field.name) !== undefined;
  const rest = all.filter((field) => !isWanted(field));
  const row = (field: FieldDescription): JSX.Element => (
    <Field key={field.name} field={field} path={[...path, field.name]} node={child(node, field.name)} isBox={isBox} />
  );
  const addKey = (name: string): false => {
    if (!child(node, name)) set([...path, name], offersFor(loose)[0].make());
    return false;
  };
  return (
    <div class="editor-fields">
      {(rest.length > FEW_FIELDS ? all.filter(isWanted) : all).map(row)}
      {rest.length > FEW_FIELDS && (
        <details>
          <summary>
            {rest.length} more fields <span class="dim">{rest.map(({ name }) => name).join(", ")}</span>
          </summary>
          {rest.map(row)}
        </details>
      )}
      {!shape.fields && <TextInput label="Add a name" placeholder="Add a name…" written="" commit={addKey} />}
    </div>
  );
}
