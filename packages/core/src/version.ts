/** The version that recordings are marked with. A test holds it equal to that of the root's package.json. */
export const POPULACE_VERSION = "0.2.0";
