import { once } from "node:events";
import { decodeFrame, encodeFrame } from "@populace/protocol";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { protocolSchema } from "../index.js";

/** The schema lets unknown fields by, as clients must; but the server must send none that it leaves out. */
const closed = JSON.parse(JSON.stringify(protocolSchema()), (_, node) =>
  node?.type === "object" && node.properties ? { additionalProperties: false, ...node } : node,
);
const ajv = new Ajv2020({ strict: false }).addSchema(closed, "protocol");

export function faultsIn(message, side) {
  const validate = ajv.getSchema(`protocol#/$defs/${side}`);
  return validate(message) ? [] : validate.errors;
}

/** Says hello as a host. All that it is sent is held to the published schema. */
export async function connectHost(url, hello = {}, encoding = "binary") {
  const socket = new WebSocket(url);
  onTestFinished(() => socket.terminate());
  const inbox = [];
  let wake = () => undefined;
  socket.on("message", (data, isBinary) => {
    inbox.push(decodeFrame(isBinary ? data : data.toString()));
    wake();
  });
  const host = {
    socket,
    inbox,
    seq: 0,
    closed: new Promise((resolve) => socket.on("close", resolve)),
    send: (message) => socket.send(encodeFrame(message, encoding)),
    async next(type) {
      for (;;) {
        while (inbox.length === 0) await new Promise((resolve) => (wake = resolve));
        const message = inbox.shift();
        expect(faultsIn(message, "ServerMessage")).toEqual([]);
        if (type === undefined || message.type === type) return message;
      }
    },
    update(parts = {}) {
      host.send({ type: "update", seq: ++host.seq, ...parts });
      return host.next();
    },
  };
  await once(socket, "open");
  host.send({ type: "hello", role: "host", ...hello });
  host.welcome = await host.next();
  if (host.welcome.type !== "welcome") return host;
  host.seq = host.welcome.applied;
  host.first = await host.next();
  return host;
}
