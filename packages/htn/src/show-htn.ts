import { type Command, CommandError, type DebugView, type Entity, Transforms, type World } from "@populace/core";
import { HTNComponent } from "./htn-component.js";
import { Thinking } from "./thinking.js";

/** A reply lists no more NPCs than this; name one to see any other. */
const MOST_LISTED = 200;

interface BrainReport {
  readonly id: number;
  readonly name: string | null;
  readonly root: string | null;
  readonly traversal: readonly number[] | null;
  readonly plan: readonly string[] | null;
  /** The running task, and its place in the plan. */
  readonly task: string | null;
  readonly step: number | null;
  readonly background: readonly string[];
  readonly planning: boolean;
}

export function runningTask(world: World, entity: Entity): string | undefined {
  const task = world.use(HTNComponent).plan[entity]?.running;
  return task && world.use(Thinking).mayThink(entity) ? task.name : undefined;
}

export function reportOf(world: World, entity: Entity): BrainReport {
  const brains = world.use(HTNComponent);
  const plan = brains.plan[entity];
  return {
    id: world.serial[entity],
    name: world.names[entity] ?? null,
    root: brains.root[entity]?.id ?? null,
    traversal: plan?.outline.record ?? null,
    plan: plan?.outline.tasks.map(({ name }) => name) ?? null,
    task: runningTask(world, entity) ?? null,
    step: plan?.step ?? null,
    background: plan?.background?.map(({ name }) => name) ?? [],
    planning: brains.search[entity] !== undefined,
  };
}

function describe(world: World, entity: Entity): string {
  const { root, traversal, plan, step, planning } = reportOf(world, entity);
  const head = `${world.label(entity)}: ${root ?? "no root"}`;
  if (!plan)
    return `${head}, ${planning ? "planning" : world.use(Thinking).mayThink(entity) ? "no plan" : "not thinking"}`;
  const steps = plan.map((name, index) => (index === step ? `[${name}]` : name));
  return `${head}  BTR: ${traversal?.join(", ")}  ${steps.join(" > ")}`;
}

export const htnView: DebugView = {
  name: "showhtn",
  summary: "Each NPC's traversal record and running task",
  *draw(world, _area, entities) {
    const { x, y } = world.use(Transforms);
    const brains = world.use(HTNComponent);
    for (const entity of entities) {
      const plan = brains.plan[entity];
      if (!brains.has[entity] || !world.use(Thinking).mayThink(entity)) continue;
      const text = plan
        ? `[${plan.outline.record.join(",")}] ${plan.running?.name.replace(/Operator$/, "") ?? ""}`
        : "no plan";
      yield { kind: "label", tone: "info", points: [x[entity], y[entity]], entity: world.serial[entity], text };
    }
  },
};

export const showHtn: Command = {
  name: "showhtn",
  parameters: "[ENTITY]",
  summary: "Shows what NPCs are doing, and toggles the live feed of it",
  changesWorld: false,
  role: "viewer",
  run(args, { world, toggles }) {
    const brains = world.use(HTNComponent);
    const chosen = args.words.length > 0 ? args.entity(0) : undefined;
    if (chosen && !brains.has[chosen]) throw new CommandError(`${world.label(chosen)} has no HTN brain`);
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
    return { text: lines.join("\n"), data: { on, npcs: listed.map((entity) => reportOf(world, entity)), more } };
  },
};
