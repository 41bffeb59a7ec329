// Control characters but the line feed, and the marks that reorder or break the text around them.
const UNPRINTABLE = /[^\P{Cc}\n]|[\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Text from files and servers, made safe for a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => (character === "\t" ? " " : "\ufffd"));
}

/** Replaces the control, line-break and bidirectional characters in a player's text, which could mislead a terminal. */
export function defused(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, "\ufffd");
}
