import type { Loss } from "./connection.js";

/** Nodes that keep redirecting a client to each other must not make it spin. */
const MAX_IMMEDIATE_REDIRECTS = 4;
/** A silent node is avoided for this long: others may still redirect to it, and each try would cost a whole timeout. */
const AVOID_MS = 3000;

/** The addresses at which a world can be asked for: the one that was given, and those that a cluster has named. */
export class ServerAddresses {
  current: string;
  isDirected = false;

  private urls: readonly string[];
  private next = 0;
  private redirects = 0;
  private avoided = { url: "", until: 0 };

  constructor(private readonly given: string) {
    this.current = given;
    this.urls = [given];
  }

  /** Takes a cluster's directions. The token is sent to each, so a client that began on `wss:` accepts only `wss:`. */
  replace(urls: readonly string[]): void {
    const scheme = /^wss:/i.test(this.given) ? /^(wss|room):$/ : /^(wss?|room):$/;
    const valid = urls.filter((url) => URL.canParse(url) && scheme.test(new URL(url).protocol) && !url.includes("#"));
    this.urls = [...new Set([...valid, this.given])];
    this.next = 0;
    this.isDirected = true;
  }

  /** Moves on to the next address. Returns whether to try it without waiting. */
  advance(loss: Loss): boolean {
    if (loss === "silent") this.avoided = { url: this.current, until: performance.now() + AVOID_MS };
    const others = this.urls.filter((url) => url !== this.avoided.url || performance.now() > this.avoided.until);
    const urls = others.length > 0 ? others : this.urls;
    this.current = urls[this.next++ % urls.length];
    return loss === "moved" && ++this.redirects <= MAX_IMMEDIATE_REDIRECTS;
  }

  connected(): void {
    this.redirects = 0;
  }
}
