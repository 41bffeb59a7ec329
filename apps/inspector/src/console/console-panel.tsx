export function ConsolePanel(): null {
  return null;
}
