import { Client, type Reply, type Role } from "@populace/client";
import { computed, signal } from "@preact/signals";

const RETRY_MS = 1000;
const PULSE_MS = 100;
const NOTICE_MS = 6000;
const TOKEN = "populace.token";

export type Link =
  { readonly state: "connecting" | "connected" } | { readonly state: "away" | "refused"; readonly why: string };

export const link = signal<Link>({ state: "connecting" });
/** It keeps its last mirror while the server is away. */
export const client = signal<Client | undefined>(undefined);
export const role = signal<Role>("viewer");
export const isAdmin = computed(() => link.value.state === "connected" && role.value === "admin");
/** Unlike `isAdmin`, it holds while the server is away, so that editing can go on. */
export const mayEdit = computed(() => role.value === "admin" || role.value === "host");
/** Goes up when the mirror has changed, at most ten times a second. Read it to be drawn again then. */
export const pulse = signal(0);
/** Goes up when the world is another, or has gone back: on connecting, and after a rewind. */
export const epoch = signal(0);
/** The id of the entity that the panels are about. */
export const selected = signal<number | undefined>(undefined);
export const notice = signal<string | undefined>(undefined);

let isStirred = false;
let noticeTimer: ReturnType<typeof setTimeout> | undefined;

export const serverUrl: string = new URL(".", location.href).href.replace(/^http/, "ws");

/** One in the address's fragment is taken out of it, so that it is not left in the history. */
export function token(): string | undefined {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given) {
    sessionStorage.setItem(TOKEN, given);
    history.replaceState(null, "", location.pathname);
  }
  return sessionStorage.getItem(TOKEN) ?? undefined;
}

function stir(): void {
  if (isStirred) return;
  isStirred = true;
  setTimeout(() => {
    isStirred = false;
    pulse.value++;
  }, PULSE_MS);
}

function arrive(connected: Client): void {
  role.value = connected.role;
  link.value = { state: "connected" };
  if (!connected.mirror.entities.has(selected.value ?? 0)) selected.value = undefined;
  epoch.value++;
  pulse.value++;
}

export async function connect(newToken?: string): Promise<void> {
  if (newToken !== undefined) sessionStorage.setItem(TOKEN, newToken);
  try {
    const connected = await Client.connect(serverUrl, {
      token: token(),
      heartbeatSeconds: 2,
      reconnect: { longestSeconds: 2 },
    });
    connected.on("delta", stir);
    connected.on("snapshot", () => arrive(connected));
    connected.on("reconnected", () => arrive(connected));
    connected.on("disconnected", (why) => {
      link.value = { state: "away", why };
    });
    connected.on("closed", (why) => {
      link.value = { state: "refused", why };
    });
    client.value = connected;
    arrive(connected);
  } catch (error) {
    const why = (error as Error).message;
    const isRefused = /token/.test(why);
    link.value = { state: isRefused ? "refused" : "away", why };
    if (!isRefused) setTimeout(connect, RETRY_MS);
  }
}

/** Runs a console line. A lost connection is a failed reply. */
export async function ask(line: string): Promise<Reply> {
  const failure = (text: string): Reply => ({ type: "reply", id: null, ok: false, text, data: {} });
  return (
    (await client.value?.command(line).catch((error: Error) => failure(error.message))) ??
    failure("there is no connection yet")
  );
}

export function tell(text: string): void {
  notice.value = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    notice.value = undefined;
  }, NOTICE_MS);
}

/** Runs a line for the user, who is told if it fails. */
export async function act(line: string): Promise<Reply> {
  const reply = await ask(line);
  if (!reply.ok) tell(reply.text);
  pulse.value++;
  return reply;
}

/** Text as one word of a console line. */
export function word(text: string): string {
  return /^[^\s"']+$/.test(text) ? text : `"${text.replace(/["\\]/g, "\\$&")}"`;
}
