import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeFrame, encodeFrame, PartJoiner, readClientMessage, splitFrame } from "./index.js";

test("a binary frame is a plain MessagePack map, with nil for undefined and bin for bytes", () => {
  const frame = encodeFrame({ a: undefined, b: Uint8Array.of(7), c: [{ d: 1 }, { d: 2 }] }, "binary");
  expect(Buffer.from(frame).toString("hex")).toBe("83a161c0a162c40107a1639281a1640181a16402");
});

test.each(["binary", "json"])("a long %s frame splits into whole messages under the limit", (encoding) => {
  const unit = fc.constantFrom("a", '"', "\\", "\n", "語", "👾");
  fc.assert(
    fc.property(fc.string({ unit, minLength: 1, maxLength: 40 }), fc.integer({ min: 1, max: 500 }), (text, times) => {
      const message = { type: "reply", text: text.repeat(times) };
      const frames = splitFrame(encodeFrame(message, encoding), 1024);
      expect(Math.max(...frames.map((frame) => Buffer.byteLength(frame)))).toBeLessThanOrEqual(1024);
      const joiner = new PartJoiner();
      const whole = frames.length === 1 ? frames[0] : frames.map((frame) => joiner.add(decodeFrame(frame))).at(-1);
      expect(decodeFrame(whole)).toEqual(message);
    }),
  );
});

test("a wrong message is told which field is wrong, and a command keeps its id", () => {
  expect(readClientMessage('{"type":"command","id":4,"line":5}')).toEqual({
    status: "invalid",
    id: 4,
    problem: expect.stringMatching(/^line: .*string/),
  });
  expect(readClientMessage('{"type":"dance"}').problem).toContain('"command"');
  expect(readClientMessage('{"type":"hello","token":"secret"').problem).toBe(
    "a text frame must be JSON, which has no NaN or Infinity",
  );
});

test("an id sent as a 64-bit integer is a number", () => {
  const frame = Buffer.from("83a474797065a7636f6d6d616e64a26964d30000000000000005a46c696e65a46c697374", "hex");
  expect(readClientMessage(frame).message).toEqual({ type: "command", id: 5, line: "list" });
});

test("no run of bytes makes the reader throw, or spoils the next message", () => {
  const good = encodeFrame({ type: "command", id: 1, line: "list" }, "binary");
  const examples = [[new Uint8Array(60_000).fill(0x91)], [Uint8Array.of(0xdd, 0xff, 0xff, 0xff, 0xff)]];
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 64 }), (bytes) => {
      expect(readClientMessage(bytes).status).toBe("invalid");
      expect(readClientMessage(good).status).toBe("valid");
    }),
    { numRuns: 3000, examples },
  );
});

test("null stands for a field left out, and a version may be quoted", () => {
  const read = (message) => readClientMessage(JSON.stringify(message));
  expect(read({ type: "hello", version: "1", token: null, role: null, maxFrame: null }).message).toEqual({
    type: "hello",
    version: 1,
  });
  expect(read({ type: "command", id: null, line: "list" }).message).toEqual({ type: "command", line: "list" });
});

test("keys that name an object's own methods are keys like any other", () => {
  const blackboard = { constructor: 1, toJSON: 2 };
  expect(Object.entries(decodeFrame(encodeFrame({ blackboard }, "binary")).blackboard)).toEqual(
    Object.entries(blackboard),
  );
});
