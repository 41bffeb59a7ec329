import type { AccountStore } from "@populace/embedding";

const LONGEST_CALL_SECONDS = 10;

export class StoreTimeout extends Error {}

export function memoryStore(): AccountStore {
  const records = new Map<string, unknown>();
  return { load: async (account) => records.get(account), save: async (record) => records.set(record.account, record) };
}

/** A call that hangs would hold up its account for ever. One that ends late does no harm, as revisions only rise. */
export function withTimeout(store: AccountStore): AccountStore {
  function timed(call: () => Promise<unknown>): Promise<unknown> {
    let timer: NodeJS.Timeout;
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(new StoreTimeout(`the store did not answer in ${LONGEST_CALL_SECONDS} s`));
      timer = setTimeout(fail, LONGEST_CALL_SECONDS * 1000);
      Promise.resolve(call()).then(resolve, reject);
    }).finally(() => clearTimeout(timer));
  }
  return { load: (account) => timed(() => store.load(account)), save: (record) => timed(() => store.save(record)) };
}
