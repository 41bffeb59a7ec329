import type { Diagnostic } from "@populace/content";
import { CommandError } from "@populace/core";
import { Dice } from "./dice.js";
import type { Actor, Level } from "./level.js";
import { type Controls, type Outcome, play } from "./play.js";
import type { Reproduction } from "./shrink.js";
import { NPC, PLAYER, SECOND_PLAYER, Stage } from "./stage.js";
import type { Trick } from "./trick.js";
import { TRICKS } from "./tricks/all.js";

export interface TrialOptions {
  readonly seeds: readonly number[];
  /** The longest that a trial lasts. */
  readonly seconds: number;
  /** By name. Without this, all are played. */
  readonly tricks?: readonly string[];
  /** Plays only this many tricks, picked at random, against each NPC on each seed. */
  readonly sample?: number;
  /** Called before each trial, with the share of the work that is done. */
  readonly onTrial?: (share: number, npc: string, trick: string, found: number) => void;
}

/** The faults of one kind that one trick drew from one prototype. It holds the first. */
export interface FaultGroup extends Reproduction {
  readonly trick: Trick;
  /** In how many trials it was seen. */
  count: number;
}

export interface TrialResults {
  readonly groups: readonly FaultGroup[];
  /** By trick: how many trials were played. A trick has none if it suits no NPC, or the map has no place for it. */
  readonly trials: Readonly<Record<string, number>>;
  readonly errors: readonly Diagnostic[];
}

/** Plays each trick against each of the level's NPCs, on each seed. */
export function playTrials(
  level: Level,
  { seeds, seconds, tricks: names, sample, onTrial }: TrialOptions,
): TrialResults {
  const tricks = names ? [...new Set(names)].map((name) => CommandError.need("trick", name, TRICKS)) : TRICKS;
  const rounds = seeds.flatMap((seed) => [...level.npcs, level.player].map((actor) => ({ seed, actor })));
  const groups = new Map<string, FaultGroup>();
  const trials = Object.fromEntries(tricks.map(({ name }) => [name, 0]));
  const errors = new Map<string, Diagnostic>();
  for (const [round, { seed, actor }] of rounds.entries()) {
    const suited = tricks.filter(
      (trick) => (trick.needsNoNpc ?? false) === (actor === level.player) && trick.suits(actor, level.player),
    );
    let left = sample ?? Infinity;
    for (const [index, trick] of (sample ? new Dice(seed, actor.proto).shuffled(suited) : suited).entries()) {
      onTrial?.((round + index / suited.length) / rounds.length, actor.proto, trick.name, groups.size);
      const outcome = playTrick(level, trick, actor, seed, seconds);
      if (!outcome) continue;
      trials[trick.name]++;
      for (const error of outcome.errors) errors.set(JSON.stringify(error.at), error);
      for (const fault of outcome.faults.filter(({ kind }) => trick.finds?.includes(kind) ?? true)) {
        const key = `${fault.proto} ${fault.kind} ${trick.name}`;
        const group = groups.get(key) ?? { trial: outcome.trial, fault, trick, count: 0 };
        group.count++;
        groups.set(key, group);
      }
      if (--left === 0) break;
    }
  }
  return { groups: [...groups.values()], trials, errors: [...errors.values()] };
}

function playTrick(level: Level, trick: Trick, actor: Actor, seed: number, longest: number): Outcome | undefined {
  const stage = new Stage(level, actor, seed, longest, new Dice(seed, actor.proto, trick.name));
  const staged = trick.stage(stage);
  if (!staged) return undefined;
  const { grids, meshes, portals } = level.definition;
  const reserved: readonly (string | undefined)[] = [NPC, PLAYER, SECOND_PLAYER];
  const props = level.props.map((prop) => (reserved.includes(prop.name) ? { ...prop, name: undefined } : prop));
  const spawn = trick.keepsWorld ? stage.spawn : [...stage.spawn, ...props];
  const script = stage.script.toSorted((a, b) => a.time - b.time);
  const seconds = Math.min(longest, staged.seconds ?? longest);
  // A trick that watches the NPC has nothing to go by once that, or the player, has left the world.
  const turn = (controls: Controls): void => {
    if (trick.keepsWorld || (controls.find(NPC) && controls.find(PLAYER))) staged.turn?.(controls);
  };
  return play(level, { seed, seconds, grids, meshes, portals, spawn, script }, { turn });
}
