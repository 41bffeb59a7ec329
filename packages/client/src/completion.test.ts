import { expect, test } from "vitest";
import { Completion } from "./index.js";

test.each(["door 1 2 o", "door 1 2 3.5 o", "door 1 2 -3 o"])("`%s` completes, with or without a height", (typed) => {
  const commands = [{ name: "door", parameters: "X Y [Z] open|shut", summary: "" }];
  expect(new Completion({ commands }).complete(typed).completed).toBe("open ");
});
