/** Rows as lines of text, with each column as wide as its widest cell. */
export function table(rows: readonly (readonly string[])[], widthOf = (cell: string) => cell.length): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  const pad = (cell: string, column: number): string => cell + " ".repeat(widths[column] - widthOf(cell));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

/** Nested data as indented lines of `key: value`, with numbers cut to what a person needs. */
export function outline(data: Readonly<Record<string, unknown>>, indent = ""): string {
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toFixed(3)) : value;
  const lines = Object.entries(data).map(([key, value]) => {
    const isSection =
      typeof value === "object" && value !== null && !Array.isArray(value) && Object.keys(value).length > 1;
    if (isSection) return `${indent}${key}:\n${outline(value as Record<string, unknown>, `${indent}  `)}`;
    return `${indent}${key}: ${typeof value === "string" ? value : JSON.stringify(value, rounded)}`;
  });
  return lines.join("\n");
}
