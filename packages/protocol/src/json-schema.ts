import { z } from "zod";
import { bodyMotion } from "./body-motion.js";
import { clientMessage, updateHead } from "./client-messages.js";
import { PROTOCOL_VERSION } from "./constants.js";
import { sentEntity } from "./entity-state.js";
import { gridState, portalState } from "./map-state.js";
import { projectileState } from "./projectile-state.js";
import { serverMessage, worldEvent } from "./server-messages.js";

/** A JSON Schema of every message. `updateParts` are the fields of an `update` that the simulation reads. */
export function messageSchema(updateParts: z.ZodRawShape): object {
  // Ids are registered only now, because zod's registry is global, and a game that imports the client may use it too.
  const parts = {
    Entity: sentEntity,
    Projectile: projectileState,
    Motion: bodyMotion,
    Grid: gridState,
    Portal: portalState,
    Event: worldEvent,
  };
  for (const [id, schema] of Object.entries(parts)) z.globalRegistry.add(schema, { id });
  for (const option of serverMessage.options) z.globalRegistry.add(option, { id: option.shape.type.value });
  const sent = clientMessage.options.map((option) => {
    const id = option.shape.type.value;
    return (id === "update" ? z.strictObject({ ...updateHead.shape, ...updateParts }) : option).meta({ id });
  });
  const either = z.union([z.union(sent).meta({ id: "ClientMessage" }), serverMessage.meta({ id: "ServerMessage" })]);
  const titled = either.meta({ title: `A message of the Populace protocol, version ${PROTOCOL_VERSION}` });
  return z.toJSONSchema(titled, {
    io: "input",
    unrepresentable: "any",
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
}
