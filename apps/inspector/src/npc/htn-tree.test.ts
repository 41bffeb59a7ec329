import { expect, test } from "vitest";
import { served } from "../../../../packages/server/src/served.fixture.js";
import { treeOf } from "./htn-tree.js";

const yaml = `
- type: htnCompound
  id: Outer
  branches:
    - preconditions: [!type:KeyExistsPrecondition { key: Never }]
      tasks: [!type:HTNCompoundTask { task: Outer }]
    - tasks:
        - !type:HTNCompoundTask { task: Inner }
        - !type:HTNPrimitiveTask
          preconditions: [!type:KeyExistsPrecondition { key: Second }]
          operator: !type:WaitOperator { key: Second }
    - tasks: [!type:HTNCompoundTask { task: Inner }]
- type: htnCompound
  id: Inner
  branches:
    - tasks: [!type:HTNPrimitiveTask { operator: !type:SetFloatOperator { targetKey: First, amount: 9 } }]
    - tasks: [!type:HTNPrimitiveTask { operator: !type:SetFloatOperator { targetKey: Second, amount: 9 } }]
`;

test("a search that goes back into a finished compound blames the later task", async () => {
  const client = await (await served(undefined, { yaml })).connect();
  await client.command("addnpc ann Outer");
  await client.command("step 20");
  const [why, domain] = [await client.command("why ann"), await client.command("npcdomain Outer")];
  const { branches } = treeOf(why.data.htn, domain.data.compounds);
  const marks = ({ isRunning, isChosen, rejection }) => [
    isRunning,
    isChosen,
    rejection?.task ?? rejection?.evidence.name,
  ];
  expect(branches.map(marks)).toEqual([
    [false, false, "KeyExistsPrecondition"],
    [true, true, undefined],
    [false, false, undefined],
  ]);
  const [inner, wait] = branches[1].children;
  expect([wait.progress, inner.branches[1].children[0].progress]).toEqual(["running", "done"]);
  expect(inner.branches.map(({ isInPlan }) => isInPlan)).toEqual([false, true]);
});
