import type { FieldDescription, ValueDescription } from "@populace/content";
import type { JSX } from "preact";
import { Button } from "../../shell/controls.js";
import { problems } from "../files/sync.js";
import { change, chosen, goTo, shownDraft } from "../selection.js";
import { ProblemText } from "../text/problems.js";
import { type Fragment, fragmentOf, list, mapping } from "../yaml/fragment.js";
import { child, isEmpty, type Node, type Path, pathAt, startsWith } from "../yaml/tree.js";
import { Adder, IconButton, Prose, suggestionsOf, TextInput, templateNamed } from "./inputs.js";
import { ScalarInput, type Slot } from "./scalar-inputs.js";
import { retyping, templatesFor } from "./value-templates.js";
import { ANY, isComposite, leadOf, optionsOf, type Part, partOf, type Shape, shapeOf, tagName } from "./value-types.js";

/** Fields that are not written are folded away, unless there are at most this many. */
const FEW_FIELDS = 4;

const set = (path: Path, value: Fragment): boolean => change([{ does: "set", path, value }]);

/** The controls for whatever a slot takes. */
export function Value(slot: Slot): JSX.Element {
  const { label, path, node, value: described } = slot;
  if (node?.kind === "alias") return <Alias {...slot} node={node} />;
  if (!node || (isEmpty(node) && !node.tag)) {
    if (described.type === "list") return <Items {...slot} node={undefined} of={described.of} />;
    const plain = optionsOf(described).find(({ value }) => !isComposite(value));
    if (plain) return <ScalarValue slot={slot} value={plain.value} />;
    return (
      <Adder
        label={`Set ${label}`}
        templates={templatesFor(described)}
        add={(template) => set(path, template.make())}
      />
    );
  }
  const shape = shapeOf(described, node);
  const { value } = shape;
  if (value.type === "tag" && node.tag)
    return (
      <div class="editor-stack">
        <TagInput {...slot} tag={value} />
        <Prose text={shape.text} />
        <Fields path={path} node={node} shape={shape} />
      </div>
    );
  if (node.kind === "mapping" || (shape.fields && isEmpty(node)))
    return <Fields path={path} node={node} shape={shape} isBox={slot.isBox} />;
  if (node.kind === "list" && value.type !== "flags")
    return <Items {...slot} of={value.type === "list" ? value.of : ANY} />;
  return <ScalarValue slot={slot} value={value} />;
}

/** A scalar, with controls to expand it to a mapping, or replace it with a tag, where the slot allows those. */
function ScalarValue({ slot, value }: { slot: Slot; value: ValueDescription }): JSX.Element {
  const { path, label, node } = slot;
  const options = optionsOf(slot.value).map((option) => option.value);
  const lead = options.map((option) => option.type === "mapping" && leadOf(option.fields)).find(Boolean);
  const tag = options.find(({ type }) => type === "tag");
  return (
    <>
      <ScalarInput {...slot} value={value} />
      {lead && node && (
        <Button label={`More fields for ${label}`} onClick={() => set(path, mapping([[lead.name, fragmentOf(node)]]))}>
          More fields
        </Button>
      )}
      {tag?.type === "tag" && <TagInput {...slot} value={tag} tag={tag} placeholder={`or a ${tag.family}…`} />}
    </>
  );
}

/** Chooses the `!type:` of a value. */
function TagInput({ tag, placeholder, ...slot }: Slot & { tag: ValueDescription; placeholder?: string }): JSX.Element {
  const templates = templatesFor(slot.value);
  const name = slot.node && tagName(slot.node);
  function commit(typed: string): boolean {
    const template = templateNamed(templates, typed);
    return !!template && template.label !== name && change(retyping(slot.path, slot.node, tag, template));
  }
  return (
    <TextInput
      label={`Type of ${slot.label}`}
      written={name ?? ""}
      class={placeholder && "editor-other-kind"}
      placeholder={placeholder}
      suggestions={suggestionsOf(templates)}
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
      {target && <Button onClick={visit}>Go there</Button>}
      {target && <Button onClick={() => set(path, fragmentOf(target))}>Make a copy here</Button>}
    </div>
  );
}

/** Adds to the end of a list, which need not be written yet. */
function ItemAdder({ path, node, of, noun }: Pick<Slot, "path" | "node"> & Part): JSX.Element {
  const end = [...path, node?.entries.length ?? 0];
  const add = (value: Fragment): boolean =>
    change([node ? { does: "insert", path: end, value } : { does: "set", path, value: list([value]) }], end);
  return <Adder label={`Add ${noun}`} templates={templatesFor(of)} add={(template) => add(template.make())} />;
}

function Items({ label, path, node, of }: Slot & { of: ValueDescription }): JSX.Element {
  const items = node?.entries ?? [];
  const last = items.length - 1;
  return (
    <div class="editor-stack">
      {items.map(({ node: item }, index) => {
        const [name, at] = [`${label} ${index + 1}`, [...path, index]];
        const move = (to: number): boolean => change([{ does: "move", path: at, to }]);
        return (
          <div key={index} class="editor-item">
            <Value label={name} path={at} node={item} value={of} />
            <IconButton icon="↑" label={`Move ${name} up`} disabled={index === 0} onClick={() => move(index - 1)} />
            <IconButton
              icon="↓"
              label={`Move ${name} down`}
              disabled={index === last}
              onClick={() => move(index + 1)}
            />
            <IconButton icon="✕" label={`Remove ${name}`} onClick={() => change([{ does: "remove", path: at }])} />
          </div>
        );
      })}
      <ItemAdder path={path} node={node} of={of} noun={`to ${label}`} />
    </div>
  );
}

/** A value's place in the text. */
type Location = Pick<Slot, "path" | "node" | "isBox">;

function Field({ field, path, node, isBox }: Location & { field: FieldDescription }): JSX.Element {
  const { name, value, required, text } = field;
  const part = isBox && (!node || node.kind === "list") ? partOf(field) : undefined;
  const choice = chosen.value;
  const own = problems.value?.filter(
    (problem) => problem.file === choice?.file && String(problem.path) === String(path),
  );
  function select(event: FocusEvent): void {
    event.stopPropagation();
    if (choice && !startsWith(choice.path, path)) chosen.value = { ...choice, path, isFromText: false };
  }
  return (
    <div class={`editor-field${choice && String(choice.path) === String(path) ? " is-chosen" : ""}`} onFocusIn={select}>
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

/** A mapping's fields. With `isBox`, a list whose items are boxes of the graph shows only an Add button. */
export function Fields({ path, node, shape, isBox }: Location & { node: Node; shape: Shape }): JSX.Element {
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
    if (!child(node, name)) set([...path, name], templatesFor(loose)[0].make());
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
