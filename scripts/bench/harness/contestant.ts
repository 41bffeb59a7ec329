import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { progress } from "./report.js";
import { WrongAnswer } from "./wrong-answer.js";

export type Request =
  | { readonly module: string; readonly setUp: unknown; readonly profileFile: string | undefined }
  | { readonly method: string; readonly args: readonly unknown[] };

export type Response = { readonly value: unknown } | { readonly failure: string; readonly isWrongAnswer: boolean };

/** A module whose `enter` sets a contestant up and warms it up. */
interface Entry {
  enter(setUp: never): unknown;
}

type Entered<E extends Entry> = Awaited<ReturnType<E["enter"]>>;
type ArgumentsOf<Method> = Method extends (...args: infer Args) => unknown ? Args : never;
type ResultOf<Method> = Method extends (...args: never) => infer Result ? Awaited<Result> : never;

const running = new Set<ChildProcess>();
let profileFolder: string | undefined;

export function profileInto(folder: string | undefined): void {
  profileFolder = folder && resolve(folder);
}

/** One side of a benchmark, in a process of its own, so that it shares no heap and no JIT feedback with another. */
export class Contestant<E extends Entry> {
  private readonly child = fork(new URL("./contestant-process.ts", import.meta.url), { serialization: "advanced" });

  private constructor(readonly name: string) {
    running.add(this.child);
    this.child.on("exit", () => running.delete(this.child));
  }

  static async enter<E extends Entry>(
    name: string,
    module: URL,
    setUp: Parameters<E["enter"]>[0],
  ): Promise<Contestant<E>> {
    progress(`${name}: warming up`);
    const contestant = new Contestant<E>(name);
    const profileFile = profileFolder && join(profileFolder, `${name.replace(/\W+/g, "-")}.cpuprofile`);
    await contestant.ask({ module: module.href, setUp, profileFile });
    return contestant;
  }

  call<Name extends keyof Entered<E> & string>(
    method: Name,
    ...args: ArgumentsOf<Entered<E>[Name]>
  ): Promise<ResultOf<Entered<E>[Name]>> {
    return this.ask({ method, args }) as Promise<ResultOf<Entered<E>[Name]>>;
  }

  private ask(request: Request): Promise<unknown> {
    const { child, name } = this;
    return new Promise((resolve, reject) => {
      const ended = (code: number | null, signal: string | null): void =>
        reject(new Error(`the process of ${name} ended with ${code ?? signal}`));
      child.once("exit", ended).once("message", (response: Response) => {
        child.off("exit", ended);
        if ("value" in response) resolve(response.value);
        else reject(new (response.isWrongAnswer ? WrongAnswer : Error)(`${name}: ${response.failure}`));
      });
      child.send(request);
    });
  }
}

/** Ends every contestant that this process entered. */
export async function dismissAll(): Promise<void> {
  for (const child of [...running]) {
    if (!running.has(child)) continue;
    const exited = once(child, "exit");
    if (child.connected) child.disconnect();
    await exited;
  }
}
