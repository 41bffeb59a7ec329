import { accountsOf, type Identity } from "@populace/embedding";
import type { Hello, Role } from "@populace/protocol";
import { type AccountRecord, GUEST_PREFIX } from "../accounts/account-record.js";
import { authenticate, checkIdentity } from "../accounts/authenticate.js";
import type { Fault } from "../host/host-session.js";
import type { ServerContext } from "../server-context.js";
import { roleFor } from "./roles.js";
import { hashOf, type Redirect, type Seat } from "./seat.js";

/** Undefined if the client has stopped waiting. */
export type Admission = Seat | Fault | Redirect | undefined;

/**
 * Settles who a client is, and seats it. An `identity` takes the place of the token. The result is a promise only if the
 * game or the store of accounts must be asked, and that rejects if either fails.
 */
export function admit(
  server: ServerContext,
  hello: Hello,
  identity: Identity | undefined,
  isWaiting: () => boolean,
): Admission | Promise<Admission> {
  const { authenticator, seating, simulation } = server;
  const allowed = identity ? (checkIdentity(identity).role ?? "player") : authenticator.roleOf(hello.token);
  if (!allowed) {
    const game = accountsOf(simulation.features);
    const text = hello.token === undefined ? "this server needs a hello with its token" : "the token is wrong";
    if (!game) return { code: "unauthorized", text };
    return authenticate(game, hello).then((verdict) => {
      if ("code" in verdict) return verdict;
      return isWaiting() ? admit(server, hello, verdict, isWaiting) : undefined;
    });
  }
  const role: Role | Fault = roleFor(hello, allowed, identity ? "game" : "token", seating.rules);
  if (typeof role !== "string") return role;
  if (role !== "player") return seating.seatWithoutBody(role, identity !== undefined || authenticator.needsToken);

  const { ledger } = seating.accounts;
  const seatGuest = (): Seat | Fault => seating.seatGuest(hello.seat, identity?.name ?? hello.name, identity?.proto);
  const mayHaveCrossed = ledger.otherWorlds && hello.seat !== undefined && !seating.knowsGuest(hello.seat);
  const account = identity?.account ?? (mayHaveCrossed ? GUEST_PREFIX + hashOf(hello.seat as string) : undefined);
  if (account === undefined) return seatGuest();
  const isGuest = identity?.account === undefined;

  function seat(record: AccountRecord | undefined): Admission | Promise<Admission> {
    if (!isWaiting()) return undefined;
    if (!record) return seatGuest();
    if (ledger.isElsewhere(record)) return seating.redirect(record.account, record.world);
    const seated = seating.seatAccount(record, identity ?? {}, hello.name, isGuest ? hello.seat : undefined);
    if (!("code" in seated) || !record.back || !seating.accounts.sendBack(record)) return seated;
    const message = `the account ${JSON.stringify(record.account)} from ${record.back.world} is sent back: ${seated.text}`;
    server.log({ level: "warn", event: "arrivalRefused", message, from: record.back.world });
    return seating.redirect(record.account, record.back.world);
  }
  return ledger.find(account, !isGuest, seat);
}
