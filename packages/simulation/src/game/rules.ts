import {
  type Definition,
  define,
  type Entity,
  type EntityId,
  type GameComponentType,
  type GameControls,
  Hosted,
  isDefinition,
  refuseResult,
  SightRules,
  UsageError,
  type World,
} from "@populace/core";
import { DamageRules } from "@populace/gameplay";
import { PendingUpdates } from "../hosting/pending-updates.js";
import { readOnlyControls } from "./controls.js";
import { Game } from "./game.js";

export interface Hit {
  readonly target: EntityId;
  readonly by: EntityId | null;
  /** What the rules before this one have left. */
  readonly amount: number;
  /** "melee", "shot" or "blast"; the id of a kind of ground; what the game gave to `damage`; or "other". */
  readonly kind: string;
}

export interface DamageRuleDefinition {
  readonly name: string;
  readonly summary?: string;
  /** The health that the target is to lose. */
  damage(hit: Hit, simulation: GameControls): number;
}

export interface SightRuleDefinition {
  readonly name: string;
  readonly summary?: string;
  /** The rule is asked only about targets that have this, which saves most of its cost. */
  readonly component?: GameComponentType;
  /** False hides the target, true shows it through walls, and undefined leaves it to the next rule or to the line of sight. */
  sees(viewer: EntityId, target: EntityId, simulation: GameControls): boolean | undefined;
}

/** Declares how much a hit hurts, as armour or a resistance would change it. */
export function defineDamageRule(given: DamageRuleDefinition): Definition {
  return define("damage rule", given, { required: "damage" }, () => ({ ...given, family: "damage rule" }));
}

/** Declares who may see whom, for NPCs and for what players are told. */
export function defineSightRule(given: SightRuleDefinition): Definition {
  return define("sight rule", given, { required: "sees", others: "component" }, () => {
    if (given.component !== undefined && !(isDefinition(given.component) && given.component.family === "component"))
      throw new UsageError(`the component of the sight rule ${given.name} must be what defineComponent has returned`);
    return { ...given, family: "sight rule" };
  });
}

/** A rule that throws leaves the hit as it was. */
export function setUpDamageRules(world: World, rules: readonly DamageRuleDefinition[]): void {
  if (rules.length === 0) return;
  const [hosted, game, pending] = [world.use(Hosted), world.use(Game), world.use(PendingUpdates)];
  world.use(DamageRules).apply = (victim, dealt, source, kind) => {
    const [target, by] = [hosted.idOf(victim), world.serial[source] ? hosted.idOf(source) : null];
    return rules.reduce((amount, rule) => {
      try {
        const left = pending.lend((simulation) => rule.damage({ target, by, amount, kind }, simulation));
        return Number.isFinite(left) ? Math.max(0, left) : refuseResult(left, "damage", "a number");
      } catch (error) {
        game.report(`the damage rule ${rule.name}`, error);
        return amount;
      }
    }, dealt);
  };
}

/** A rule that throws hides the target, so that a fault gives nothing away. */
export function setUpSightRules(world: World, rules: readonly SightRuleDefinition[]): void {
  if (rules.length === 0) return;
  const [hosted, game] = [world.use(Hosted), world.use(Game)];
  const simulation = readOnlyControls(world, "a sight rule is asked whenever anyone looks");
  const subjects = rules.map(({ component }) => component && world.use(component).has);
  let isAsking = false;
  function ask(rule: SightRuleDefinition, viewer: Entity, target: Entity): boolean | undefined {
    isAsking = true;
    try {
      const seen = rule.sees(hosted.idOf(viewer), hosted.idOf(target), simulation);
      return typeof (seen ?? false) === "boolean" ? seen : refuseResult(seen, "sees", "true, false or undefined");
    } catch (error) {
      game.report(`the sight rule ${rule.name}`, error);
      return false;
    } finally {
      isAsking = false;
    }
  }
  world.use(SightRules).verdict = (viewer, target) => {
    // A rule's own `canSee` is the plain line of sight.
    if (isAsking || viewer === target) return undefined;
    for (let i = 0; i < rules.length; i++) {
      const seen = subjects[i]?.[target] === 0 ? undefined : ask(rules[i], viewer, target);
      if (typeof seen === "boolean") return seen;
    }
    return undefined;
  };
}
