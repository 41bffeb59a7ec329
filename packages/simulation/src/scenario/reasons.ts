/** The commonest reasons. An operator may give any other. */
export const REASONS: readonly string[] = [
  ...["unreachable", "blocked", "stuck", "targetGone", "immobile", "incapacitated", "cancelled"],
  ...["noWeapon", "noAmmunition", "noSight", "outOfRange", "outOfReach", "noTarget", "conditionFailed"],
  ...["handEmpty", "handFull", "noHands", "noMedicine", "noMop", "noUse", "untreatable"],
  ...["tooHeavy", "cannotPay", "noStock", "unwilling", "noPurse"],
  ...["locked", "noKey", "noAccess", "notShut", "obstructed"],
  ...["threw", "failed", "noPlan", "recursion", "tooLong"],
  ...["interrupted", "noSchedule", "noSenses", "tooDeep", "busy"],
  ...["timedOut", "impossible", "noTeam", "cornered"],
  ...["invulnerable", "futile", "noSchedules", "noActivity", "noSpot", "standIn"],
];
