/** Whether two values are the same as JSON, in which the order of keys counts. */
export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
