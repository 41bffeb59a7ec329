export function SidePanel(): null {
  return null;
}
