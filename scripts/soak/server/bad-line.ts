import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** A relay between one client and the server, which can be made to stall or to break as a network does. */
export class BadLine {
  private readonly relay = createServer((near) => this.carry(near));
  /** Each socket to the server, with the client's that it feeds. */
  private readonly calls = new Map<Socket, Socket>();

  private constructor(private readonly serverPort: number) {}

  static async to(serverUrl: string): Promise<BadLine> {
    const line = new BadLine(Number(new URL(serverUrl).port));
    await once(line.relay.listen(0, "127.0.0.1"), "listening");
    return line;
  }

  get url(): string {
    return `ws://127.0.0.1:${(this.relay.address() as AddressInfo).port}`;
  }

  /** Reads no more from the server, until the result is called. */
  stall(): () => void {
    const stalled = [...this.calls];
    for (const [far, near] of stalled) far.unpipe(near).pause();
    return () => {
      for (const [far, near] of stalled) if (!far.destroyed) far.pipe(near);
    };
  }

  cut(): void {
    for (const far of this.calls.keys()) far.destroy();
  }

  close(): void {
    this.relay.close();
    this.cut();
  }

  private carry(near: Socket): void {
    const far = connect(this.serverPort, "127.0.0.1");
    const hangUp = (): void => {
      this.calls.delete(far);
      near.destroy();
      far.destroy();
    };
    this.calls.set(far, near);
    for (const socket of [near, far]) socket.setNoDelay().on("error", hangUp).on("close", hangUp);
    near.pipe(far).pipe(near);
  }
}
