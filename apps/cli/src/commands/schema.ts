import { customTags, type Feature, jsonSchema } from "@populace/toolkit";
import { Exit, printRaw } from "../output.js";

type Subject = "prototypes" | "world" | "tags" | "protocol";

async function schemaOf(subject: Subject, features?: Feature[]): Promise<unknown> {
  if (subject === "protocol") return (await import("@populace/server")).protocolSchema();
  return subject === "tags" ? customTags(features) : jsonSchema(subject, features);
}

export default async function schema(subject: Subject, { features }: { features?: Feature[] }): Promise<Exit> {
  await printRaw(JSON.stringify(await schemaOf(subject, features), undefined, 2));
  return Exit.Done;
}
