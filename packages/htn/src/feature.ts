import { defineBrain } from "@populace/behavior";
import { type Feature, field, reference } from "@populace/content";
import { z } from "zod";
import { Domain } from "./domain.js";
import { domainCommands } from "./domain-commands.js";
import { coverBranches } from "./explaining/coverage.js";
import { htnView, showHtn } from "./explaining/show-htn.js";
import { DEFAULT_PLAN_COOLDOWN } from "./htn-brain.js";
import { HTNComponent } from "./htn-component.js";
import { Outlines } from "./outline.js";
import { Planner } from "./planner.js";
import {
  type CompoundFields,
  compoundKind,
  primitiveKind,
  RUN_COMPOUND,
  rootTaskField,
  tagsBelow,
} from "./prototypes.js";
import { reviewHtn } from "./review/index.js";

export const htnFeature: Feature = defineBrain({
  name: "htn",
  kind: HTNComponent,
  component: {
    name: "HTN",
    aliases: ["HTNComponent"],
    summary: "A brain that plans the compound `rootTask`.",
    fields: {
      rootTask: rootTaskField,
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
    tagsOf: ({ rootTask }) => tagsBelow(rootTask.task.value),
  },
  operator: {
    name: RUN_COMPOUND,
    summary:
      "Plans the compound `task` and carries it out, changing to a better plan as a root would. Done when a plan finishes; fails if there is none, or it fails.",
    fields: {
      task: reference<CompoundFields>("htnCompound"),
      repeat: field.boolean({ default: false, summary: "Plans again when a plan finishes, and is not done." }),
    },
    tagsOf: ({ task }) => tagsBelow(task.value),
  },
  stores: [Domain, Outlines, Planner],
  kinds: [compoundKind, primitiveKind],
  commands: [showHtn, ...domainCommands],
  views: [htnView],
  setUp(world, content) {
    world.use(Domain).load(content);
    world.use(Outlines).clear();
  },
  coverage: coverBranches,
  review: reviewHtn,
  stats: (world) => ({ queued: world.use(Planner).depth, ...world.use(Planner).totals }),
});
