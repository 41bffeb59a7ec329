import { type PlanOptions, planOnce, printDiagnostics } from "@populace/toolkit";
import { Exit, print, printError, printJson } from "../output.js";
import { table } from "../plain-text.js";

type Options = PlanOptions & { readonly json?: boolean; readonly explain?: boolean };

export default async function printPlan(root: string, { json, explain, ...options }: Options): Promise<Exit> {
  const { plan, traversal, problem, explanation, warnings } = planOnce(root, options);
  printDiagnostics(warnings);
  if (problem) printError(problem);
  if (explain && !json) await print(`${explanation.text}\n`);
  if (json) await printJson({ plan, traversal, ...(explain && { explanation }) });
  else if (!plan) await print(`${root} has no plan`);
  else {
    const steps = plan.map(({ operator, fields }, index) => {
      const written = Object.entries(fields).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
      return [`${index + 1}.`, operator, written.join(", ")];
    });
    await print(
      `${root}, by branches [${traversal?.join(", ")}]:\n${steps.length > 0 ? table(steps) : "nothing to do"}`,
    );
  }
  return plan ? Exit.Done : Exit.WrongInput;
}
