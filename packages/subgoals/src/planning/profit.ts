import { type Formula, Npc } from "@populace/behavior";
import { clamp, Store } from "@populace/core";
import { Experience } from "../experience.js";
import type { Judgement, Terms } from "../explaining/judgement.js";
import type { Levelled, Role, Use } from "../prototypes/action-table.js";

/** Each term is clamped to this, so that a sum is always finite. */
const LARGEST = 1e9;

/** Works out what an action is worth, for the NPC in focus and on an open overlay. */
export class Profit extends Store {
  private readonly npc = this.writes(Npc);
  private readonly experience = this.reads(Experience);
  private judgement: Judgement | undefined;

  of({ action, gain: extra }: Use, role: Role, level: number, judgement?: Judgement): Terms {
    const { npc } = this;
    this.judgement = judgement;
    for (const { key, formula } of action.lets) npc.blackboard.set(key, this.value(formula));
    const seconds = Math.max(0, this.term(action.seconds, level, 0));
    const chance = clamp(this.term(action.chance, level, 1), 0, 1);
    const experience = this.experience.rate(npc.eid, action.id);
    const gain = this.term(action.gain, level, 0) + (extra ? this.value(extra) : 0);
    const bonus = this.term(action.bonus, level, 0);
    const health = this.term(action.harm, level, 0);
    const harm = health && health * this.value(role.healthCost);
    const time = seconds && seconds * this.value(role.secondCost);
    const spent = this.term(action.spent, level, 0);
    this.judgement = undefined;
    const profit = chance * experience * (gain + bonus) - time - harm - spent;
    return { seconds, chance, experience, gain, bonus, time, harm, spent, profit };
  }

  /** The exact estimate of its duration, if it has one. */
  secondsFor({ action }: Use): number | undefined {
    for (const { key, formula } of action.lets) this.npc.blackboard.set(key, this.value(formula));
    return action.seconds && Math.max(0, this.value(action.seconds[0]));
  }

  private term(forms: Levelled | undefined, level: number, otherwise: number): number {
    return forms ? this.value(forms[level]) : otherwise;
  }

  private value(formula: Formula): number {
    this.judgement?.note(formula, this.npc);
    return clamp(formula.value(this.npc) || 0, -LARGEST, LARGEST);
  }
}
