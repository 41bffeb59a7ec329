import { defineQuery } from "@populace/behavior";
import { blackboardKey, Diagnostics } from "@populace/content";
import { reviewContent } from "@populace/simulation";
import { compound, entity, schedule, tag, when } from "../authoring.fixture.js";
import { rowsOf, simulate } from "../simulate.fixture.js";

/** A small scene in which N, a Walker of the faction Xeno who faces east, uses one definition. */
export interface Trial {
  /** Capital letters mark places, as for `simulate`. `FIELD` unless given. */
  readonly map?: string;
  /** By letter: a prototype, or the fields of a spawn. */
  readonly cast?: Record<string, string | object>;
  readonly portal?: string;
  /** Components that give N an ability. The trial is also run without each, and must then pass or be refused by `check`. */
  readonly abilities?: readonly string[];
  /** Components that are part of what is being asked about. */
  readonly state?: readonly string[];
  /** N's blackboard. `$B` is the entity at B, and `@B` is the place. */
  readonly values?: Record<string, unknown>;
  /** Commands, run shortly before N starts. They name things in the same way. */
  readonly setUp?: readonly string[];
  /** Seconds, if it needs more than the usual time before it starts. */
  readonly startsAfter?: number;
  /** Commands, run a second after it has started. */
  readonly meanwhile?: readonly string[];
  /** With a precondition N says "yes" or "no". With a finder, its target is under `Goal` for the tasks. */
  readonly condition?: string;
  readonly finder?: string;
  /** Operators. They are one plan, one schedule or one action. */
  readonly tasks?: readonly string[];
  /** In place of those under `Subgoals`: the children of a subgoal. */
  readonly children?: string;
  /** The one brain that the definition has a meaning in. Under the others, `check` must refuse it. */
  readonly only?: Brain;
  /** True if the tasks are not meant to come to their end. */
  readonly isCutShort?: boolean;
  check(outcome: Outcome): void;
}

export const BRAINS = ["HTN", "Schedules", "Subgoals"] as const;
export type Brain = (typeof BRAINS)[number];

/** From N: A is 1 m ahead, B 4 m and C 7 m; D is 3 m behind, and E 2 m to its left. */
export const FIELD = "....E......./............/.D..NA..B..C/............/............";

/** A squad whose enemy comes back into view after more than 5 s. */
export const ELUDED: Partial<Trial> = {
  map: "ANDB",
  abilities: ["SquadMember"],
  cast: { A: "SquadMate", B: "Dummy", D: "Door" },
  values: { Enemy: "$B" },
  setUp: ["door @D open"],
  startsAfter: 6.5,
};

/** Further than anything in a trial is sensed or searched for. */
const SPACING_METRES = 60;
const ACROSS = 24;
const SET_UP_SECONDS = 0.7;
const USUAL_START_SECONDS = 1.2;
const TRIAL_SECONDS = 6;

export const op = (name, fields = "") => tag(`${name}Operator`, fields);
export const primitive = (operator) => tag("HTNPrimitiveTask", `operator: ${operator}`);
export const say = (key) => op("SayKey", `key: ${key}`);

const GO = when("KeyExists", "key: Go");
const ending = (word) => [op("Speak", `speech: "${word}"`), op("Pause")];

/** The prototypes by which each brain runs a trial, and its component. */
function behaviourOf(brain: Brain, id: string, trial: Trial): [yaml: string, component: string] {
  const { condition, finder, tasks = [], children } = trial;
  const finding = finder && brain !== "Subgoals" ? [op("FindTarget", `finder: ${finder}`)] : [];
  const steps = [...finding, ...tasks, ...ending(condition ? "yes" : "done")];
  const tests = condition ? [condition] : [];
  if (brain === "HTN") {
    const branches = [
      { when: [GO, ...tests], tasks: steps.map(primitive) },
      ...tests.map(() => ({ when: [GO], tasks: ending("no").map(primitive) })),
      [primitive(op("Pause", "untilKey: Go"))],
    ];
    return [compound(id, ...branches), `HTN, rootTask: ${id}`];
  }
  if (brain === "Schedules") {
    const rules = `{ when: [${[GO, ...tests]}], type: ${id} }, { when: [${GO}], type: Deny }, { type: Await }`;
    const archetype = `- { type: archetype, id: ${id}, parent: Actor, rules: [${rules}] }\n`;
    return [schedule(id, steps, "indefinite: true") + archetype, `Schedules, archetype: ${id}`];
  }
  const target = finder ? `as: Goal, on: ${finder}, remote: true, ` : "";
  const yaml = [
    `- { type: plannerAction, id: ${id}, ${target}conditions: [${tests}], gain: 99, timeout: 99, ${children ? `children: ${children}, done: "false"` : `tasks: [${steps}]`} }`,
    `- { type: plannerGoal, id: ${id}, when: Go, candidates: [${[id, ...tests.map(() => "Deny")]}] }`,
    `- { type: plannerRole, id: ${id}, goals: [${id}] }\n`,
  ];
  return [yaml.join("\n"), `Subgoals, role: ${id}`];
}

const SHARED = `
- type: archetype
  id: Actor
  activities:
    Walk: { speed: 1 }
    Wave: { seconds: 1, events: [{ at: 0.5, do: ${op("Speak", "speech: waved")} }] }
${schedule("Await", [op("Pause", "untilKey: Go")], "indefinite: true")}${schedule("Deny", ending("no"), "indefinite: true")}
- { type: plannerAction, id: Deny, gain: 1, timeout: 99, tasks: [${ending("no")}] }
`;

/** No built-in query offers what someone else carries. */
const storedItemQuery = defineQuery({
  name: "StoredItemQuery",
  summary: "",
  fields: { key: blackboardKey("entity", "Item") },
  apply: ({ key }, { blackboard }, candidates) => void candidates.push(blackboard.entity(key)),
});

/** Where one trial lies in the world that it shares with the others, and what happened there. */
export class Outcome {
  story;
  /** The errors that `check` gives for its N. */
  errors: string[] = [];
  readonly id: string;
  readonly origin: number[];
  readonly rows: string[];
  private readonly places: Record<string, number[]> = {};

  constructor(
    readonly trial: Trial,
    private readonly number: number,
  ) {
    this.id = `Trial${number}`;
    this.origin = [(number % ACROSS) * SPACING_METRES, Math.floor(number / ACROSS) * SPACING_METRES];
    this.rows = rowsOf(trial.map ?? FIELD).map((row, y) =>
      row.replace(/[A-KM-Z]/g, (letter, x) => {
        this.places[letter] = [this.origin[0] + x + 0.5, this.origin[1] + y + 0.5];
        return ".";
      }),
    );
  }

  name(letter: string): string {
    return `${letter}_${this.number}`;
  }

  place(letter: string): number[] {
    return this.places[letter];
  }

  spawns(): object[] {
    const { cast = {}, values } = this.trial;
    const resolve = (value) =>
      /^\$/.test(value) ? this.name(value[1]) : /^@/.test(value) ? this.place(value[1]) : value;
    return Object.entries({ N: { proto: this.id, blackboard: values }, ...cast }).map(([letter, who]) => {
      const { blackboard = {}, ...fields } = typeof who === "string" ? { proto: who } : who;
      const stored = Object.entries(blackboard).map(([key, value]) => [key, resolve(value)]);
      const team = letter === "N" || fields.proto.endsWith("Mate") ? { Team: this.id } : {};
      return {
        name: this.name(letter),
        at: this.place(letter),
        ...fields,
        blackboard: { ...team, ...Object.fromEntries(stored) },
      };
    });
  }

  run(lines: readonly string[] = []): void {
    // N may have been left without what a command needs. The trial then fails by its own check.
    for (const line of lines)
      this.story.simulation.execute(
        line.replace(/([$@])([A-Z])/g, (_, sign, letter) =>
          sign === "$" ? this.name(letter) : this.place(letter).join(" "),
        ),
      );
  }

  events(type: string, letter = "N") {
    return this.story.events(type, this.name(letter));
  }

  /** All that N said, with the letters of entities for their names. */
  said(): string[] {
    return this.events("said").map(({ text }) => text.replace(/^([A-Z])_\d+$/, "$1"));
  }

  /** From N's start until its tasks were done. */
  seconds(): number {
    return this.events("said").at(-1).tick * this.story.world.dt - USUAL_START_SECONDS;
  }

  entity(letter = "N") {
    return this.story.entity(this.name(letter));
  }

  inspect(letter = "N") {
    return this.story.inspect(this.name(letter));
  }

  /** From where N is now to where the letter is on the map. */
  distanceTo(letter: string): number {
    return this.story.distance(this.name("N"), this.place(letter));
  }
}

/** Runs all the trials at once, each on a grid of its own, with every N under one sort of brain. */
export function runTrials(brain: Brain, trials: readonly Trial[], prototypes: string): Outcome[] {
  const outcomes = trials.map((trial, number) => new Outcome(trial, number + 1));
  const yaml = outcomes.map(({ id, trial }) => {
    const [behaviour, component] = behaviourOf(brain, id, trial);
    const { abilities = [], state = [] } = trial;
    return behaviour + entity(id, "Walker", component, "NpcFactionMember, factions: [Xeno]", ...abilities, ...state);
  });
  const story = simulate(".", {
    yaml: SHARED + prototypes + yaml.join(""),
    features: [{ name: "trials", tags: [storedItemQuery] }],
    world: {
      grids: outcomes.map(({ id, origin, rows }) => ({ id, origin, tiles: rows.join("\n") })),
      spawn: outcomes.flatMap((outcome) => outcome.spawns()),
      portals: outcomes.flatMap((outcome) =>
        outcome.trial.portal
          ? { id: outcome.id, from: outcome.place(outcome.trial.portal), world: "other", to: [0, 0] }
          : [],
      ),
    },
  });
  const diagnostics = new Diagnostics();
  reviewContent(story.simulation.content, { concerns: (file) => file.startsWith("npcs/") }, diagnostics);
  const errors = diagnostics.list().filter(({ severity }) => severity === "error");
  for (const outcome of outcomes) {
    outcome.story = story;
    outcome.errors = errors.flatMap(({ at, message }) =>
      at.sourceLine?.includes(`id: ${outcome.id},`) || message.includes(`"${outcome.id}"`) ? message : [],
    );
  }
  const starts = outcomes.map(({ trial }) => trial.startsAfter ?? USUAL_START_SECONDS);
  const isNow = (seconds: number): boolean => story.world.tick === story.world.ticks(seconds);
  story.after(Math.max(USUAL_START_SECONDS + TRIAL_SECONDS, ...starts.map((start) => start + 1)), () => {
    for (const [index, outcome] of outcomes.entries()) {
      if (isNow(starts[index] - SET_UP_SECONDS)) outcome.run(outcome.trial.setUp);
      if (isNow(starts[index])) outcome.run(["set $N Go true"]);
      if (isNow(starts[index] + 1)) outcome.run(outcome.trial.meanwhile);
    }
  });
  return outcomes;
}
