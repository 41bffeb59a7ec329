import { didYouMean, suggest } from "@populace/core";
import { getOrInsert } from "../collections.js";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { choiceHint, quote, typoHint } from "../diagnostics/wording.js";
import { isRequired } from "../schema/introspection.js";
import { type Field, type MappingNode, textOf, valueAt, type YamlNode } from "../yaml/node.js";
import type { ComponentDefinition } from "./component.js";
import { UnknownNames } from "./unknown-names.js";

/** The components, and the fields of our components, that entities list and no feature defines. */
export class UnknownComponents {
  private readonly names = new UnknownNames();
  private readonly fields = new UnknownNames();
  private readonly askedFor = new Set<string | undefined>();
  /** Behaviour prototypes that have not been searched for `askedFor`, which only a near miss needs. */
  private readonly unsearched: YamlNode[] = [];
  private readonly fieldsBySpelling: ReadonlyMap<string, readonly string[]>;
  /** By unknown name. Hundreds of mobs list the same ones. */
  private readonly hints = new Map<string, string | undefined>();

  constructor(private readonly bySpelling: ReadonlyMap<string, ComponentDefinition>) {
    this.fieldsBySpelling = new Map([...bySpelling].map(([spelling, { fields }]) => [spelling, Object.keys(fields)]));
  }

  get areMany(): boolean {
    return this.names.areMany;
  }

  /** Call this for every entity's components before `meantBy` or `report`. */
  add(spelling: string, entry: MappingNode): void {
    const definition = this.bySpelling.get(spelling);
    const ours = this.fieldsBySpelling.get(spelling) ?? [];
    if (definition === undefined) this.names.addType(spelling, entry, this.fieldsBySpelling);
    else
      for (const field of entry.fields.keys())
        if (field !== "type" && !ours.includes(field)) this.fields.add(field, () => ours, definition.name);
  }

  /** Notes the components that the tags in a behaviour prototype ask for, as `ComponentQuery` does. */
  addAskedFor(node: YamlNode): void {
    this.unsearched.push(node);
  }

  private search(node: YamlNode): void {
    if (node.kind === "list") for (const item of node.items) this.search(item);
    if (node.kind !== "mapping") return;
    for (const { value } of node.fields.values()) this.search(value);
    const list = valueAt(node, "components");
    for (const item of list?.kind === "list" ? list.items : [])
      if (item.kind === "mapping") this.askedFor.add(textOf(valueAt(item, "type")));
  }

  /** The known component that a name is a typo for. A name that a tag asks for is a marker, such as `Hunter`, and no typo. */
  meantBy(name: string): string | undefined {
    const meant = this.names.meantBy(name);
    if (meant === undefined) return undefined;
    for (const node of this.unsearched.splice(0)) this.search(node);
    return this.askedFor.has(name) ? undefined : meant;
  }

  isForeign(name: string): boolean {
    return !this.bySpelling.has(name) && this.meantBy(name) === undefined;
  }

  report(name: string, node: YamlNode, diagnostics: Diagnostics): void {
    const message = `unknown component ${quote(name)}`;
    const meant = this.meantBy(name);
    if (meant !== undefined) diagnostics.typo(name, node, message, typoHint(meant));
    else {
      const hint = getOrInsert(this.hints, name, () => didYouMean(name, this.bySpelling.keys()));
      diagnostics.warn(node, message, hint, { sort: "components", name });
    }
  }

  /** Reports the fields that our component lacks, as another game's of that name may have, and returns the rest. */
  knownFields(
    { name: component, fields: shape, isStrict }: ComponentDefinition,
    written: ReadonlyMap<string, Field>,
    diagnostics: Diagnostics,
  ): ReadonlyMap<string, Field> {
    if ([...written.keys()].every((name) => Object.hasOwn(shape, name))) return written;
    const ours = Object.keys(shape);
    const lacking = ours.filter((name) => !written.has(name) && isRequired(shape[name]));
    const kept = new Map(written);
    for (const [name, { key }] of written) {
      // A typo for a required field is reported later, as that field being missing.
      if (ours.includes(name) || suggest(name, lacking).length > 0) continue;
      const message = `unknown field ${quote(name)} in the ${component} component`;
      const meant = this.fields.meantBy(name, component);
      if (meant !== undefined) diagnostics.typo(name, key, message, `did you mean "${meant}"?`);
      else if (isStrict) diagnostics.error(key, message, choiceHint(name, ours) ?? "it takes no fields");
      else {
        const unknown = { sort: "fields of components", name: `${component}.${name}` };
        diagnostics.warn(key, message, choiceHint(name, ours) ?? "it takes no fields", unknown);
      }
      kept.delete(name);
    }
    return kept;
  }
}
