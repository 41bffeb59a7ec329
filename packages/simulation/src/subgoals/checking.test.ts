import { expect, test } from "vitest";
import { reviewed } from "../review.fixture.js";
import { action, goal, withRole } from "./action-table.fixture.js";

const NOTHING = "tasks: [!type:NoOperator {}]";
const wanted = goal("Main", "candidates: [Act]");

test.each([
  ["gain: 1", "has neither tasks nor children"],
  ["children: [Nowhere]", '"Nowhere"'],
  [`children: [Act], ${NOTHING}`, "has both tasks and children"],
  [`repeat: true, ${NOTHING}`, 'has no "done"'],
  [`conditions: [{ if: 1, coarse: lineTo(Threat) }], ${NOTHING}`, "only an exact form may"],
  [`on: !type:Treasures {}, ${NOTHING}`, 'no finder is called "Treasures"'],
  [`effects: [2 = 3], ${NOTHING}`, "must be a key or a measure"],
])("%s is an error, with its line", (fields, message) => {
  expect(() => reviewed(`\n${action("Act", fields)}`)).toThrow(new RegExp(`npcs/test.yml:2:\\d+ error[^]*${message}`));
});

test("the review finds what can never work, and nothing in what can", () => {
  const found = (yaml) => reviewed(withRole(yaml + wanted)).found.map(({ message }) => message);
  expect(found(action("Act", `gain: Greed * Size, with: { Size: 2 }, ${NOTHING}`))).toEqual([]);
  expect(found(action("Act", `gain: Gred, ${NOTHING}`))).toEqual([expect.stringContaining("Gred")]);
  expect(found(action("Act", "children: [TravelTo]") + action("Spare", NOTHING))).toEqual([
    'the subgoal "Act" can never succeed',
    'nothing plans "Spare"',
  ]);
});
