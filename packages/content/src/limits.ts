/** What a file may hold. Each is far above real use, and is there so that a wrong file is refused rather than slow. */
export const LIMITS = {
  fileBytes: 40 * 1024 * 1024,
  /** Words, punctuation marks and runs of space in one YAML file. A block of tiles is one token. */
  yamlTokens: 1_000_000,
  nesting: 64,
  /** Values that the aliases of one file stand for, all told. */
  aliasedValues: 200_000,
  ancestors: 256,
  mapSide: 4096,
  worldTiles: 4 * 4096 * 4096,
  legendEntries: 4096,
  coordinate: 1e6,
} as const;
