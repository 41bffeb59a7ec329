import { brainView, Guests } from "@populace/behavior";
import { type Command, CommandError, type DebugView, type Entity, type World } from "@populace/core";
import { CompoundGuest } from "./compound-guest.js";
import { HTNComponent } from "./htn-component.js";
import { type PlanProgress, reportOf } from "./progress.js";
import { Thinking } from "./thinking.js";

/** A reply lists no more NPCs than this; name one to see any other. */
const MOST_LISTED = 200;

function guestsOf(world: World, entity: Entity): CompoundGuest[] {
  return world
    .use(Guests)
    .of(entity)
    .filter((guest) => guest instanceof CompoundGuest);
}

function progressText({ root, traversal, plan, step, planning }: PlanProgress, idle: string): string {
  if (!plan) return `${root ?? "no root"}, ${planning ? "planning" : idle}`;
  const steps = plan.map((name, index) => (index === step ? `[${name}]` : name));
  return `${root}  BTR: ${traversal?.join(", ")}  ${steps.join(" > ")}`;
}

/** Each guest has a line under its host's. */
function describe(world: World, entity: Entity): string {
  const idle = world.use(Thinking).mayThink(entity) ? "no plan" : "not thinking";
  const own = world.use(HTNComponent).has[entity]
    ? progressText(reportOf(world, entity), idle)
    : "another kind of brain";
  const guests = world
    .use(Guests)
    .of(entity)
    .map((guest) => (guest instanceof CompoundGuest ? progressText(guest.report(), "planning") : guest.label()));
  return [`${world.label(entity)}: ${own}`, ...guests.map((line, depth) => `${"  ".repeat(depth + 1)}${line}`)].join(
    "\n",
  );
}

function dataOn(world: World, entity: Entity): unknown {
  const guests = guestsOf(world, entity).map((guest) => guest.report());
  return { ...reportOf(world, entity), ...(guests.length > 0 && { guests }) };
}

function captionOf(world: World, entity: Entity): string | undefined {
  const brains = world.use(HTNComponent);
  const guest = guestsOf(world, entity).at(-1);
  const plan = guest ? guest.plan : brains.plan[entity];
  if (!guest && (!brains.has[entity] || !world.use(Thinking).mayThink(entity))) return undefined;
  return plan ? `[${plan.outline.record.join(",")}] ${plan.running?.name.replace(/Operator$/, "") ?? ""}` : "no plan";
}

export const htnView: DebugView = brainView("showhtn", "Each NPC's traversal record and running task", captionOf);

export const showHtn: Command = {
  name: "showhtn",
  parameters: "[ENTITY]",
  summary: "Shows what NPCs are doing, and toggles the live feed of it",
  changesWorld: false,
  role: "viewer",
  run(args, { world, toggles }) {
    const brains = world.use(HTNComponent);
    const chosen = args.words.length > 0 ? args.entity(0) : undefined;
    if (chosen && !brains.has[chosen] && guestsOf(world, chosen).length === 0)
      throw new CommandError(`${world.label(chosen)} has no HTN brain`);
    const focus = chosen ? world.serial[chosen] : 0;
    // Naming another NPC moves the feed to it; anything else flips it.
    const on = !toggles.has(htnView.name) || (focus !== 0 && toggles.get(htnView.name) !== focus);
    if (on) toggles.set(htnView.name, focus);
    else toggles.delete(htnView.name);

    const listed = chosen ? [chosen] : Array.from(brains.members().subarray(0, MOST_LISTED));
    const more = chosen ? 0 : brains.count - listed.length;
    const lines = listed.map((entity) => describe(world, entity));
    if (more > 0) lines.push(`… and ${more} more; name one to see it`);
    lines.push(`showhtn is ${on ? "on" : "off"}`);
    return { text: lines.join("\n"), data: { on, npcs: listed.map((entity) => dataOn(world, entity)), more } };
  },
};
