/** Each type of event that the built-in features emit, with its own fields. */
export const EVENT_FIELDS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    plan: ["root", "traversal"],
    planFailed: ["reason", "message"],
    task: ["task"],
    taskFailed: ["task", "reason"],
    error: ["task", "message", "file", "line"],
    arrived: [],
    moveFailed: ["reason"],
    crossedPortal: [],
    path: ["status", "length"],
    shot: ["target"],
    missed: ["target"],
    damaged: ["amount", "health", "by"],
    critical: ["by"],
    died: ["by"],
    destroyed: ["by"],
    pried: ["target"],
    climbed: ["target"],
    opened: ["by"],
    shut: [],
    said: ["text", "hidden"],
    standIn: ["task", "result", "duration"],
    healed: ["amount", "health", "by"],
    revived: ["by"],
    pickedUp: ["target"],
    equipped: ["target"],
    dropped: ["target", "reason"],
    loadedGun: ["target", "amount"],
    ate: ["target", "level", "left"],
    drank: ["target", "level", "left"],
    cleaned: ["target", "left"],
    freed: ["from"],
    spawned: ["proto"],
    removed: [],
    respawnFailed: ["proto", "reason"],
    slept: [],
    woke: [],
    docked: ["portal"],
    undocked: ["portal"],
    flagged: ["flag", "message"],
    reloaded: ["files", "updated"],
    rewound: ["from"],
    break: ["breakpoint", "task", "on", "message"],
    commandFailed: ["line", "message"],
  }),
);

/** The fields that hold an entity's id, for which an expectation may give a name. */
export const ENTITY_FIELDS: readonly string[] = ["by", "target"];

/** The commonest reasons. An operator may give any other. */
export const REASONS: readonly string[] = [
  ...["unreachable", "blocked", "stuck", "targetGone", "immobile", "incapacitated", "cancelled"],
  ...["noWeapon", "noAmmunition", "noSight", "outOfRange", "outOfReach", "noTarget", "conditionFailed"],
  ...["handEmpty", "handFull", "noHands", "noMedicine", "noMop", "noUse", "untreatable"],
  ...["threw", "failed", "noPlan", "recursion", "tooLong"],
];
