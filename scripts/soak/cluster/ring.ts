const COURIER = `
- type: htnCompound
  id: Deliver
  branches:
    - tasks:
        - !type:HTNPrimitiveTask { operator: !type:PickAccessibleOperator { rangeKey: IdleRange } }
        - !type:HTNPrimitiveTask { operator: !type:MoveToOperator {} }
        - !type:HTNPrimitiveTask { operator: !type:PickPortalOperator {} }
        - !type:HTNPrimitiveTask { operator: !type:MoveToOperator { rangeKey: PortalRange } }

- type: entity
  id: Courier
  parent: Walker
  components:
    - { type: Health, max: 1000 }
    - { type: Inventory }
    - { type: HTN, rootTask: Deliver, blackboard: { IdleRange: 12 } }
`;
const SIDE = 20;

/** What a courier is given at the start, and must still have at the end. None of it comes from its prototype. */
export interface Marks {
  readonly health: number;
  readonly jewels: number;
  readonly seal: number;
}

export interface Ring {
  readonly files: Record<string, string>;
  readonly worlds: readonly string[];
  readonly couriers: ReadonlyMap<string, Marks>;
}

/** Worlds that each have portals to two others, and couriers who walk through them for ever. */
export function ring(count: number, each: number, checkpointSeconds: number): Ring {
  const worlds = Array.from({ length: count }, (_, index) => `w${index}`);
  const couriers = new Map<string, Marks>();
  const cluster = {
    checkpointSeconds,
    prototypes: ["courier.yml"],
    worlds: worlds.map((name) => ({ name, file: `${name}.yml` })),
  };
  const files: Record<string, string> = { "cluster.yml": JSON.stringify(cluster), "courier.yml": COURIER };
  worlds.forEach((world, index) => {
    const own = Array.from({ length: each }, (_, number) => {
      const seal = couriers.size + 1;
      const marks = { health: 1000 - (seal % 900) - 1, jewels: seal % 3, seal };
      couriers.set(`${world}-${number}`, marks);
      return { name: `${world}-${number}`, ...marks };
    });
    files[`${world}.yml`] = JSON.stringify({
      seed: index,
      grids: [{ id: "hall", tiles: `${".".repeat(SIDE)}\n`.repeat(SIDE) }],
      portals: [1, 5].map((step, end) => ({
        from: end ? [SIDE - 0.5, 0.5] : [0.5, 0.5],
        world: worlds[(index + step) % count],
        to: [SIDE / 2, SIDE - 2],
      })),
      spawn: own.map(({ name, seal }) => ({
        proto: "Courier",
        name,
        in: [0, SIDE / 2, SIDE, SIDE / 2],
        blackboard: { Seal: seal },
      })),
      script: own.flatMap(({ name, health, jewels }) =>
        [`damage ${name} ${1000 - health}`, ...Array(jewels).fill(`give ${name} Jewel`)].map((run) => ({
          time: 0,
          run,
        })),
      ),
    });
  });
  return { files, worlds, couriers };
}
