import { messageSchema } from "@populace/protocol";
import { hostUpdate } from "@populace/simulation";

/** A JSON Schema of every message that a server takes or sends. */
export function protocolSchema(): object {
  return messageSchema(hostUpdate.shape);
}
