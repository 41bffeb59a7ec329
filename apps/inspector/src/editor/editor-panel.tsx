export function EditorPanel(): null {
  return null;
}
