import type { Presence } from "@colyseus/core";

/** Tells a world's process, through Colyseus, to read its inbox. A hint may be lost: the inbox is also read on every beat. */
export class ArrivalHints {
  /** `prefix` is for a presence that adds none of its own. */
  constructor(
    private readonly presence: Presence,
    private readonly prefix = "",
  ) {}

  send(world: string): void {
    ignoreFailure(this.presence.publish(this.channelOf(world), true));
  }

  /** Returns the function that unsubscribes. */
  listen(world: string, listener: () => void): () => void {
    ignoreFailure(this.presence.subscribe(this.channelOf(world), listener));
    return () => ignoreFailure(this.presence.unsubscribe(this.channelOf(world), listener));
  }

  private channelOf(world: string): string {
    return `${this.prefix}arrivals:${world}`;
  }
}

const ignoreFailure = (result: unknown): void => void Promise.resolve(result).catch(() => undefined);
