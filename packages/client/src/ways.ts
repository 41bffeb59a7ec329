import type { Loss } from "./link.js";

/** Nodes that keep sending a client to each other must not make it spin. */
const MOST_PROMPT_HOPS = 4;
/** The other nodes may send a client back to a silent one for this long, and a try there would cost a whole timeout. */
const SHUN_MS = 3000;

/** The addresses at which a world can be asked for: the one that was given, and those that a cluster has named. */
export class Ways {
  current: string;
  isDirected = false;

  private urls: readonly string[];
  private next = 0;
  private hops = 0;
  private shunned = { url: "", until: 0 };

  constructor(private readonly given: string) {
    this.current = given;
    this.urls = [given];
  }

  /** The token goes wherever the client does, so one that began encrypted stays so. */
  learn(urls: readonly string[]): void {
    const scheme = /^wss:/i.test(this.given) ? /^wss:$/ : /^wss?:$/;
    const sound = urls.filter((url) => {
      try {
        return scheme.test(new URL(url).protocol) && !url.includes("#");
      } catch {
        return false;
      }
    });
    this.urls = [...new Set([...sound, this.given])];
    this.next = 0;
    this.isDirected = true;
  }

  /** Goes on to the next address, and says whether to try it without a wait. */
  turn(loss: Loss): boolean {
    if (loss === "silent") this.shunned = { url: this.current, until: performance.now() + SHUN_MS };
    const others = this.urls.filter((url) => url !== this.shunned.url || performance.now() > this.shunned.until);
    const urls = others.length > 0 ? others : this.urls;
    this.current = urls[this.next++ % urls.length];
    return loss === "moved" && ++this.hops <= MOST_PROMPT_HOPS;
  }

  arrived(): void {
    this.hops = 0;
  }
}
