export function MapPanel(): null {
  return null;
}
