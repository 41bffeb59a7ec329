import { Digest, type MeshData, Store } from "@populace/core";

const digests = new WeakMap<MeshData, string>();

/** It stands for the mesh in the world's hash, which is taken as often as every tick. */
export function digestOf(data: MeshData): string {
  if (!digests.has(data)) {
    const digest = new Digest();
    digest.data(data);
    digests.set(data, digest.toString());
  }
  return digests.get(data) as string;
}

/** Holds each mesh's data for saves. They are large and never change, so the hash has only their digests. */
export class StoredMeshes extends Store {
  override readonly savedAs = "meshData";
  override readonly unhashed = true;
  /** By surface. */
  readonly byIndex = new Map<number, MeshData>();

  override save(): { index: number; data: MeshData }[] | undefined {
    return this.byIndex.size > 0 ? Array.from(this.byIndex, ([index, data]) => ({ index, data })) : undefined;
  }

  override restore(stored: readonly { index: number; data: MeshData }[]): void {
    for (const { index, data } of stored) this.byIndex.set(index, data);
  }
}
