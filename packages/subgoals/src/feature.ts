import { defineBrain } from "@populace/behavior";
import { type Feature, field, reference } from "@populace/content";
import { coverActions } from "./coverage.js";
import { Experience, experienceCodec } from "./experience.js";
import { showStacks, stacksView } from "./explaining/show-stacks.js";
import { Handler } from "./handler.js";
import { Context, contextMeasures } from "./planning/context.js";
import { Deliberation } from "./planning/deliberation.js";
import { Overlay } from "./planning/overlay.js";
import { SubgoalPlanner } from "./planning/planner.js";
import { Profit } from "./planning/profit.js";
import { RequestQueue } from "./planning/request-queue.js";
import { Search } from "./planning/search.js";
import { ActionTable } from "./prototypes/action-table.js";
import type { GoalFields, RoleFields } from "./prototypes/fields.js";
import { actionKind, goalKind, roleKind } from "./prototypes/kinds.js";
import { goalsOf, tagsBelow } from "./prototypes/mentions.js";
import { reviewSubgoals } from "./review.js";
import { Stacks } from "./stacks.js";
import { SubgoalKind } from "./subgoal-kind.js";

const role = reference<RoleFields>("plannerRole");

export const subgoalsFeature: Feature = defineBrain({
  name: "subgoals",
  kind: SubgoalKind,
  component: {
    name: "Subgoals",
    summary: "A brain that plans the goals of its `role`, a subgoal at a time.",
    implies: ["TeamMember"],
    fields: { role },
    tagsOf: ({ role: { value } }) => tagsBelow(value, goalsOf(value)),
  },
  operator: {
    name: "PursueGoalOperator",
    summary:
      "Hands the body to the subgoal planner, for one goal and whatever the role requires on the way. Done when the goal is achieved; fails if it fails, or cannot be planned.",
    fields: {
      goal: reference<GoalFields>("plannerGoal"),
      role,
      repeat: field.boolean({
        default: false,
        summary: "Pursues it again and again, and is done when it can no longer be planned.",
      }),
    },
    needs: ["TeamMember"],
    tagsOf: (fields) => tagsBelow(fields.role.value, goalsOf(fields.role.value, fields.goal.value)),
  },
  stores: [
    ActionTable,
    Experience,
    RequestQueue,
    Context,
    Overlay,
    Profit,
    Search,
    Deliberation,
    Stacks,
    Handler,
    SubgoalPlanner,
  ],
  kinds: [actionKind, goalKind, roleKind],
  tags: contextMeasures,
  migrationCodecs: [experienceCodec],
  commands: [showStacks],
  views: [stacksView],
  setUp: (world, content) => world.use(ActionTable).load(content),
  review: reviewSubgoals,
  taskNames: (content) => content.all(actionKind).map(({ id }) => id),
  coverage: coverActions,
  stats(world) {
    const { totals, allowance } = world.use(SubgoalPlanner);
    return { queued: world.use(RequestQueue).depth, allowance, ...totals };
  },
});
