export * from "./accounts.js";
export * from "./boss.js";
export * from "./heroes.js";
export * from "./magic.js";
export * from "./stealth.js";
export * from "./village.js";
