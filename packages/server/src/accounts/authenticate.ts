import { only } from "@populace/core";
import type { AccountsDefinition, Identity } from "@populace/embedding";
import { type Hello, ROLE_NAMES } from "@populace/protocol";
import type { Fault } from "../host/host-session.js";
import { GUEST_PREFIX } from "./account-record.js";

const LONGEST_ACCOUNT = 256;

/** Throws for an identity that a game should not have given. */
export function checkIdentity(identity: Identity): Identity {
  if (identity instanceof Promise) {
    identity.catch(() => undefined);
    throw new TypeError("an identity cannot be a promise: do what takes time in onAuth");
  }
  // An error, a response or a missed lookup must not let a stranger in as a guest.
  if (![Object.prototype, null].includes(Object.getPrototypeOf(Object(identity))) || !identity)
    throw new TypeError("an identity must be a plain object, such as { account }");
  if ("account" in identity && identity.account === undefined)
    throw new TypeError("an identity's account is undefined: for a guest, leave it out");
  const { role = "player", account, name, proto } = only(identity, "role account name proto", "an identity");
  if (!ROLE_NAMES.includes(role)) throw new TypeError(`an identity's role must be one of ${ROLE_NAMES.join(", ")}`);
  for (const [label, value] of Object.entries({ account, name, proto }))
    if (value !== undefined && (typeof value !== "string" || value === ""))
      throw new TypeError(`an identity's ${label} must be text, and not empty`);
  // Half of a surrogate pair would be stored as another account's U+FFFD.
  if (account !== undefined && (account.length > LONGEST_ACCOUNT || /[\p{Cc}\p{Cs}]/u.test(account)))
    throw new TypeError(`an account has at most ${LONGEST_ACCOUNT} characters, and no control characters`);
  if (account?.startsWith(GUEST_PREFIX)) throw new TypeError(`only a guest's account may begin with ${GUEST_PREFIX}`);
  return identity;
}

/** Asks the game who a client is. Rejects if the game's code throws. */
export async function authenticate(game: AccountsDefinition, { token, name }: Hello): Promise<Identity | Fault> {
  const verdict = await game.authenticate({ token, name });
  if (!verdict) return { code: "unauthorized", text: "the game did not admit this client" };
  if (typeof verdict === "object" && "refuse" in verdict) return { code: "unauthorized", text: String(verdict.refuse) };
  return checkIdentity(verdict);
}
