import { defineMeasure } from "@populace/behavior";
import { describe, expect, test } from "vitest";
import { compound, probe, schedule, tag } from "../authoring.fixture.js";
import { action, goal, planning, probing, withRole } from "./action-table.fixture.js";

const wants = (...candidates) => goal("Main", `candidates: [${candidates}]`);
const plain = (id, fields = "gain: 10") => action(id, `${fields}, ${probing(id)}`);

describe("choosing", () => {
  test("profit is chance times gain, less time, harm and what is spent; ties go to the first", () => {
    const sums = plain("Sums", "chance: 0.5, gain: 100, bonus: 20, seconds: 10, harm: 4, spent: 3");
    const story = planning(plain("First", "gain: 47") + sums + wants("First", "Sums"), {
      blackboard: { Caution: 2 },
    }).after(0.2);
    const [{ candidates }] = story.run("why N").reply.data.subgoals.weighings;
    expect(candidates.map(({ total }) => total)).toEqual([47, 0.5 * 120 - 2 - 8 - 3]);
    expect(story.reply.text).toContain("chance 0.5 × (gain 100 + bonus 20) − time 2 (10 s) − harm 8 − spent 3 = 47");
    expect(story.calls).toEqual(["+First"]);
  });

  test("a mission must profit, combat need not, and what is required must be short", () => {
    const yaml = plain("Loss", "gain: -5, seconds: 6, timeout: 99");
    const started = (priority) =>
      planning(yaml + goal("Main", `priority: ${priority}, candidates: [Loss]`)).after(1).calls;
    expect(["Mission", "Combat", "Required"].map(started)).toEqual([[], ["+Loss"], []]);
  });

  test("resolvers go on top, the best of each alone, and their effects are only predictions", () => {
    const story = planning(
      plain("Cheap", "seconds: 1, effects: [Ready = 1]") +
        plain("Dear", "seconds: 9, effects: [Ready = 1]") +
        plain("Next", "conditions: [Ready], effects: [Set = 1]") +
        plain(
          "Prize",
          "gain: 10, conditions: [{ if: Ready, resolvers: [Dear, Cheap] }, { if: Set, resolvers: [Next] }]",
        ) +
        wants("Prize"),
    ).after(0.2);
    expect([story.stacks(), story.inspect("N").blackboard.Ready]).toEqual(["[Cheap, Next, Prize]", undefined]);
    story.hooks.Cheap = () => "done";
    expect(story.after(0.2).events("stackEnded")[0]).toMatchObject({ outcome: "failed", reason: "it needs Ready" });
  });

  test("resolvers that need each other end the branch", () => {
    const needs = (id, other) => plain(id, `gain: 9, conditions: [{ if: Never, resolvers: [${other}] }]`);
    const story = planning(needs("Hen", "Egg") + needs("Egg", "Hen") + wants("Hen")).after(0.2);
    expect(story.run("why N").reply.text).toContain("Hen: it would be resolving itself");
  });

  test("the further off an action is, the vaguer its conditions", () => {
    const levelAfter = (seconds) => {
      const conditions = "[{ if: Ready, resolvers: [Trip] }, { if: false, coarse: Coarse, abstract: true }]";
      const yaml =
        plain("Trip", `seconds: ${seconds}`) + plain("Prize", `gain: 50, conditions: ${conditions}`) + wants("Prize");
      const [{ level, objection }] = planning(yaml).after(0.2).run("why N").reply.data.subgoals.weighings[0].candidates;
      return [level, objection];
    };
    expect([1.9, 2, 9.9, 10].map(levelAfter)).toEqual([
      ["exact", "it needs false"],
      ["coarse", "it needs false"],
      ["coarse", "it needs false"],
      ["abstract", null],
    ]);
  });

  test("a rival takes over only when it is better by 5 coins and by 20%", () => {
    const after = (mine, theirs) => {
      const story = planning(
        plain("Mine", `gain: ${mine}, timeout: 99`) + plain("Theirs", "gain: Offer") + wants("Mine", "Theirs"),
      );
      return story.after(1).run(`set N Offer ${theirs}`).after(5).stacks();
    };
    expect([after(10, 14), after(10, 16), after(100, 119), after(100, 121)]).toEqual([
      "[Mine]",
      "[Theirs]",
      "[Mine]",
      "[Theirs]",
    ]);
  });

  test("failure bars an action for 10 s and lowers its chance, down to a floor", () => {
    const story = planning(action("Flop", `gain: 10, ${probing("Flop", "ends: Failed")}`) + wants("Flop")).after(9.5);
    expect([story.calls.length, story.inspect("N").subgoals.experience]).toEqual([2, { Flop: 0.8 }]);
    expect(story.after(120).inspect("N").subgoals.experience).toEqual({ Flop: 0.2 });
  });

  test("a measure that throws costs only its own branch, and is reported once", () => {
    const broken = defineMeasure({
      name: "broken",
      summary: "",
      measure() {
        throw new Error("oops");
      },
    });
    const story = planning(
      plain("Bad", "gain: broken") + plain("Good", "gain: 1, timeout: 99") + wants("Bad", "Good"),
      { features: [{ name: "mine", tags: [broken] }] },
    );
    expect([story.after(12).calls, story.events("error").length]).toEqual([["+Good"], 1]);
  });
});

describe("several stacks", () => {
  const three = (links = "") =>
    plain("Work", `gain: 10, timeout: 99, ${links}`.replace(/, $/, "")) +
    plain("Fight") +
    plain("Errand") +
    wants("Work") +
    goal("Danger", "priority: Combat, when: Attacked, candidates: [Fight]") +
    goal("Chore", "priority: Required, when: Needed, candidates: [Errand]");

  test("required covers combat covers mission, and each resumes in turn", () => {
    const story = planning(three())
      .after(0.3)
      .run("set N Needed true")
      .after(0.3)
      .run("set N Attacked true")
      .after(0.3);
    expect(story.stacks()).toBe("[Errand] [Fight] [Work]");
    story.run("set N Needed false").run("set N Attacked false").hooks.Errand = () => "done";
    story.after(0.3).hooks.Fight = () => "done";
    expect(story.after(0.3).calls).toEqual([
      "+Work",
      "-Work interrupted",
      "+Errand",
      "-Errand finished",
      "+Fight",
      "-Fight finished",
      "+Work",
    ]);
    expect(story.events("stack").filter(({ goal }) => goal === "Main")).toHaveLength(1);
  });

  test.each([
    ["Continue", []],
    ["Complete", ["completed"]],
    ["Fail", ["failed"]],
    ["Replan", ["stale"]],
  ])("a covered link hears an outcome once, and may %s", (reaction, endings) => {
    const story = planning(three(`links: [{ to: Errand, failed: ${reaction} }]`))
      .after(0.3)
      .run("set N Attacked true")
      .after(0.3);
    expect(story.run("set N Needed true").after(0.3).run("showstacks N").reply.text).toContain(
      "[Errand (linked to Work)]",
    );
    story.run("set N Needed false").hooks.Errand = () => "failed";
    expect(story.after(1).events("link")).toMatchObject([{ task: "Work", outcome: "failed", reaction }]);
    expect(story.events("stackEnded").flatMap(({ goal, outcome }) => (goal === "Main" ? outcome : []))).toEqual(
      endings,
    );
  });

  test("an action that outlasts twice its estimate and 5 s fails", () => {
    const story = planning(plain("Slow", "gain: 10, seconds: 1") + wants("Slow")).after(6.9);
    expect([story.events("taskFailed").length, story.after(0.4).events("taskFailed")]).toMatchObject([
      0,
      [{ reason: "timedOut", action: "Slow" }],
    ]);
  });
});

describe("with other brains", () => {
  const inner = (edit = "") =>
    action(
      "Host",
      `gain: 10, timeout: 99, tasks: [${tag("RunScheduleOperator", "archetype: Grunt, schedule: Middle")}]`,
    ) +
    schedule("Middle", [tag("RunCompoundOperator", "task: Lower")], "timeout: 99") +
    compound("Lower", [
      `!type:HTNPrimitiveTask { operator: ${tag("PursueGoalOperator", "goal: Inner, role: Looter")} }`,
      probe("after"),
    ]) +
    action("Leaf", `gain: 10, timeout: 99, ${probing(`leaf${edit}`)}`) +
    "- { id: Inner, type: plannerGoal, candidates: [Leaf] }\n" +
    plain("Fight") +
    wants("Host") +
    goal("Danger", "priority: Combat, when: Attacked, candidates: [Fight]");

  test("an action runs a schedule, which runs a compound, which pursues a goal", () => {
    const story = planning(inner()).after(1);
    expect(story.run("why N").reply.text).toMatch(
      /goal Main > Host > schedule Middle .* > compound Lower > PursueGoalOperator > goal Inner > Leaf/,
    );
    story.hooks.leaf = () => "done";
    expect(story.after(0.5).calls).toEqual(["+leaf", "-leaf finished", "+after"]);
  });

  test.each(["set N Attacked true", "damage N 1000", "goto N 9.5 0.5", "despawn N"])(
    "`%s` unwinds them all, at any tick",
    (line) => {
      for (let ticks = 0; ticks < 14; ticks++) {
        const story = planning(inner())
          .after(ticks / 30)
          .run(line)
          .after(0.5);
        const leaf = story.calls.filter((call) => call.includes("leaf"));
        expect(leaf).toEqual(leaf.length > 0 ? ["+leaf", "-leaf interrupted"] : []);
        expect([
          story.simulation.stats().subgoals.queued,
          story.events("error"),
          story.id("N") ? story.inspect("N").chain : undefined,
        ]).toEqual([0, [], undefined]);
      }
    },
  );

  test("a reload disturbs the chain only if it changes what the chain runs", () => {
    const story = planning(inner()).after(1);
    expect(
      story
        .edit(withRole(inner() + plain("Unused")))
        .run("reload")
        .after(1).calls,
    ).toEqual(["+leaf"]);
    expect(
      story
        .edit(withRole(inner("2")))
        .run("reload")
        .after(1).calls,
    ).toEqual(["+leaf", "-leaf interrupted", "+leaf2"]);
  });

  test("a reload that takes away its role takes its brain, and the world can still be saved", () => {
    const story = planning(inner()).after(1);
    story.edit("- { type: entity, id: Npc, parent: Walker }").run("reload");
    expect(story.savedAndLoaded().hash()).toBe(story.simulation.hash());
    expect(story.after(1).calls).toEqual(["+leaf", "-leaf interrupted"]);
  });

  test("a reload that renames its role leaves it at work", () => {
    const story = planning(inner()).after(1);
    story.edit(withRole(inner()).replaceAll("Test", "Renamed")).run("reload");
    expect(story.after(1).calls).toEqual(["+leaf", "-leaf interrupted", "+leaf"]);
  });

  test("no HTN brain can be added beside it", () => {
    expect(() => planning(inner()).run("addnpc N Roam")).toThrow("already has a brain");
  });
});
