import { Blackboards, Readiness } from "@populace/behavior";
import { blackboardValues, defineComponent, type Feature, reference } from "@populace/content";
import { defineSystem } from "@populace/core";
import { ActionTable } from "./action-table.js";
import { contextMeasures } from "./context.js";
import { coverActions } from "./coverage.js";
import { Experience, experienceCodec } from "./experience.js";
import { givePersonality, Minds } from "./minds.js";
import { SubgoalPlanner } from "./planner.js";
import { actionKind, goalKind, roleKind } from "./prototypes.js";
import { GoalGuests, pursueGoal } from "./pursue-goal.js";
import { rebindMinds } from "./rebinding.js";
import { RequestQueue } from "./request-queue.js";
import { reviewSubgoals } from "./review.js";
import { mindsOf, showStacks, stacksView } from "./show-stacks.js";
import { labelOf, reportOf } from "./stack-report.js";
import { accountOf } from "./why.js";

const subgoals = defineComponent({
  name: "Subgoals",
  summary: "A brain that plans the goals of its `role`, a subgoal at a time.",
  brain: true,
  implies: ["Body", "Health", "TeamMember"],
  fields: { role: reference("plannerRole"), blackboard: blackboardValues() },
  add(world, entity, fields) {
    const role = world.use(ActionTable).roles.need(fields.role.id);
    world.use(Minds).setRole(entity, role);
    world.use(Blackboards).fill(entity, fields.blackboard);
    givePersonality(world, entity, role);
  },
  update(world, entity, fields, before) {
    const minds = world.use(Minds);
    const [role, old] = [world.use(ActionTable).roles.need(fields.role.id), minds.mind[entity]?.role];
    // Its running action's properties may be hiding values that are about to change.
    minds.setRole(entity, role);
    world.use(Blackboards).refill(entity, fields.blackboard, before.blackboard);
    givePersonality(world, entity, role, old);
  },
});

export const subgoalsFeature: Feature = {
  name: "subgoals",
  stores: [ActionTable, Experience, RequestQueue, Minds, SubgoalPlanner, GoalGuests],
  kinds: [actionKind, goalKind, roleKind],
  tags: [pursueGoal, ...contextMeasures],
  components: [subgoals],
  migrationCodecs: [experienceCodec],
  systems: [
    defineSystem({ name: "handle", phase: "brains", writes: { minds: Minds }, update: ({ minds }) => minds.think() }),
    defineSystem({
      name: "deliberate",
      phase: "brains",
      writes: { subgoalPlanner: SubgoalPlanner, minds: Minds },
      update({ subgoalPlanner, minds }) {
        subgoalPlanner.run();
        minds.wake();
      },
    }),
  ],
  commands: [showStacks],
  views: [stacksView],
  setUp(world, content) {
    world.use(ActionTable).load(content);
    rebindMinds(world);
  },
  review: reviewSubgoals,
  why(world, entity) {
    const mind = world.use(Minds).mind[entity];
    return mind && accountOf(world, mind);
  },
  inspect(world, entity) {
    const mind = mindsOf(world, entity).at(-1);
    return mind && { subgoals: reportOf(world, mind) };
  },
  task: (world, entity) =>
    world.use(Minds).has[entity] && world.use(Readiness).mayThink(entity)
      ? world.use(Minds).mind[entity]?.run?.action.id
      : undefined,
  label(world, entity) {
    const mind = world.use(Minds).mind[entity];
    return mind && labelOf(mind);
  },
  taskNames: (content) => content.all(actionKind).map(({ id }) => id),
  coverage: coverActions,
  stats(world) {
    const { totals, allowance } = world.use(SubgoalPlanner);
    return { brains: world.use(Minds).count, queued: world.use(RequestQueue).depth, allowance, ...totals };
  },
};
