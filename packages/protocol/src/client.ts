/** The code that a client runs. It imports only types from the schemas, so a browser's bundle holds no validator. */
export { CloseCode } from "./close-code.js";
export { DIRECTIONS_HEADER, LOWEST_RATE, PROTOCOL_VERSION, STEPS_PER_METRE } from "./constants.js";
export * from "./mirror.js";
export { PartJoiner } from "./part-joiner.js";
