import { Blackboards } from "@populace/behavior";
import { blackboardValues, defineComponent, type Feature } from "@populace/content";
import { z } from "zod";
import { coverBranches } from "./coverage.js";
import { type Compound, Domain } from "./domain.js";
import { DEFAULT_MOST_TASKS, DEFAULT_PLAN_COOLDOWN, HTNComponent } from "./htn-component.js";
import { Planner } from "./planner.js";
import { compoundKind, primitiveKind, rootTaskField } from "./prototypes.js";
import { htnReview } from "./review/index.js";
import { htnView, reportOf, runningTask, showHtn } from "./show-htn.js";
import { Thinking } from "./thinking.js";

const htn = defineComponent({
  name: "HTN",
  aliases: ["HTNComponent"],
  summary: "A brain that plans the compound `rootTask`.",
  brain: true,
  implies: ["Body", "Health"],
  fields: {
    rootTask: rootTaskField,
    blackboard: blackboardValues(),
    planCooldown: z.number().min(0).max(86_400).default(DEFAULT_PLAN_COOLDOWN),
    constantlyReplan: z.boolean().default(true),
    enabled: z.boolean().default(true),
    checkServices: z.boolean().optional().describe("Accepted and ignored: services run on their own cooldowns."),
  },
  add(world, entity, { rootTask, blackboard, planCooldown, constantlyReplan, enabled }) {
    const brains = world.use(HTNComponent);
    brains.setRoot(entity, world.use(Domain).get(rootTask.task.id) as Compound);
    brains.planCooldown[entity] = planCooldown;
    brains.constantlyReplan[entity] = +constantlyReplan;
    brains.enabled[entity] = +enabled;
    brains.mostTasks[entity] = rootTask.maximumTasks ?? DEFAULT_MOST_TASKS;
    world.use(Blackboards).fill(entity, blackboard);
  },
});

export const htnFeature: Feature = {
  name: "htn",
  stores: [HTNComponent, Planner, Thinking],
  kinds: [compoundKind, primitiveKind],
  components: [htn],
  systems: [
    { name: "plan", phase: "brains", run: (world) => world.use(Thinking).plan() },
    { name: "act", phase: "brains", run: (world) => world.use(Thinking).act() },
  ],
  commands: [showHtn],
  views: [htnView],
  setUp: (world, content) => world.use(Domain).load(content),
  inspect: (world, entity) => (world.use(HTNComponent).has[entity] ? { htn: reportOf(world, entity) } : undefined),
  task: runningTask,
  cover: coverBranches,
  ...htnReview,
  stats(world) {
    const { totals, depth } = world.use(Planner);
    return { brains: world.use(HTNComponent).count, queued: depth, ...totals };
  },
};
