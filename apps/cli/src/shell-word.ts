/** An argument as it must be typed, for a command that we suggest. */
export function shellWord(word: string): string {
  if (/^[\p{L}\p{N}_./:@%+=,-]+$/u.test(word)) return word;
  // Double quotes work in every shell, but only the Windows ones leave these characters alone inside them.
  const isPlain = process.platform === "win32" || !/["$`\\!]/.test(word);
  return isPlain ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
