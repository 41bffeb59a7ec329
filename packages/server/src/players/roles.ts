import type { Hello, Role } from "@populace/protocol";
import { ROLES } from "@populace/simulation";
import type { Fault } from "../host/host-session.js";
import type { PlayerRules } from "./permissions.js";

/** A host may do what an admin may. */
const rankOf = (role: Role): number => ROLES.indexOf(role === "host" ? "admin" : role);

/** The role of a client that is `allowed` one by its token or by the game. Its hello may ask for a lower, never a higher. */
export function roleFor(hello: Hello, allowed: Role, by: "token" | "game", rules: PlayerRules): Role | Fault {
  // A client is the host only if it asks for that role, so the host's token also works for a console.
  const role = hello.role ?? (hello.seat === undefined ? ROLES[rankOf(allowed)] : "player");
  // A viewer sees the whole world.
  const wouldSeeMore = allowed === "player" && role === "viewer" && rules.playerSees !== "all";
  if (rankOf(role) <= rankOf(allowed) && !wouldSeeMore) return role;
  const grant = by === "game" ? `the game admits this client as a ${allowed}` : `this is a ${allowed}'s token`;
  return { code: "unauthorized", text: `${grant}, which does not allow the role ${role}` };
}
