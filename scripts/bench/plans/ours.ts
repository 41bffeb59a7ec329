import { type Task, TaskRunner } from "@populace/behavior";
import type { World } from "@populace/core";
import { Decomposition, HTNComponent, type HtnBrain, Outcome, Planner } from "@populace/htn";
import { Dice } from "../harness/dice.js";
import { FloorPlan } from "../harness/floor-plan.js";
import { openGenerated } from "../harness/generated-world.js";
import { ratePerSecond } from "../harness/rounds.js";
import { demand } from "../harness/wrong-answer.js";
import { type Facts, situations } from "./combat-domain.js";
import { domainYaml, PROTOTYPE, primitiveOf } from "./domain-yaml.js";
import { referencePlan } from "./reference-planner.js";

const WARM_UP_MS = 300;

/** One NPC for each situation, with its facts on its blackboard. */
class Troop {
  private readonly brains: readonly HtnBrain[];
  private readonly runner: TaskRunner;
  private readonly planner: Planner;
  private readonly search = new Decomposition();

  constructor(
    private readonly world: World,
    private readonly facts: readonly Facts[],
  ) {
    this.brains = Array.from(world.entities(), (entity) => world.use(HTNComponent).brainOf(entity) as HtnBrain);
    this.runner = world.use(TaskRunner);
    this.planner = world.use(Planner);
    this.searchesPerSecond(WARM_UP_MS);
    this.adoptionsPerSecond(WARM_UP_MS);
  }

  /** The search alone, from the root, with the calls that the planner makes. */
  searchesPerSecond(leastMs: number): number {
    const { brains } = this;
    return ratePerSecond(leastMs, () => {
      let found = 0;
      for (let at = 0; at < brains.length; at++) if (this.decompose(brains[at]) === Outcome.Found) found++;
      return found;
    });
  }

  /** Through the planner's queue and budget: the old plan is stopped, and a new one found, made and adopted. */
  adoptionsPerSecond(leastMs: number): number {
    const { brains, planner, runner, world } = this;
    return ratePerSecond(leastMs, () => {
      const before = planner.totals.adopted;
      for (let at = 0; at < brains.length; at++) {
        runner.npc.focus(brains[at].entity);
        brains[at].stopPlan(runner, "finished");
        planner.enqueue(brains[at]);
      }
      while (planner.depth > 0) {
        world.tick++;
        planner.run(brains.length);
      }
      return planner.totals.adopted - before;
    });
  }

  /** Compares both ways of planning with the reference planner. */
  check(): void {
    const { search, brains } = this;
    for (const [index, brain] of brains.entries()) {
      const expected = referencePlan(this.facts[index])?.join();
      const found = this.decompose(brain) === Outcome.Found ? search.tasks.slice(0, search.taskCount) : undefined;
      for (const tasks of [found, brain.plan?.outline.tasks]) {
        const plan = tasks?.map((task: Task) => primitiveOf(task)).join();
        demand(plan === expected, `planned ${plan} in place of ${expected} for ${JSON.stringify(this.facts[index])}`);
      }
    }
  }

  private decompose({ entity, root, mostTasks }: HtnBrain): Outcome {
    const { search, runner } = this;
    search.begin(root, mostTasks);
    runner.npc.focus(entity);
    return search.advance(runner, undefined, mostTasks);
  }
}

export async function enter(_setUp: null): Promise<Troop> {
  const facts = situations();
  const plan = FloorPlan.pillared(FloorPlan.sideFor(facts.length));
  const spawn = plan
    .scatter(facts.length, new Dice(6))
    .map((at, index) => ({ proto: PROTOTYPE, at, blackboard: facts[index] }));
  const { world } = await openGenerated({ plan, spawn, prototypes: domainYaml(), workers: 0 });
  return new Troop(world, facts);
}
