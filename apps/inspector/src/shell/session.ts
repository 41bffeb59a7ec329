import { Client, type Reply, type Role } from "@populace/client";
import { computed, signal } from "@preact/signals";
import { assign } from "./controls.js";

const RETRY_MS = 1000;
const REVISION_MS = 100;
const NOTICE_MS = 6000;
const TOKEN = "populace.token";

export type Link =
  { readonly state: "connecting" | "connected" } | { readonly state: "away" | "refused"; readonly why: string };

export const link = signal<Link>({ state: "connecting" });
/** The client keeps its last mirror while the server is away. */
export const client = signal<Client | undefined>(undefined);
export const role = signal<Role>("viewer");
export const isAdmin = computed(() => link.value.state === "connected" && role.value === "admin");
/** Unlike `isAdmin`, this stays true while the server is away, so that editing can go on. */
export const mayEdit = computed(() => role.value === "admin" || role.value === "host");
/** Goes up when the mirror has changed, at most ten times a second. A component that reads it is redrawn then. */
export const mirrorRevision = signal(0);
/** Goes up with each snapshot: on connecting, and when the world is rewound or replaced. */
export const epoch = signal(0);
/** The id of the entity that the panels are about. */
export const selected = signal<number | undefined>(undefined);
export const notice = signal<string | undefined>(undefined);

let isBumpPending = false;
let noticeTimer: ReturnType<typeof setTimeout> | undefined;

export const serverUrl: string = new URL(".", location.href).href.replace(/^http/, "ws");

/** A token in the URL's fragment is moved to session storage, so that it is not left in the browser's history. */
export function token(): string | undefined {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given) {
    sessionStorage.setItem(TOKEN, given);
    history.replaceState(null, "", location.pathname);
  }
  return sessionStorage.getItem(TOKEN) ?? undefined;
}

function bumpRevisionSoon(): void {
  if (isBumpPending) return;
  isBumpPending = true;
  setTimeout(() => {
    isBumpPending = false;
    mirrorRevision.value++;
  }, REVISION_MS);
}

function onSnapshot(connected: Client): void {
  role.value = connected.role;
  link.value = { state: "connected" };
  if (!connected.mirror.entities.has(selected.value ?? 0)) selected.value = undefined;
  epoch.value++;
  mirrorRevision.value++;
}

export async function connect(newToken?: string): Promise<void> {
  if (newToken !== undefined) sessionStorage.setItem(TOKEN, newToken);
  try {
    const connected = await Client.connect(serverUrl, {
      token: token(),
      heartbeatSeconds: 2,
      reconnect: { longestSeconds: 2 },
    });
    connected.on("delta", bumpRevisionSoon);
    connected.on("snapshot", () => onSnapshot(connected));
    connected.on("reconnected", () => onSnapshot(connected));
    connected.on("disconnected", (why) => assign(link, { state: "away", why }));
    connected.on("closed", (why) => assign(link, { state: "refused", why }));
    client.value = connected;
    onSnapshot(connected);
  } catch (error) {
    const why = (error as Error).message;
    const isRefused = /token/.test(why);
    link.value = { state: isRefused ? "refused" : "away", why };
    if (!isRefused) setTimeout(connect, RETRY_MS);
  }
}

/** Runs a console line. A lost connection gives a failed reply, and never an exception. */
export async function query(line: string): Promise<Reply> {
  const failure = (text: string): Reply => ({ type: "reply", id: null, ok: false, text, data: {} });
  return (
    (await client.value?.command(line).catch((error: Error) => failure(error.message))) ??
    failure("there is no connection yet")
  );
}

export function notify(text: string): void {
  notice.value = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => assign(notice, undefined), NOTICE_MS);
}

/** Runs a line for the user, who is told if it fails. */
export async function runCommand(line: string): Promise<Reply> {
  const reply = await query(line);
  if (!reply.ok) notify(reply.text);
  mirrorRevision.value++;
  return reply;
}

/** Quotes text, where needed, as one word of a console line. */
export function quoteWord(text: string): string {
  return /^[^\s"']+$/.test(text) ? text : `"${text.replace(/["\\]/g, "\\$&")}"`;
}
