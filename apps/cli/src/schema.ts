import { customTags, type Feature, jsonSchema } from "@populace/toolkit";
import { Argument, type Command } from "commander";
import { Exit, printRaw } from "./output.js";
import { plugin } from "./shared-options.js";

const SUBJECTS = ["prototypes", "world", "tags", "protocol"] as const;

async function schemaOf(subject: (typeof SUBJECTS)[number], features?: Feature[]): Promise<unknown> {
  if (subject === "protocol") return (await import("@populace/server")).protocolSchema();
  return subject === "tags" ? customTags(features) : jsonSchema(subject, features);
}

export function defineSchema(program: Command, finish: (status: Exit) => void): void {
  const what = new Argument("[WHAT]", "the kind of file; tags, for the editor's yaml.customTags setting; or protocol");
  program
    .command("schema")
    .description("print a JSON Schema for editors, or that of the wire")
    .addArgument(what.choices(SUBJECTS).default("prototypes"))
    .addOption(plugin())
    .action(async (subject: (typeof SUBJECTS)[number], { features }: { features?: Feature[] }) => {
      await printRaw(JSON.stringify(await schemaOf(subject, features), undefined, 2));
      finish(Exit.Done);
    });
}
