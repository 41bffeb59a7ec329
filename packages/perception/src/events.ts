import { field } from "@populace/content";
import { defineEvent } from "@populace/core";

export const newEnemyEvent = defineEvent({
  name: "newEnemy",
  summary: "Its [senses](senses.md) choose or recall an enemy, or its squad gives it one",
  fields: { target: field.entity() },
  frequent: true,
});
