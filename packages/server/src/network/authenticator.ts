import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { BlockList, isIP } from "node:net";
import { ROLE_NAMES, type Role } from "@populace/protocol";

const loopback = new BlockList();
loopback.addSubnet("127.0.0.0", 8);
loopback.addAddress("::1", "ipv6");

export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, "$1");
  const family = isIP(address);
  return family === 0 ? address === "localhost" : loopback.check(address, family === 4 ? "ipv4" : "ipv6");
}

const parseUrl = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);

/** A hash has the same length for every token, which a constant-time comparison needs. */
export const digest = (token: string): Buffer => createHash("sha256").update(token).digest();

/** Decides who may connect. Any web page can open a websocket to its visitor's loopback, so origins are checked too. */
export class Authenticator {
  private readonly tokens: readonly { readonly role: Role; readonly digest: Buffer }[];
  private readonly origins: URL[];

  constructor(
    private readonly onLoopback: boolean,
    tokens: Readonly<Partial<Record<Role, string>>>,
    origins: readonly string[],
    /** The game checks the clients that have none of these tokens, so none is an admin for want of one. */
    private readonly hasAccounts = false,
  ) {
    this.tokens = ROLE_NAMES.flatMap((role) => (tokens[role] ? { role, digest: digest(tokens[role]) } : []));
    this.origins = origins.map((origin) => new URL(origin));
  }

  get needsToken(): boolean {
    return this.tokens.length > 0 || this.hasAccounts;
  }

  /** Accepts pages from another origin, such as another node's inspector. */
  trust(origin: string): void {
    const url = parseUrl(origin);
    if (url && !this.origins.some((known) => known.origin === url.origin)) this.origins.push(url);
  }

  /** The highest role that a token allows. Once any token is set, a role that has none is open only to higher ones. */
  roleOf(token: string | undefined): Role | undefined {
    if (!this.needsToken) return "admin";
    const given = digest(token ?? "");
    return this.tokens.filter((known) => timingSafeEqual(known.digest, given))[0]?.role;
  }

  /** Why an HTTP request or a websocket upgrade is turned away, if it is. */
  refusal({ headers }: IncomingMessage): string | undefined {
    const host = parseUrl(`http://${headers.host ?? ""}`);
    if (!host || !this.acceptsHost(host)) return "this server does not answer to that host name";
    if (headers.origin === undefined || this.acceptsOrigin(parseUrl(headers.origin), host)) return undefined;
    return "pages from that origin may not connect; the server's --allow-origin lets one in";
  }

  /** Stops DNS rebinding, by which a page becomes same-origin with loopback. Off loopback, the token stops it. */
  private acceptsHost({ hostname }: URL): boolean {
    return !this.onLoopback || isLoopback(hostname) || this.origins.some((origin) => origin.hostname === hostname);
  }

  private acceptsOrigin(page: URL | undefined, host: URL): boolean {
    if (!page || page.origin === "null") return false;
    const sameMachine = page.hostname === host.hostname || (isLoopback(page.hostname) && isLoopback(host.hostname));
    return (sameMachine && page.port === host.port) || this.origins.some(({ origin }) => origin === page.origin);
  }
}
