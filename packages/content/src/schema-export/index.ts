export type {
  FieldDescription,
  TagDescription,
  TypeDescription,
  ValueDescription,
  Vocabulary,
} from "../schema/descriptions.js";
export { type TagSource, tagSource } from "../schema/tags.js";
export { describeCluster, describeVocabulary, describeWorld, tagNames } from "./describe-vocabulary.js";
export { type JsonSchema, prototypesSchema, worldSchema } from "./json-schema.js";
