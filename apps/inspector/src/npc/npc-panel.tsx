export function NpcPanel(): null {
  return null;
}
