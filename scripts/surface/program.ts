import type { Argument, Option } from "commander";
import { Exit } from "../../apps/cli/dist/output.js";
import { defineProgram } from "../../apps/cli/dist/program.js";

/** The commands of the program, with their options and environment variables. */
export function programLines(): string[] {
  const program = defineProgram(() => undefined);
  const commands = program.commands.flatMap((command) => {
    const head = `program ${command.name()}`;
    return [
      [head, ...command.registeredArguments.map(usageOf)].join(" "),
      ...command.registeredArguments.flatMap((argument) => details(`${head} ${usageOf(argument)}`, argument)),
      ...command.options.flatMap((option) => [
        `${head} ${option.flags}${option.mandatory ? " required" : ""}`,
        ...details(`${head} ${option.long}`, option),
        ...(option.envVar ? [`environment ${option.envVar} for ${command.name()} ${option.long}`] : []),
      ]),
    ];
  });
  return [
    ...program.options.map(({ flags }) => `program ${flags}`),
    ...commands,
    ...Object.entries(Exit).map(([name, status]) => `program exits with ${status}: ${name}`),
  ];
}

function usageOf(argument: Argument): string {
  const name = `${argument.name()}${argument.variadic ? "…" : ""}`;
  return argument.required ? name : `[${name}]`;
}

function details(head: string, { argChoices = [], defaultValue }: Argument | Option): string[] {
  const choices = argChoices.map((choice) => `${head}: ${choice}`);
  return defaultValue === undefined ? choices : [...choices, `${head} = ${defaultValue}`];
}
