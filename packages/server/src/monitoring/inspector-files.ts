import { readdir, readFile } from "node:fs/promises";

const FOLDER = new URL("../../../../apps/inspector/dist/", import.meta.url);
const TYPES: Readonly<Record<string, string>> = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
  txt: "text/plain",
};
/** Nothing comes from elsewhere, no text is run as code, and no other page may frame it. */
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; worker-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

export interface InspectorFile {
  readonly body: string;
  readonly headers: Readonly<Record<string, string>>;
}

/** The page's own file at that path, if it has one. */
export async function inspectorFile(path: string, roams = false): Promise<InspectorFile | undefined> {
  const name = path === "/" ? "index.html" : path.slice(1);
  const type = TYPES[name.slice(name.lastIndexOf(".") + 1)];
  const names: string[] = await readdir(FOLDER).catch(() => []);
  if (!type || !names.includes(name)) return undefined;
  const headers = {
    "content-type": `${type}; charset=utf-8`,
    "content-security-policy": roams ? `${POLICY}; connect-src 'self' ws: wss:` : POLICY,
    "x-content-type-options": "nosniff",
  };
  return { body: await readFile(new URL(name, FOLDER), "utf8"), headers };
}
