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
  const { compounds } = (await client.command("npcdomain Outer")).data;
  const branchesNow = async () => treeOf((await client.command("why ann")).data.htn, compounds).branches;
  const fate = ({ isChosen, rejection }) => (isChosen ? "chosen" : (rejection?.task ?? rejection?.evidence.name));
  const before = await branchesNow();
  expect(before.map(fate)).toEqual(["KeyExistsPrecondition", "chosen", undefined]);
  expect(before[1].children[0].branches.map(fate)).toEqual(["WaitOperator", "chosen"]);

  await client.command("step 60");
  const after = await branchesNow();
  const [inner, wait] = after[1].children;
  expect(after.map(({ isRunning }) => isRunning)).toEqual([false, true, false]);
  expect([inner.branches.find(({ isInPlan }) => isInPlan).children[0].progress, wait.progress]).toEqual([
    "done",
    "running",
  ]);
});
