import type { Trick } from "../trick.js";
import { behindWall, deadEnd, headOn, holdPassage } from "./company.js";
import { circle, hitAndRun, kite, stroll, zigzag } from "./footwork.js";
import { duck, grenade } from "./grenades.js";
import { raid } from "./raid.js";
import { acrossGap, doorway, fromBehind, snipe, tinyHits } from "./shooting.js";
import { behindGlass, changeSides, container, largeBodies, noTarget, takeTurns } from "./targeting.js";

export const TRICKS: readonly Trick[] = [
  ...[fromBehind, snipe, acrossGap, doorway, tinyHits],
  ...[stroll, kite, circle, zigzag, hitAndRun],
  ...[container, noTarget, changeSides, behindGlass, takeTurns, largeBodies],
  ...[grenade, duck],
  ...[deadEnd, headOn, behindWall, holdPassage],
  raid,
];
