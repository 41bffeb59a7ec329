import type { ErrorCode } from "@populace/protocol";

/** What has crossed one server's sockets. Every figure only grows. */
export class Traffic {
  /** Websocket frames, so a message that is split counts once for each part. */
  messagesIn = 0;
  messagesOut = 0;
  bytesIn = 0;
  bytesOut = 0;
  /** The `error` messages sent, by code. */
  readonly refusals: Partial<Record<ErrorCode, number>> = {};
  /** Times that a client fell so far behind that it was sent no more. */
  slowReaders = 0;
  /** Snapshots sent to clients that already had one. */
  resyncs = 0;
}
