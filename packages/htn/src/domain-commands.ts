import { Brains, type Condition, placeText } from "@populace/behavior";
import { defineCommand, field } from "@populace/content";
import { Bodies, type Command, CommandError } from "@populace/core";
import { type Compound, Domain } from "./domain.js";
import { HTNComponent } from "./htn-component.js";

const MAX_LINES = 2000;
const DEEPEST = 64;

function tagText(name: string, written: Readonly<Record<string, unknown>>): string {
  const fields = Object.entries(written).map(
    ([field, value]) => `${field}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  return fields.length > 0 ? `${name} { ${fields.join(", ")} }` : name;
}

function conditionsText(conditions: readonly Condition[]): string {
  return conditions.length > 0
    ? ` if ${conditions.map(({ name, source }) => tagText(name, source.written)).join(" and ")}`
    : "";
}

/** Each compound is written out once, so a domain that recurses or shares parts stays finite and short. */
function treeLines(root: Compound, shown: Set<Compound>): string[] {
  const lines: string[] = [];
  const write = (compound: Compound, depth: number): void => {
    const indent = "    ".repeat(depth);
    const isLeftOut = shown.has(compound) || depth > DEEPEST || lines.length > MAX_LINES;
    lines.push(
      `${indent}${compound.id}  ${isLeftOut ? (shown.has(compound) ? "(see above)" : "…") : placeText(compound.at)}`,
    );
    if (isLeftOut) return;
    shown.add(compound);
    for (const [index, { preconditions, steps }] of compound.branches.entries()) {
      lines.push(`${indent}  branch ${index}${conditionsText(preconditions)}`);
      for (const { compound: inner, task } of steps) {
        if (inner) write(inner, depth + 1);
        else if (task)
          lines.push(`${indent}    ${tagText(task.name, task.written)}${conditionsText(task.preconditions)}`);
      }
    }
  };
  write(root, 0);
  return lines;
}

export type CompoundReport = ReturnType<typeof describeCompound>;

function describeCompound({ id, at, branches }: Compound) {
  const conditions = (list: readonly Condition[]) => list.map(({ name, source }) => ({ name, fields: source.written }));
  return {
    id,
    file: at.file,
    line: at.line,
    branches: branches.map(({ at: { file, line }, preconditions, steps }) => ({
      file,
      line,
      preconditions: conditions(preconditions),
      tasks: steps.map(({ compound, task }) =>
        task
          ? {
              operator: task.name,
              file: task.at.file,
              line: task.at.line,
              fields: task.written,
              preconditions: conditions(task.preconditions),
            }
          : { compound: (compound as Compound).id },
      ),
    })),
  };
}

const npcDomain: Command = defineCommand({
  name: "npcdomain",
  summary: "Prints a compound's tree of branches and tasks; alone, lists the compounds",
  readOnly: true,
  completions: (world) => ({ COMPOUND: world.use(Domain).ids() }),
  fields: { compound: field.text({ optional: true }) },
  uses: { domain: Domain },
  run({ compound, domain }) {
    const ids = domain.ids();
    if (compound === undefined) return { text: ids.join("\n"), data: { ids } };
    const shown = new Set<Compound>();
    const text = treeLines(domain.need(compound), shown).join("\n");
    return { text, data: { root: compound, compounds: [...shown].map(describeCompound) } };
  },
});

const addNpc: Command = defineCommand({
  name: "addnpc",
  summary: "Gives an HTN brain to an entity that has none",
  fields: { entity: field.eid(), compound: field.text() },
  uses: { htn: HTNComponent },
  run({ entity, compound, htn }, { world }) {
    const root = world.use(Domain).need(compound);
    const label = world.label(entity);
    const present = htn.brainOf(entity)?.root;
    if (present)
      throw new CommandError(`${label} already has an HTN brain, rooted at ${present.id}; \`removenpc\` takes it away`);
    if (!world.use(Bodies).has[entity]) throw new CommandError(`${label} has no body, and cannot be an NPC`);
    if (world.use(Brains).has[entity]) throw new CommandError(`${label} already has a brain of another kind`);
    htn.setRoot(entity, root);
    return { text: `${label} now plans ${root.id}`, data: { id: world.serial[entity], root: root.id } };
  },
});

const removeNpc: Command = defineCommand({
  name: "removenpc",
  summary: "Takes an entity's HTN brain away, and stops its tasks",
  fields: { entity: field.eid() },
  uses: { htn: HTNComponent },
  run({ entity, htn }, { world }) {
    if (!htn.has[entity]) throw new CommandError(`${world.label(entity)} has no HTN brain`);
    htn.remove(entity);
    return { text: `${world.label(entity)} no longer has an HTN brain`, data: { id: world.serial[entity] } };
  },
});

export const domainCommands: readonly Command[] = [npcDomain, addNpc, removeNpc];
