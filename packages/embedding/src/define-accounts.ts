import { type Definition, define, only, UsageError } from "@populace/core";
import type { Identity } from "./identity.js";

/** What a client has said of itself in its hello. Neither has been checked. */
export interface Credentials {
  readonly token: string | undefined;
  readonly name: string | undefined;
}

/** One account's lasting data. It is plain JSON, and a store needs to read only these two fields. */
export interface StoredAccount {
  readonly account: string;
  /** It rises with each change. */
  readonly revision: number;
}

/** Where accounts are kept, for one server or one cluster. A call that fails is made again later. */
export interface AccountStore {
  /** Resolves with what `save` was given, or with undefined for a new account. */
  load(account: string): Promise<unknown>;
  /** Resolves once the record is safe. It must leave alone a stored one of the same or a higher revision. */
  save(record: StoredAccount): Promise<unknown>;
}

type Verdict = Identity | { readonly refuse: string } | undefined;

export interface AccountsDefinition {
  /** Says who a client is, unless it has one of the server's own tokens. Undefined, or a reason, turns it away. */
  authenticate(credentials: Credentials): Verdict | Promise<Verdict>;
  /** By default a folder beside the saves, and in a cluster Redis. */
  readonly store?: AccountStore;
  /** How long the body of a player who closes its client stays in the world, so that it cannot flee a fight. */
  readonly logoutSeconds?: number;
}

/** Declares who may join a game's server, and as whom. Unlike other definitions it is no part of the run, and may wait. */
export function defineAccounts(given: AccountsDefinition): Definition {
  const {
    authenticate,
    store,
    logoutSeconds = 0,
  } = only(given ?? {}, "authenticate store logoutSeconds", "defineAccounts");
  if (typeof authenticate !== "function") throw new UsageError("defineAccounts needs a function called authenticate");
  if (store !== undefined && (typeof store?.load !== "function" || typeof store.save !== "function"))
    throw new UsageError("the store of defineAccounts needs the functions load and save");
  if (typeof logoutSeconds !== "number" || !(logoutSeconds >= 0))
    throw new UsageError("the logoutSeconds of defineAccounts must be a number from 0");
  const name = "accounts";
  return define(name, { name }, {}, () => ({
    family: "accounts",
    name,
    authenticate: authenticate.bind(given),
    store,
    logoutSeconds,
  }));
}

/** What a world's game has given to `defineAccounts`, if anything. */
export function accountsOf(
  features: readonly { readonly definitions?: readonly Definition[] }[] = [],
): AccountsDefinition | undefined {
  const found = features.flatMap(({ definitions = [] }) => definitions).find(({ family }) => family === "accounts");
  return found as AccountsDefinition | undefined;
}
