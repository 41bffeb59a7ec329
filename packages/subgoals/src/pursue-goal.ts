import {
  defineGuestOperator,
  type Guest,
  Guests,
  type Npc,
  type Operator,
  type Status,
  type StopReason,
} from "@populace/behavior";
import { type Account, field, reference } from "@populace/content";
import { type Saving, Store, type World } from "@populace/core";
import { TeamMembers } from "@populace/tactics";
import { ActionTable } from "./action-table.js";
import type { GoalFields, RoleFields } from "./fields.js";
import { hasBeatCome } from "./goal-factory.js";
import { Handler, THINK_SECONDS } from "./handler.js";
import { tagsBelow } from "./mentions.js";
import { type Errand, Mind } from "./mind.js";
import { givePersonality } from "./minds.js";
import { rebindMind } from "./rebinding.js";
import { labelOf } from "./stack-report.js";
import { mindCodec, type StoredMind } from "./stored-minds.js";
import { accountOf } from "./why.js";

const BRAIN = "subgoals";

export class GoalGuest implements Guest {
  readonly brain = BRAIN;

  constructor(
    private readonly world: World,
    readonly mind: Mind,
  ) {}

  update(npc: Npc): Status {
    const { world, mind } = this;
    const errand = mind.errand as Errand;
    if (errand.repeats && errand.outcome !== "discarded") errand.outcome = undefined;
    if (mind.thoughtAt === 0 || hasBeatCome(world, mind, world.serial[npc.eid], THINK_SECONDS))
      world.use(Handler).think(mind);
    else if (mind.isWoken) world.use(Handler).wake(mind);
    if (errand.repeats) return errand.outcome === "discarded" ? "done" : "running";
    if (errand.outcome === undefined) return "running";
    return errand.outcome === "achieved" ? "done" : npc.fail(errand.outcome === "failed" ? "failed" : "noPlan");
  }

  stop(_npc: Npc, reason: StopReason): void {
    this.world
      .use(Handler)
      .halt(this.mind, reason === "betterPlan" ? reason : "interrupted", "its host has stopped it");
  }

  label(): string {
    return labelOf(this.mind);
  }

  task(): string | undefined {
    return this.mind.run?.action.id;
  }

  why(): Account {
    return accountOf(this.world, this.mind);
  }

  save(saving: Saving): unknown {
    return mindCodec.save(this.mind, saving, 0);
  }

  rebind(): boolean {
    const { world, mind } = this;
    const errand = mind.errand as Errand;
    const goal = world.use(ActionTable).goals.get(errand.goal.id);
    if (!goal || !world.use(ActionTable).roles.has(mind.role.id)) return false;
    rebindMind(world, mind, this);
    errand.goal = goal;
    return true;
  }
}

export class GoalGuests extends Store {
  constructor(world: World) {
    super(world);
    this.writes(Guests).register<StoredMind>(
      BRAIN,
      (stored, loading, entity) => new GoalGuest(world, mindCodec.load(stored, loading, entity)),
    );
  }
}

export const pursueGoal: Operator = defineGuestOperator({
  name: "PursueGoalOperator",
  summary:
    "Hands the body to the subgoal planner, for one goal and whatever the role requires on the way. Done when the goal is achieved; fails if it fails, or cannot be planned.",
  fields: {
    goal: reference<GoalFields>("plannerGoal"),
    role: reference<RoleFields>("plannerRole"),
    repeat: field.boolean({
      default: false,
      summary: "Pursues it again and again, and is done when it can no longer be planned.",
    }),
  },
  needs: ["TeamMember"],
  tagsOfGuest: ({ goal, role }) =>
    tagsBelow(role.value, [goal, ...role.value.goals.filter(({ value }) => value.priority === "Required")]),
  begin({ goal, role, repeat }, npc) {
    const { world, eid } = npc;
    const actionTable = world.use(ActionTable);
    if (!world.use(TeamMembers).has[eid]) {
      npc.fail("noTeam", "give it a TeamMember component");
      return npc.failure;
    }
    givePersonality(world, eid, actionTable.roles.need(role.id));
    const errand = { goal: actionTable.goals.need(goal.id), repeats: repeat, outcome: undefined };
    return new GoalGuest(world, new Mind(world.handle(eid), actionTable.roles.need(role.id), errand));
  },
});
