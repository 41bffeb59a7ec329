import { watchBaking } from "@populace/toolkit/thread-baker";
import { printNotice } from "./output.js";
import { Progress } from "./progress.js";

/** Where a line cannot be rewritten, one is added this often. */
const NOTICE_MS = 20_000;

/** Shows on standard error how far a long bake has come. */
export function showBaking(): void {
  let progress: Progress | undefined;
  let noticeAt = 0;
  watchBaking((share) => {
    if (share === undefined) {
      progress?.clear();
      progress = undefined;
      return;
    }
    if (!progress) [progress, noticeAt] = [new Progress(), performance.now() + NOTICE_MS];
    const line = `baking a navigation mesh: ${Math.floor(100 * share)}%`;
    progress.update(() => line);
    if (process.stderr.isTTY || performance.now() < noticeAt) return;
    noticeAt += NOTICE_MS;
    printNotice(line);
  });
}
