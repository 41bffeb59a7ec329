import type { PrototypeKind } from "@populace/content";
import { type ActionFields, actionSchema, type GoalFields, goalSchema, type RoleFields, roleSchema } from "./fields.js";
import { tagsOfAction, tagsOfGoal, tagsOfRole } from "./mentions.js";
import { checkAction, checkGoal } from "./validation.js";

export const actionKind: PrototypeKind<ActionFields> = {
  type: "plannerAction",
  noun: "action",
  schema: actionSchema,
  tagsOf: tagsOfAction,
  check: checkAction,
};

export const goalKind: PrototypeKind<GoalFields> = {
  type: "plannerGoal",
  noun: "goal",
  schema: goalSchema,
  tagsOf: tagsOfGoal,
  check: checkGoal,
};

export const roleKind: PrototypeKind<RoleFields> = {
  type: "plannerRole",
  noun: "role",
  schema: roleSchema,
  tagsOf: tagsOfRole,
};
