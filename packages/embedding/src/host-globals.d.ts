// What Node and browsers both have.
declare const console: { warn(text: string): void };
declare const performance: { now(): number };
