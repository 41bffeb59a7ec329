import { customTags, jsonSchema } from "@populace/toolkit";
import { Argument, type Command } from "commander";
import { Exit, printRaw } from "./output.js";

const SUBJECTS = ["prototypes", "world", "tags"] as const;

export function defineSchema(program: Command, finish: (status: Exit) => void): void {
  const what = new Argument("[WHAT]", "the kind of file; or tags, for the editor's yaml.customTags setting");
  program
    .command("schema")
    .description("print a JSON Schema for editors")
    .addArgument(what.choices(SUBJECTS).default("prototypes"))
    .action(async (subject: (typeof SUBJECTS)[number]) => {
      await printRaw(JSON.stringify(subject === "tags" ? customTags() : jsonSchema(subject), undefined, 2));
      finish(Exit.Done);
    });
}
