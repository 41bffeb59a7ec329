import { type Diagnostics, Fault, quote } from "@populace/content";
import { TILED_LIMITS } from "./files/limits.js";
import type { Project } from "./project.js";
import { inheritProperties, NO_PROPERTIES, type Property } from "./properties.js";

/** Replaces each property of a class by its members, named as in `Stats.Range`, with their defaults filled in. */
export function flattenClasses(
  properties: readonly Property[],
  project: Project,
  diagnostics: Diagnostics,
): Property[] {
  const plain: Property[] = [];
  for (const top of properties) {
    const pending = [top];
    // The list grows as it is walked. The limit also stops a class that contains itself.
    for (const given of pending) {
      if (given.type !== "class") {
        plain.push(given);
        continue;
      }
      const defaults = project.defaults(given.customType, "property");
      if (defaults === undefined && given.customType !== "") {
        const message = `no project file has the class ${quote(given.customType)}, so its default values are left unset`;
        diagnostics.warn(given, message, "put the .tiled-project file beside the map, or in a folder above it");
      }
      for (const [name, member] of inheritProperties(defaults ?? NO_PROPERTIES, given.members)) {
        // JSON writes a member as a bare value, so only its class says that it is an object, or of which class.
        const { type, customType } = defaults?.get(name) ?? member;
        pending.push({ ...member, type, customType, name: `${given.name}.${name}` });
      }
      if (pending.length > TILED_LIMITS.classMembers) {
        const hint = `the limit is ${TILED_LIMITS.classMembers}, with those of the classes inside it`;
        throw new Fault(top, `${quote(top.name)} has too many members`, hint);
      }
    }
  }
  return plain;
}
