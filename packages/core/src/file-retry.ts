/** What Windows answers while another program, such as a virus scanner or a backup, has the file open. */
const IN_USE: ReadonlySet<unknown> = new Set(["EPERM", "EACCES", "EBUSY"]);
const WAITS_MS = [10, 20, 40, 80, 160, 320, 500, 500, 500, 500, 500];

/** Tries a rename again for about three seconds while the file is in use. The timer is handed in. */
export async function retryWhileInUse(rename: () => unknown, sleep: (ms: number) => Promise<unknown>): Promise<void> {
  for (let failures = 0; ; failures++) {
    try {
      await rename();
      return;
    } catch (error) {
      if (failures === WAITS_MS.length || !IN_USE.has((error as { code?: unknown }).code)) throw error;
      await sleep(WAITS_MS[failures]);
    }
  }
}
