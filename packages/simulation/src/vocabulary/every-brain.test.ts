import { builtInFeatures } from "@populace/simulation";
import { beforeAll, describe, expect, test } from "vitest";
import { CONDITION_TRIALS } from "./condition-trials.fixture.js";
import { MEASURE_TRIALS } from "./measure-trials.fixture.js";
import { OPERATOR_TRIALS } from "./operator-trials.fixture.js";
import { PROPS } from "./props.fixture.js";
import { QUERIES, QUERY_TRIALS } from "./query-trials.fixture.js";
import { BRAINS, type Outcome, runTrials, type Trial } from "./trials.fixture.js";

const TRIALS = { ...OPERATOR_TRIALS, ...CONDITION_TRIALS, ...QUERY_TRIALS, ...MEASURE_TRIALS };
const NAMES = builtInFeatures.flatMap(({ tags = [] }) => tags.map(({ name }) => name));

/** A trial as written, or without one of N's abilities. */
interface Variant {
  readonly name: string;
  readonly trial: Trial;
  readonly lacking?: string;
}

const VARIANTS = Object.entries(TRIALS).flatMap(([name, trials]) =>
  [trials].flat().flatMap((trial): Variant[] => [
    { name, trial },
    ...(trial.abilities ?? []).map((ability) => ({
      name,
      trial: { ...trial, abilities: trial.abilities?.filter((other) => other !== ability) },
      lacking: ability.split(",")[0],
    })),
  ]),
);

function expectEffect(outcome: Outcome): void {
  const { trial } = outcome;
  if (!trial.condition && !trial.isCutShort) expect(outcome.said().at(-1)).toBe("done");
  trial.check(outcome);
}

test("every built-in definition has a trial, and every trial a definition", () => {
  expect(Object.keys(TRIALS).sort()).toEqual(NAMES.toSorted());
});

describe.each(BRAINS)("under %s", (brain) => {
  let outcomes: Outcome[];
  beforeAll(() => {
    outcomes = runTrials(
      brain,
      VARIANTS.map(({ trial }) => trial),
      PROPS + QUERIES,
    );
  });

  test.each(NAMES)("%s works, or check says what the entity lacks", (name) => {
    for (const [index, { name: tried, trial, lacking }] of VARIANTS.entries()) {
      if (tried !== name) continue;
      const { errors } = outcomes[index];
      const refusal = errors.find((message) => message.startsWith(`${name} `));
      if (trial.only && trial.only !== brain) {
        expect(refusal).toMatch(trial.only === "Schedules" ? "no Schedules component" : "subgoal planner");
      } else if (lacking && refusal) {
        expect(errors.join()).toMatch(new RegExp(`which has no [\\w ]*${lacking}`));
      } else if (!lacking || !errors.join().includes(lacking)) {
        expect(errors).toEqual([]);
        expectEffect(outcomes[index]);
      }
    }
  });
});
