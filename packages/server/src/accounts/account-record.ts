import { characterSchema } from "@populace/simulation";
import { z } from "zod";

export const RECORD_VERSION = 1;
/** A guest that crosses a portal is stored under this, and the hash of its key. */
export const GUEST_PREFIX = "guest:";

const point = z.tuple([z.number(), z.number(), z.number().optional()]);
const recordSchema = z.object({
  version: z.literal(RECORD_VERSION),
  account: z.string(),
  revision: z.int().min(1),
  /** Its home: the only world that may let it in, or change this record. */
  world: z.string(),
  /** Null until it has played. */
  character: characterSchema.nullable(),
  /** While it crosses a portal: where it is sent if its new home cannot take it. */
  back: z.object({ world: z.string(), at: point }).optional(),
});

/** An account's lasting data. It is a stored format. */
export type AccountRecord = z.output<typeof recordSchema>;

/** What is stored for an account is damaged, or is of a later version. */
export class UnreadableAccount extends Error {}

/** Checks what a store has given, which may be the record or its JSON. */
export function readRecord(account: string, given: unknown): AccountRecord {
  const refuse = (cause: string): never => {
    throw new UnreadableAccount(`the record of the account ${JSON.stringify(account)} cannot be read: ${cause}`);
  };
  let record = given;
  try {
    if (typeof given === "string") record = JSON.parse(given);
  } catch (error) {
    refuse((error as Error).message);
  }
  const { version } = Object(record);
  if (version > RECORD_VERSION) refuse(`a later version of Populace wrote it, in format ${version}`);
  const { data, error } = recordSchema.safeParse(record);
  if (error) return refuse([error.issues[0].path.join("."), error.issues[0].message].filter(Boolean).join(": "));
  return data.account === account ? data : refuse(`it is that of ${JSON.stringify(data.account)}`);
}
