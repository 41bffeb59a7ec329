import { defineCommand, field } from "populace";

export const smite = defineCommand({
  name: "smite",
  fields: { who: field.entity(), amount: field.number({ default: 10 }) },
  run: ({ who, amount }, simulation) => simulation.damage(who, amount),
});
