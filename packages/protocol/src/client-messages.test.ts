import fc from "fast-check";
import { pack } from "msgpackr";
import { expect, test } from "vitest";
import { encodeFrame, readClientMessage } from "./index.js";

test("a message is read whatever its unknown fields hold, and no part or extension of it is", () => {
  const extra = fc.oneof(fc.jsonValue(), fc.uint8Array({ maxLength: 300 }), fc.string({ size: "large" }), fc.integer());
  fc.assert(
    fc.property(extra, fc.nat(), (novelty, cut) => {
      const frame = encodeFrame({ type: "command", line: "list", novelty }, "binary");
      expect(readClientMessage(frame)).toEqual({ status: "valid", message: { type: "command", line: "list" } });
      expect(readClientMessage(frame.subarray(0, cut % frame.length)).status).toBe("invalid");
      expect(readClientMessage(Uint8Array.of(...frame, 0)).status).toBe("invalid");
    }),
  );
});

test("what msgpackr writes by default is read, but for its extensions", () => {
  expect(readClientMessage(pack({ type: "hello", token: undefined })).status).toBe("valid");
  expect(readClientMessage(pack({ type: "hello", when: new Date(0) }))).toMatchObject({
    problem: expect.stringContaining("plain MessagePack"),
  });
});

test("lists that claim more than they hold are refused before anything is made for them", () => {
  const before = process.resourceUsage().maxRSS;
  expect(readClientMessage(Buffer.from("dcffff".repeat(2000), "hex")).status).toBe("invalid");
  expect(process.resourceUsage().maxRSS - before).toBeLessThan(100_000);
});
