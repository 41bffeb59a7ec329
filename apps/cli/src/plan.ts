import { type Feature, planOnce } from "@populace/toolkit";
import { printDiagnostics } from "./diagnostics.js";
import { Exit, print, printError, printJson } from "./output.js";
import { table } from "./plain-text.js";

interface PlanOptions {
  readonly set?: readonly (readonly [key: string, value: string])[];
  readonly prototypes?: readonly string[];
  readonly features?: readonly Feature[];
  readonly seed?: number;
  readonly json?: boolean;
  readonly explain?: boolean;
}

export async function planCommand(
  root: string,
  { set, prototypes, features, seed, json, explain }: PlanOptions,
): Promise<Exit> {
  const { plan, traversal, problem, explanation, warnings } = planOnce(root, { set, prototypes, features, seed });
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
