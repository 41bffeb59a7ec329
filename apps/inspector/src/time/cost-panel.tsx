export function CostPanel(): null {
  return null;
}
