import type { Reply } from "@populace/client";
import { query, quoteWord } from "../../shell/session.js";
import { difference } from "../yaml/spans.js";

/** Quoting can double a part, which must still fit a line of 4,096 characters. */
const PART_CHARACTERS = 2000;

export interface Versioned {
  readonly text: string;
  readonly version: string;
}

export const EMPTY_FILE: Versioned = { text: "", version: "none" };

/** Thrown for a reply that is not `ok`. */
export class CommandFailed extends Error {
  constructor(readonly reply: Reply) {
    super(reply.text);
  }
}

export async function request<T>(...words: (string | number)[]): Promise<T> {
  const reply = await query(words.map((each) => quoteWord(String(each))).join(" "));
  if (!reply.ok) throw new CommandFailed(reply);
  return reply.data as T;
}

/** One spelling for each path, whatever the server's platform. */
export const normalisePath = (path: string): string => path.replaceAll("\\", "/").replace(/^(\.\/)+/, "");

export async function download(version: string): Promise<Versioned> {
  let text = "";
  for (let next: number | null = 0; next !== null; ) {
    const part: { text: string; next: number | null } = await request("source", "read", version, next);
    text += part.text;
    next = part.next;
  }
  return { text, version };
}

/** Uploads a text, as its difference from one that the server already has. */
export async function upload(text: string, known: Versioned): Promise<Versioned> {
  let { from, to, insert } = difference(known.text, text);
  let { version } = known;
  try {
    do {
      const part = insert.slice(0, PART_CHARACTERS).replace(/(?<=.)[\ud800-\udbff]$/s, "");
      ({ version } = await request<{ version: string }>("edit", "splice", version, from, to, part));
      from += part.length;
      to = from;
      insert = insert.slice(part.length);
    } while (insert);
  } catch (error) {
    const isForgotten = error instanceof CommandFailed && error.reply.data.refused === "version";
    if (isForgotten && known !== EMPTY_FILE) return upload(text, EMPTY_FILE);
    throw error;
  }
  return { text, version };
}
