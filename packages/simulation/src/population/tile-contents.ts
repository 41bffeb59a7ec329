import { type Content, Diagnostics } from "@populace/content";
import { CommandError } from "@populace/core";
import {
  floorOfKind,
  type GroundKind,
  type GroundKinds,
  groundKindOf,
  type TileGround,
  type TileKind,
} from "@populace/navigation";

/** The kind of ground with this id, if it is one. What is wrong with a prototype is reported where it is named. */
export function groundNamed(id: string, content: Content): GroundKind | undefined {
  return groundKindOf(content.entity(id, new Diagnostics()));
}

/** The prototypes of a tile that are entities. The others are its ground. */
export function entitiesOn({ anchored }: TileKind, content: Content): string[] {
  return anchored.filter((id) => !groundNamed(id, content));
}

/** Throws a `CommandError` if the prototypes of one tile name more than one kind of ground. */
export function groundAmong(prototypes: readonly string[], content: Content): GroundKind | undefined {
  const [first, second] = prototypes.flatMap((id) => groundNamed(id, content) ?? []);
  if (second) throw new CommandError(`a tile has one kind of ground, and this has both ${first.id} and ${second.id}`);
  return first;
}

/** Throws the `CommandError` that laying tiles with these lists of prototypes would, and changes nothing. */
export function checkGrounds(tiles: Iterable<readonly string[]>, content: Content, kinds: GroundKinds): void {
  kinds.needRoom([...tiles].flatMap((prototypes) => groundAmong(prototypes, content)?.id ?? []));
}

/** What a grid holds for a tile. Its kind of ground is added to the world's, if that is new. */
export function groundOfTile({ ground, anchored }: TileKind, content: Content, kinds: GroundKinds): TileGround {
  const kind = groundAmong(anchored, content);
  return kind ? floorOfKind(kinds.define(kind)) : ground;
}
