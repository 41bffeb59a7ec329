import { Blackboards } from "@populace/behavior";
import { blackboardValues, defineComponent, type Feature } from "@populace/content";
import type { Entity, World } from "@populace/core";
import { defineSystem } from "@populace/core";
import { z } from "zod";
import { coverBranches } from "./coverage.js";
import { Domain } from "./domain.js";
import { domainCommands } from "./domain-commands.js";
import { DEFAULT_MOST_TASKS, DEFAULT_PLAN_COOLDOWN, HTNComponent } from "./htn-component.js";
import { Planner } from "./planner.js";
import { labelOf, reportOf, runningTask } from "./progress.js";
import { compoundKind, primitiveKind, type RootTask, rootTaskField } from "./prototypes.js";
import { rebindBrains } from "./rebinding.js";
import { reviewHtn } from "./review/index.js";
import { runCompound } from "./run-compound.js";
import { htnView, showHtn } from "./show-htn.js";
import { Thinking } from "./thinking.js";
import { whyBrain } from "./why.js";

const htn = defineComponent({
  name: "HTN",
  aliases: ["HTNComponent"],
  summary: "A brain that plans the compound `rootTask`.",
  brain: true,
  implies: ["Body", "Health"],
  fields: {
    rootTask: rootTaskField,
    blackboard: blackboardValues(),
    planCooldown: z
      .number()
      .min(0)
      .max(86_400)
      .default(DEFAULT_PLAN_COOLDOWN)
      .describe("Seconds between searches for a better plan."),
    constantlyReplan: z.boolean().default(true).describe("If false, it plans only when it has no plan."),
    enabled: z.boolean().default(true),
    checkServices: z.boolean().optional().describe("Accepted and ignored: services run on their own cooldowns."),
  },
  add(world, entity, fields) {
    world.use(HTNComponent).setRoot(entity, world.use(Domain).need(fields.rootTask.task.id));
    tune(world, entity, fields);
    world.use(Blackboards).fill(entity, fields.blackboard);
  },
  update(world, entity, fields, before) {
    const brains = world.use(HTNComponent);
    if (!brains.has[entity]) return;
    const { id } = fields.rootTask.task;
    brains.halt(entity, "reloaded");
    if (id !== before.rootTask.task.id) brains.setRoot(entity, world.use(Domain).need(id));
    tune(world, entity, fields);
    world.use(Blackboards).refill(entity, fields.blackboard, before.blackboard);
  },
});

function tune(
  world: World,
  entity: Entity,
  fields: { rootTask: RootTask; planCooldown: number; constantlyReplan: boolean; enabled: boolean },
): void {
  const brains = world.use(HTNComponent);
  brains.planCooldown[entity] = fields.planCooldown;
  brains.constantlyReplan[entity] = +fields.constantlyReplan;
  brains.enabled[entity] = +fields.enabled;
  brains.mostTasks[entity] = fields.rootTask.maximumTasks ?? DEFAULT_MOST_TASKS;
}

export const htnFeature: Feature = {
  name: "htn",
  stores: [HTNComponent, Planner, Thinking],
  kinds: [compoundKind, primitiveKind],
  tags: [runCompound],
  components: [htn],
  systems: [
    defineSystem({
      name: "plan",
      phase: "brains",
      writes: { thinking: Thinking },
      update: ({ thinking }) => thinking.plan(),
    }),
    defineSystem({
      name: "act",
      phase: "brains",
      writes: { thinking: Thinking },
      update: ({ thinking }) => thinking.act(),
    }),
  ],
  commands: [showHtn, ...domainCommands],
  views: [htnView],
  setUp(world, content) {
    world.use(Domain).load(content);
    rebindBrains(world);
  },
  why: whyBrain,
  inspect: (world, entity) => (world.use(HTNComponent).has[entity] ? { htn: reportOf(world, entity) } : undefined),
  task: runningTask,
  label(world, entity) {
    const { root, plan } = world.use(HTNComponent);
    return root[entity] && labelOf(root[entity], plan[entity]?.running?.name);
  },
  coverage: coverBranches,
  review: reviewHtn,
  stats(world) {
    const { totals, depth } = world.use(Planner);
    return { brains: world.use(HTNComponent).count, queued: depth, ...totals };
  },
};
