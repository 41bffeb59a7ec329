/** What lies at a point, apart from anything anchored there. */
export const Ground = { Floor: 0, Wall: 1, Void: 2 } as const;
export type Ground = (typeof Ground)[keyof typeof Ground];
