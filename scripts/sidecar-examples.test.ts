import { test } from "vitest";
import { BIN, folderOf } from "../apps/cli/src/populace.fixture.js";
import { SIDECAR_EXAMPLES, tryExample } from "./sidecar-examples.fixture.js";

test.for(SIDECAR_EXAMPLES)("the host in $name runs against this checkout", async (example, { skip }) => {
  const excuse = await tryExample(example, folderOf(), BIN);
  if (!excuse) return;
  console.warn(`skipped: ${excuse}`);
  skip(excuse);
});
