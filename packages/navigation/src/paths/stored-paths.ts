import type { Codec, SharedTable } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import { Navigation } from "../graph/navigation.js";
import type { Path, PathQuery, PathResult, PathTicket } from "./path.js";

type StoredProfile = Pick<AgentProfile, "clearance" | "flags" | "access"> & Partial<Pick<AgentProfile, "groundCosts">>;

const AGENT_PROFILES: SharedTable<AgentProfile, StoredProfile[]> = {
  savedAs: "travellers",
  versionOf: () => 0,
  save: (agentProfiles) =>
    agentProfiles.map(({ clearance, flags, access, groundCosts }) => ({
      clearance,
      flags,
      access,
      ...(Object.keys(groundCosts).length > 0 && { groundCosts }),
    })),
  load: (stored, { world }) =>
    stored.map(({ clearance, flags, access, groundCosts }) =>
      world.use(Navigation).agentProfile(clearance, flags, access, groundCosts),
    ),
};

// The names of the stored fields and sections are the save format.

interface StoredPaths {
  /** Those of all paths, one after another: x, y, surface, portal and z for each point. */
  readonly points: Float64Array;
  /** These four are by path. `end` is where in `points` it ends. */
  readonly end: Int32Array;
  readonly length: Float64Array;
  /** Its agent profile. */
  readonly traveller: Int32Array;
  readonly revision: Float64Array;
}

/** A plan, a blackboard and a move may hold one path, and what one learns of its revision holds for all. */
export const PATHS: SharedTable<Path, StoredPaths> = {
  savedAs: "paths",
  refersTo: [AGENT_PROFILES],
  versionOf: (path) => path.revision,
  save(paths, saving, revision): StoredPaths {
    const [end, traveller] = [new Int32Array(paths.length), new Int32Array(paths.length)];
    const stored = { points: new Float64Array(), end, length: new Float64Array(paths.length), traveller, revision };
    saving.laterInSlices(paths.length, (first, last) => {
      for (let index = first; index < last; index++) {
        end[index] = (index > 0 ? end[index - 1] : 0) + paths[index].points.length;
        stored.length[index] = paths[index].length;
        traveller[index] = saving.refer(AGENT_PROFILES, paths[index].agent);
      }
    });
    saving.laterInSlices(paths.length, (first, last) => {
      if (first === 0) stored.points = new Float64Array(end[paths.length - 1]);
      for (let index = first; index < last; index++)
        stored.points.set(paths[index].points, index > 0 ? end[index - 1] : 0);
    });
    return stored;
  },
  load: ({ points, end, length, traveller, revision }, loading) =>
    Array.from(end, (last, index) => ({
      points: Array.from(points.subarray(end[index - 1] ?? 0, last)),
      length: length[index],
      agent: loading.lookUp(AGENT_PROFILES, traveller[index]),
      revision: revision[index],
    })),
};

type StoredResult = { readonly status: PathResult["status"]; path?: number };

export const resultCodec: Codec<PathResult, StoredResult> = {
  save(result, saving) {
    const stored: StoredResult = { status: result.status, path: undefined };
    if ("path" in result) {
      saving.referInTurn(PATHS, result.path, (number) => {
        stored.path = number;
      });
    }
    return stored;
  },
  load: ({ status, path }, loading) =>
    (path ? { status, path: loading.lookUp(PATHS, path) } : { status }) as PathResult,
};

interface StoredTicket extends Omit<PathQuery, "agent"> {
  /** Its agent profile. */
  readonly traveller: number;
  readonly submitted: number;
  readonly result?: StoredResult;
}

export const TICKETS: SharedTable<PathTicket, StoredTicket[]> = {
  savedAs: "pathRequests",
  refersTo: [PATHS],
  save: (tickets, saving) =>
    tickets.map(({ query: { agent, ...query }, submitted, result }) => ({
      ...query,
      traveller: saving.refer(AGENT_PROFILES, agent),
      submitted,
      result: result && resultCodec.save(result, saving, 0),
    })),
  load: (stored, loading) =>
    stored.map(({ submitted, result, traveller, ...query }) => ({
      query: { ...query, agent: loading.lookUp(AGENT_PROFILES, traveller) },
      submitted,
      result: result && resultCodec.load(result, loading, 0),
    })),
};
