import type { Definition } from "@populace/core";
import type { z } from "zod";

export interface TagDefinition extends Definition {
  /** Such as "operator" or "precondition". Also the noun in messages. */
  readonly family: string;
  readonly summary: string;
  readonly fields: z.ZodRawShape;
  /** These override `fields` where the tag is read with `{ legacy: true }`. */
  readonly legacyFields?: z.ZodRawShape;
  /** True for a definition that YAML gave in place of a tag that no feature defines. */
  readonly standIn?: boolean;
}
