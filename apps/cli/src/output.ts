import { printable } from "@populace/core";

export const Exit = { Done: 0, WrongInput: 1, WrongUsage: 2 } as const;
export type Exit = (typeof Exit)[keyof typeof Exit];

/** Resolves once the line is written, so that long output neither piles up in memory nor outlives a closed pipe. */
export function printRaw(line: string): Promise<void> {
  return new Promise((resolve) => process.stdout.write(`${line}\n`, (error) => error || resolve()));
}

export function print(text: string): Promise<void> {
  return printRaw(printable(text));
}

export function printJson(value: unknown): Promise<void> {
  // JSON.stringify escapes the C0 control characters but not the C1 ones, which terminals also obey.
  return printRaw(JSON.stringify(value).replace(/\p{Cc}/gu, (code) => `\\u00${code.charCodeAt(0).toString(16)}`));
}

export function printNotice(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export const printError = (text: string): void => printNotice(`error: ${text}`);

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
