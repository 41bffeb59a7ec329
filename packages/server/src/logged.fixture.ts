import { served } from "./served.fixture.js";

const ROUTINE = new Set(["connected", "disconnected", "refused", "playerJoined", "playerLeft"]);

/** A server whose log is kept: all of it in `entries`, and in `notices` the words of what is not routine. */
export async function logged(world, options) {
  const entries = [];
  const notices = [];
  const log = (entry) => {
    entries.push(entry);
    if (!ROUTINE.has(entry.event)) notices.push(entry.message);
  };
  return { ...(await served(world, { ...options, log })), entries, notices };
}
