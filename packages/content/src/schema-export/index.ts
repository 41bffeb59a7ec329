export { type TagSource, tagSource } from "../tags.js";
export { describeCluster, describeVocabulary, describeWorld, tagNames } from "./describe-vocabulary.js";
export type {
  FieldDescription,
  TagDescription,
  TypeDescription,
  ValueDescription,
  Vocabulary,
} from "./descriptions.js";
export { type JsonSchema, prototypesSchema, worldSchema } from "./json-schema.js";
