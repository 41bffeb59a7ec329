import type { ErrorCode } from "@populace/protocol";

/** Counters of one server's network traffic. */
export class Traffic {
  connections = 0;
  /** Websocket frames, so a message that is split counts once for each part. */
  messagesIn = 0;
  messagesOut = 0;
  bytesIn = 0;
  bytesOut = 0;
  /** Messages and clients turned away, by error code. */
  readonly refusals: Partial<Record<ErrorCode, number>> = {};
  /** Times that a client fell so far behind that it was sent no more. */
  slowReaders = 0;
  /** Snapshots sent to clients that already had one. */
  resyncs = 0;
  /** Times that a client's messages were made to wait, for coming too fast or asking too much. */
  slowedSenders = 0;

  refused(code: ErrorCode): void {
    this.refusals[code] = (this.refusals[code] ?? 0) + 1;
  }
}
