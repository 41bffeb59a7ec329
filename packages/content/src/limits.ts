/** What a file may hold. Each is far above real use, and is there so that a wrong file is refused rather than slow. */
export const LIMITS = {
  fileBytes: 40 * 1024 * 1024,
  /** Line ends and the marks that can start a value, in one YAML file. A row of tiles is one token. */
  yamlTokens: 500_000,
  syntaxErrors: 100,
  nesting: 64,
  /** Values that the aliases of one file stand for, all told. */
  aliasedValues: 200_000,
  ancestors: 256,
  variants: 256,
  mapSide: 4096,
  worldTiles: 4 * 4096 * 4096,
  legendEntries: 4096,
  coordinate: 1e6,
} as const;
