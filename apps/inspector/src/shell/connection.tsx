import type { JSX } from "preact";
import { submitting } from "./controls.js";
import { connect, link, role } from "./session.js";

export function ConnectionBadge(): JSX.Element {
  const { state } = link.value;
  const text = {
    connecting: "… Connecting",
    connected: `● Connected as ${role.value}`,
    away: "○ Server away",
    refused: "✕ Refused",
  }[state];
  return (
    <span class={`badge link-${state}`} role="status">
      {text}
    </span>
  );
}

export function ConnectionBanner(): JSX.Element | null {
  const now = link.value;
  if (now.state === "away")
    return (
      <div class="banner" role="alert">
        The server has gone away: {now.why}. Trying again; what you see is as it last was.
      </div>
    );
  if (now.state !== "refused") return null;
  return (
    <form class="banner" onSubmit={submitting(({ token }) => connect(token))}>
      <span role="alert">{now.why}.</span>
      <label>
        Token <input name="token" type="password" autocomplete="off" />
      </label>
      <button type="submit">Connect</button>
    </form>
  );
}
