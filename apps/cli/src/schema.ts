import { customTags, jsonSchema } from "@populace/toolkit";
import { Argument, type Command } from "commander";
import { Exit, printRaw } from "./output.js";

const SUBJECTS = ["prototypes", "world", "tags", "protocol"] as const;

async function schemaOf(subject: (typeof SUBJECTS)[number]): Promise<unknown> {
  if (subject === "protocol") return (await import("@populace/server")).protocolSchema();
  return subject === "tags" ? customTags() : jsonSchema(subject);
}

export function defineSchema(program: Command, finish: (status: Exit) => void): void {
  const what = new Argument("[WHAT]", "the kind of file; tags, for the editor's yaml.customTags setting; or protocol");
  program
    .command("schema")
    .description("print a JSON Schema for editors, or that of the wire")
    .addArgument(what.choices(SUBJECTS).default("prototypes"))
    .action(async (subject: (typeof SUBJECTS)[number]) => {
      await printRaw(JSON.stringify(await schemaOf(subject), undefined, 2));
      finish(Exit.Done);
    });
}
