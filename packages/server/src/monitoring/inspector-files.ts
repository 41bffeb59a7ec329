import { readdir, readFile } from "node:fs/promises";

const FOLDER = new URL("../../../../apps/inspector/dist/", import.meta.url);
const TYPES: Readonly<Record<string, string>> = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
  txt: "text/plain",
};
/** The page loads nothing from elsewhere, runs no inline script, and cannot be framed. */
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; worker-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

export interface Page {
  readonly status: number;
  readonly body: string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** The inspector's file at that path, if it has one. With `roams`, the page may connect to other nodes. */
export async function inspectorFile(path: string, roams = false): Promise<Page | undefined> {
  const name = path === "/" ? "index.html" : path.slice(1);
  const type = TYPES[name.slice(name.lastIndexOf(".") + 1)];
  const names: string[] = await readdir(FOLDER).catch(() => []);
  if (!type || !names.includes(name)) return undefined;
  const headers = {
    "content-type": `${type}; charset=utf-8`,
    "content-security-policy": roams ? `${POLICY}; connect-src 'self' ws: wss:` : POLICY,
  };
  return { status: 200, body: await readFile(new URL(name, FOLDER), "utf8"), headers };
}
