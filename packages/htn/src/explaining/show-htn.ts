import { type Brain, Brains, brainView } from "@populace/behavior";
import { defineCommand, field } from "@populace/content";
import { type Command, CommandError, type DebugView, type Entity } from "@populace/core";
import { HtnBrain } from "../htn-brain.js";
import { HTNComponent } from "../htn-component.js";

/** A reply lists no more NPCs than this; name one to see any other. */
const MAX_LISTED = 200;

function progressText(brain: Brain, mayThink: boolean): string {
  if (!(brain instanceof HtnBrain)) return brain.kind.label(brain);
  const { root, plan, search } = brain;
  if (!plan) return `${root.id}, ${search || brain.parent ? "planning" : mayThink ? "no plan" : "not thinking"}`;
  const steps = plan.outline.tasks.map(({ name }, index) => (index === plan.step ? `[${name}]` : name));
  return `${root.id}  BTR: ${plan.outline.record.join(", ")}  ${steps.join(" > ")}`;
}

export const htnView: DebugView = brainView(
  "showhtn",
  "Each NPC's traversal record and running task",
  HtnBrain,
  ({ plan }) =>
    plan ? `[${plan.outline.record.join(",")}] ${plan.running?.name.replace(/Operator$/, "") ?? ""}` : "no plan",
);

export const showHtn: Command = defineCommand({
  name: "showhtn",
  summary: "Shows what NPCs are doing, and toggles the live feed of it",
  readOnly: true,
  fields: { entity: field.eid({ optional: true }) },
  uses: { htn: HTNComponent, brains: Brains },
  run({ entity: chosen, htn, brains }, { world }, { toggles }) {
    if (chosen && brains.ofClass(chosen, HtnBrain).length === 0)
      throw new CommandError(`${world.label(chosen)} has no HTN brain`);
    const focus = chosen ? world.serial[chosen] : 0;
    // Naming another NPC moves the feed to it; anything else flips it.
    const on = !toggles.has(htnView.name) || (focus !== 0 && toggles.get(htnView.name) !== focus);
    if (on) toggles.set(htnView.name, focus);
    else toggles.delete(htnView.name);

    const listed = chosen ? [chosen] : Array.from(htn.members().subarray(0, MAX_LISTED));
    const more = chosen ? 0 : htn.count - listed.length;
    const lines = listed.flatMap((entity) =>
      brains.stackOf(entity).map((brain) => {
        const margin = brain.parent ? "  ".repeat(brain.depth) : `${world.label(entity)}: `;
        return margin + progressText(brain, brains.mayThink(entity));
      }),
    );
    const dataOn = (entity: Entity): unknown => {
      const [outermost, ...children] = brains.ofClass(entity, HtnBrain).map((brain) => htn.describe(brain));
      return children.length > 0 ? { ...outermost, children } : outermost;
    };
    if (more > 0) lines.push(`… and ${more} more; name one to see it`);
    lines.push(`showhtn is ${on ? "on" : "off"}`);
    return { text: lines.join("\n"), data: { on, npcs: listed.map(dataOn), more } };
  },
});
