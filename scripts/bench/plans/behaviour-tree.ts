import { BehaviourTree, State } from "mistreevous";
import { ratePerSecond } from "../harness/rounds.js";
import { demand } from "../harness/wrong-answer.js";
import { apply, compounds, type Facts, holds, primitives, ROOT, situations, type Test } from "./combat-domain.js";
import { referencePlan } from "./reference-planner.js";

const WARM_UP_MS = 300;

/** The domain as a mistreevous tree with no more nodes than it needs. One step runs it from the root to a decision. */
class Decider {
  private readonly situations = situations();
  private readonly agent: Record<string, () => boolean | State> = {};
  private readonly tree: BehaviourTree;
  private facts: Facts = {};
  private chosen: string[] = [];

  constructor() {
    this.tree = new BehaviourTree(`root { ${this.nodesOf(ROOT).join(" ")} }`, this.agent);
    this.decisionsPerSecond(WARM_UP_MS);
  }

  decisionsPerSecond(leastMs: number): number {
    return ratePerSecond(leastMs, () => {
      for (const situation of this.situations) this.decide(situation);
      return this.situations.length;
    });
  }

  /** In how many situations it does what the plan would. A tree cannot take back the actions of a failed branch. */
  agreement(): number {
    return this.situations.filter((situation) => {
      this.decide(situation);
      demand(this.tree.getState() === State.SUCCEEDED, `the tree came to no decision for ${JSON.stringify(situation)}`);
      return this.chosen.join() === referencePlan(situation)?.join();
    }).length;
  }

  private decide(situation: Facts): void {
    this.facts = { ...situation };
    this.chosen = [];
    this.tree.step();
  }

  private nodesOf(name: string): string[] {
    if (name in compounds) {
      const branches = compounds[name].map(({ when, tasks }) => {
        const nodes = [...when.map((test) => this.condition(test)), ...tasks.flatMap((task) => this.nodesOf(task))];
        return nodes.length === 1 ? nodes[0] : `sequence { ${nodes.join(" ")} }`;
      });
      return [`selector { ${branches.join(" ")} }`];
    }
    const { when, effect } = primitives[name];
    this.agent[name] = () => {
      apply(this.facts, effect);
      this.chosen.push(name);
      return State.SUCCEEDED;
    };
    return [...when.map((test) => this.condition(test)), `action [${name}]`];
  }

  private condition(test: Test): string {
    const name = `Test${Object.keys(this.agent).length}`;
    this.agent[name] = () => holds(this.facts, test);
    return `condition [${name}]`;
  }
}

export function enter(_setUp: null): Decider {
  return new Decider();
}
