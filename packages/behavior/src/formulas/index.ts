export { subjectOf } from "./forecast.js";
export {
  type Assignment,
  applyEffect,
  assignmentField,
  asTag,
  type Effect,
  effectOf,
  type Formula,
  formulaField,
  partsOf,
  testField,
} from "./formula.js";
export { FAR } from "./formula-tags.js";
