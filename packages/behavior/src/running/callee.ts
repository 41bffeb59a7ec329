import type { Declared, Fields, StoreClasses } from "@populace/core";

/** How much the running function of a definition may do: only look, predict as well, or act. A brain's own code has `None`. */
export const Scope = { None: 0, Looks: 1, Plans: 2, Acts: 3 } as const;
export type Scope = (typeof Scope)[keyof typeof Scope];

/** What `Npc` reads of a definition to call it. Definitions come in every shape, which V8 is slow to read, and this has one. */
export class Callee {
  readonly name: string;
  readonly uses: StoreClasses | undefined;

  constructor(readonly definition: Pick<Declared<Fields, StoreClasses>, "name" | "uses">) {
    this.name = definition.name;
    this.uses = definition.uses;
  }
}
