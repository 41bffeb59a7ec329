import { LINK_SETTINGS, MESH, REGION } from "@populace/content";
import { FURTHEST_METRES } from "@populace/core";
import { SOUND_KINDS } from "@populace/perception";
import { z } from "zod";

const LONGEST_NAME = 200;

const name = z.string().min(1).max(LONGEST_NAME);
const ref = z.union([z.int(), name], { error: "expected a whole number or text" });
const tooFar = `expected a number within ${FURTHEST_METRES} of 0`;
const metres = z
  .number({ error: "expected a finite number" })
  .min(-FURTHEST_METRES, tooFar)
  .max(FURTHEST_METRES, tooFar);
const amount = z.number({ error: "expected a finite number" }).min(0, "expected 0 or more");
const point = z.tuple([metres, metres, metres.optional()]);
const height = metres.optional().describe("Needed where floors are stacked.");
const owner = z.enum(["host", "server"]);
const value = z.union([z.number(), z.boolean(), z.string(), z.null(), point, z.strictObject({ entity: ref })], {
  error: "expected a finite number, true or false, text, null, [x, y], [x, y, z] or { entity }",
});
const values = z.record(name, value).describe("Blackboard values by key. Null removes one.");
const list = <T extends z.ZodType>(item: T, text: string): z.ZodOptional<z.ZodArray<T>> =>
  z.array(item).optional().describe(text);

const grid = z.strictObject({
  id: name,
  tiles: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe("Rows of tile characters."),
  file: z
    .strictObject({ name, text: z.string() })
    .optional()
    .describe("A Tiled or Moving AI map, in place of `tiles`."),
  files: z
    .record(name, z.string())
    .optional()
    .describe("By path: the text of a Tiled map's tilesets, templates and project file."),
  walls: z.union([name, z.array(name).min(1)]).optional(),
  origin: point.optional(),
  rotation: z.number().optional(),
  legend: z.record(z.string(), z.union([name, z.array(name)])).optional(),
});

const index = z.int().min(0);
const mesh = z.strictObject({
  id: name,
  file: z
    .strictObject({ name, text: z.string().optional(), base64: z.string().optional() })
    .optional()
    .describe("An OBJ or glTF file, with its buffers inside it."),
  vertices: list(metres, "In place of `file`: x, y and z of each vertex, in the world's axes."),
  triangles: list(index, "Three indices of vertices for each."),
  polygons: list(z.array(index).min(3), "The indices of each one's corners."),
  baked: MESH.baked.unwrap().optional(),
  level: z
    .strictObject({ vertices: z.array(metres), triangles: z.array(index) })
    .optional()
    .describe("With `baked` and `vertices`: the level's own triangles, which stop sight and shots."),
  scale: MESH.scale.unwrap().optional(),
  up: MESH.up.unwrap().optional(),
  origin: point.optional(),
  flipFaces: MESH.flipFaces.unwrap().optional(),
  radius: MESH.radius.unwrap().optional(),
  height: MESH.height.unwrap().optional(),
  step: MESH.step.unwrap().optional(),
  slope: MESH.slope.unwrap().optional(),
  cellSize: MESH.cellSize,
  links: MESH.links,
});

const region = z.strictObject({ ...REGION, id: name });

const layout = z.strictObject({
  grids: z.array(
    z.strictObject({
      id: name,
      tiles: z.array(z.string()),
      origin: point,
      rotation: z.number(),
      legend: z.record(z.string(), z.array(name)),
    }),
  ),
  meshes: list(
    z.strictObject({ id: name, digest: name, regions: z.array(region).optional() }),
    "A mesh whose digest differs is replaced.",
  ),
  portals: z.array(z.strictObject({ id: name, from: point, to: point })),
  links: z.array(z.strictObject({ id: name, from: point, to: point, ...LINK_SETTINGS })).optional(),
});

const entity = z.strictObject({
  id: ref,
  proto: name.optional().describe("Makes the entity, at `x` and `y`, if this id has none."),
  adopt: ref.optional().describe("Gives this id to an entity that is already there."),
  mirror: z.boolean().optional().describe("With `proto`: the host alone moves it, and no one can push it."),
  hosted: z
    .boolean()
    .optional()
    .describe("With `proto`, false makes one of the world's own, and `id` is only its name."),
  name: name.optional().describe("With `proto`. An id that is text serves by default."),
  x: metres.optional(),
  y: metres.optional(),
  z: height,
  facing: z.number().optional(),
  health: amount
    .optional()
    .describe("It stops at the maximum. Where the host owns damage, or makes the entity, more raises the maximum."),
  maxHealth: z.number().positive().optional().describe("In place of its prototype's."),
  factions: z.array(name).optional(),
  coins: z.int().min(0).optional(),
  blackboard: values.optional(),
  components: z
    .record(name, z.record(name, z.unknown()).nullable())
    .optional()
    .describe("By name: values for the components that a plugin defines. Null takes one away."),
});

/** All that a host can tell a simulation. Its parts are applied in this order. */
export const hostUpdate = z.strictObject({
  owns: z.strictObject({ movement: owner.optional(), damage: owner.optional() }).optional(),
  remove: list(ref, "Entities to take away."),
  removeGrids: list(name, "Grids to take away, with all that is on them."),
  grids: list(grid, "Grids to add. One with the id of an earlier one takes its place, and the bodies on that stay."),
  removeMeshes: list(name, "Meshes to take away, with all that is on them."),
  meshes: list(
    mesh,
    "Meshes to add. One with the id of an earlier one takes its place, and all that is on that stays.",
  ),
  layout: z
    .strictObject({
      before: layout,
      after: layout,
      meshes: list(mesh, "Those of `after` that are new or have changed."),
    })
    .optional()
    .describe(
      "Two versions of the map. What differs between them is changed, and all else stays as the run has left it.",
    ),
  tiles: list(z.strictObject({ x: metres, y: metres, z: height, tile: z.string() }), "Changes to single tiles."),
  removeRegions: list(name, "Regions of ground to take away."),
  regions: list(region, "Regions of ground to lay on meshes, each in place of any with its id."),
  doors: list(
    z.strictObject({ x: metres, y: metres, z: height, open: z.boolean().optional(), locked: z.boolean().optional() }),
    "Changes to doors.",
  ),
  portals: list(
    z.strictObject({ id: name, from: point.optional(), to: point.optional(), docked: z.boolean().optional() }),
    "Portals to add, move, dock or undock.",
  ),
  removeLinks: list(name, "Links to take away."),
  links: list(
    z.strictObject({
      id: name,
      from: point.optional(),
      to: point.optional(),
      ...LINK_SETTINGS,
      docked: z.boolean().optional(),
    }),
    "Links to add or define afresh or, without ends, to change, dock or undock.",
  ),
  entities: list(entity, "Entities to make or change."),
  moves: list(
    z.tuple([ref, metres, metres, z.number().nullable().optional(), metres.optional()]),
    "Positions, each as id, x, y and perhaps facing and z. A null facing is left as it is.",
  ),
  damage: list(
    z.strictObject({ target: ref, amount, by: ref.optional(), kind: name.optional() }),
    "Damage that has been done.",
  ),
  healing: list(z.strictObject({ target: ref, amount, by: ref.optional() }), "Health that has been restored."),
  sounds: list(
    z.strictObject({
      kind: z.enum(SOUND_KINDS),
      x: metres,
      y: metres,
      z: height,
      radius: amount,
      seconds: amount.optional(),
      by: ref.optional(),
    }),
    "Sounds and scents.",
  ),
  answers: list(
    z.strictObject({
      request: z.int(),
      status: z.enum(["running", "done", "failed"]),
      reason: name.optional(),
      blackboard: values.optional(),
    }),
    "Answers to remote operators' requests.",
  ),
});

export type HostUpdate = z.output<typeof hostUpdate>;
export type UpdatePart<Name extends keyof HostUpdate> =
  NonNullable<HostUpdate[Name]> extends readonly (infer Item)[] ? Item : NonNullable<HostUpdate[Name]>;

/** One entry of an update that could not be applied. */
export interface UpdateProblem {
  /** As in `entities[2].x`. */
  readonly at: string;
  readonly message: string;
}

type Move = UpdatePart<"moves">;

const isMetres = (given: unknown): boolean => typeof given === "number" && Math.abs(given) <= FURTHEST_METRES;

/** A host may send thousands of moves a tick, which the schema is slow to read. Undefined leaves it to the schema. */
function copyOfSoundMoves(moves: unknown): Move[] | undefined {
  if (!Array.isArray(moves)) return undefined;
  const copy: Move[] = [];
  for (let at = 0; at < moves.length; at++) {
    const move: unknown = moves[at];
    if (!Array.isArray(move)) return undefined;
    const id = move[0];
    const isRef = typeof id === "string" ? id.length > 0 && id.length <= LONGEST_NAME : Number.isSafeInteger(id);
    const isWhole =
      move.length === 3 ||
      ((move.length === 4 || (move.length === 5 && isMetres(move[4]))) &&
        (move[3] === null || Number.isFinite(move[3])));
    if (!isRef || !isWhole || !isMetres(move[1]) || !isMetres(move[2])) return undefined;
    copy.push(move.slice() as Move);
  }
  return copy;
}

/** An update of the wrong shape is refused whole. */
export function readUpdate(given: unknown): { update: HostUpdate } | { problems: UpdateProblem[] } {
  const moves = copyOfSoundMoves((given as HostUpdate | null | undefined)?.moves);
  const { data, error } = hostUpdate.safeParse(moves ? { ...(given as object), moves: [] } : given);
  if (data) return { update: moves ? { ...data, moves } : data };
  const placeOf = (path: readonly PropertyKey[]): string =>
    path.map((step, index) => (typeof step === "number" ? `[${step}]` : `${index ? "." : ""}${String(step)}`)).join("");
  return { problems: error.issues.slice(0, 20).map(({ path, message }) => ({ at: placeOf(path), message })) };
}
