// Each message is declared once, as a zod schema. Its type, its validation and its JSON Schema all come from that.
import { z } from "zod";

type DeepReadonly<T> = T extends Uint8Array
  ? T
  : T extends object
    ? { readonly [K in keyof T]: DeepReadonly<T[K]> }
    : T;

/** The type of the values that a schema describes. */
export type TypeOf<Schema extends z.ZodType> = DeepReadonly<z.infer<Schema>>;

export const [number, int, text, flag] = [z.number(), z.int(), z.string(), z.boolean()];
export const bytes: z.ZodType<Uint8Array> = z.instanceof(Uint8Array).describe("A MessagePack bin.");

export function message<Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) {
  return z.object({ type: z.literal(type), ...fields });
}
