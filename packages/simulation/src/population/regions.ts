import { defineCommand, field, type RegionSettings } from "@populace/content";
import { type Command, CommandError, type World } from "@populace/core";
import { convexOutline, GroundKinds, Meshes, type MeshSurface } from "@populace/navigation";
import { Spawner } from "./spawner.js";
import { groundNamed } from "./tile-contents.js";

/** In the command, in place of a kind of ground. */
const PLAIN = ".";

/** Gives a part of a mesh, or of any mesh there, a kind of ground. Throws a `CommandError` if it cannot. */
export function setRegion(
  world: World,
  { id, ground, in: box, outline: corners, z }: RegionSettings,
  mesh?: MeshSurface,
): void {
  const { content } = world.use(Spawner);
  if (!box === !corners) throw new CommandError('a region needs either "in" or "outline"');
  const [x, y, width, height] = box ?? [0, 0, 0, 0];
  const outline = convexOutline(
    corners ?? [
      [x, y],
      [x + width, y],
      [x + width, y + height],
      [x, y + height],
    ],
  );
  const kind = ground === undefined ? undefined : groundNamed(ground, content);
  if (ground !== undefined && !kind)
    throw CommandError.unknown(
      "kind of ground",
      ground,
      [...content.entityIds()].filter((other) => groundNamed(other, content)),
    );
  const meshes = world.use(Meshes);
  const region = { id, ground: 0, outline, z };
  const under = meshes.needUnder(region, mesh ? [mesh] : meshes.all());
  meshes.setRegion({ ...region, ground: kind ? world.use(GroundKinds).define(kind) : 0 }, under);
}

const region = defineCommand({
  name: "region",
  summary: `Gives a rectangle of a mesh a kind of ground, or with ${PLAIN} plain floor`,
  fields: {
    id: field.text(),
    ground: field.text(),
    x: field.number(),
    y: field.number(),
    width: field.number({ min: 0 }),
    height: field.number({ min: 0 }),
    z: field.height(),
  },
  run({ id, ground, x, y, width, height, z }, { world }) {
    setRegion(world, { id, ground: ground === PLAIN ? undefined : ground, in: [x, y, width, height], z });
    return { text: `${id} is now ${ground === PLAIN ? "plain floor" : ground}`, data: { region: id, ground } };
  },
});

const unregion = defineCommand({
  name: "unregion",
  summary: "Removes a region of ground from a mesh",
  fields: { region: field.text() },
  completions: (world) => ({
    REGION: world
      .use(Meshes)
      .all()
      .flatMap(({ regions }) => regions.map(({ id }) => id)),
  }),
  run({ region: id }, { world }) {
    world.use(Meshes).removeRegion(id);
    return { text: `${id} is removed`, data: { region: id } };
  },
});

export const regionCommands: readonly Command[] = [region, unregion];
