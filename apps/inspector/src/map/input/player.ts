import { Client } from "@populace/client";
import { effect, signal } from "@preact/signals";
import { client, notify, serverUrl, token } from "../../shell/session.js";
import { isFollowing, tool } from "../map-state.js";

/** The id of the body that the user walks about in. */
export const playerBody = signal<number | undefined>(undefined);

let playerClient: Client | undefined;
let driving = "0 0";

export async function play(line: string): Promise<void> {
  const reply = await playerClient?.command(line).catch(() => undefined);
  if (reply && !reply.ok) notify(reply.text);
}

export function drive(dx: number, dy: number): void {
  const wanted = `${dx} ${dy}`;
  if (wanted === driving) return;
  driving = wanted;
  if (playerBody.peek() !== undefined) void play(`drive ${wanted}`);
}

function onBody(body: number | null): void {
  playerBody.value = body ?? undefined;
  if (body === null) return;
  isFollowing.value = true;
  if (driving !== "0 0") void play(`drive ${driving}`);
}

/** Opens a second connection, as a player. The map is drawn from the first, so this one asks for a tiny view. */
function join(): Promise<Client> {
  return Client.connect(serverUrl, { role: "player", token: token(), view: [-1, -1, 2, 2], follow: true, rate: 5 });
}

/** Keeps a player in the world for as long as the tool is `Play`. Returns the function that ends this. */
export function keepPlayer(): () => void {
  return effect(() => {
    if (tool.value !== "Play") return;
    const own = client.peek();
    let isOver = false;
    let stopListening: (() => void)[] = [];
    function giveUp(why: string): void {
      if (isOver) return;
      notify(`You cannot play: ${why}`);
      tool.value = "Select";
    }
    function takeSeat(player: Client): void {
      playerClient = player;
      stopListening = [player.on("body", onBody), player.on("closed", giveUp)];
      onBody(player.body);
    }
    if (own?.role === "player") takeSeat(own);
    else
      join().then(
        (player) => (isOver ? player.close() : takeSeat(player)),
        (error: Error) => giveUp(error.message),
      );
    return () => {
      isOver = true;
      for (const stop of stopListening) stop();
      if (playerClient === own) drive(0, 0);
      else playerClient?.close();
      playerClient = undefined;
      driving = "0 0";
      playerBody.value = undefined;
    };
  });
}
