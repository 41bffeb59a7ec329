export function TimelinePanel(): null {
  return null;
}
