import type { Diagnostic } from "@populace/content";

/** Faults in content that show only while it runs. Each is told once, however many NPCs meet it. */
export class Problems {
  private readonly told = new Set<string>();
  private readonly listeners: ((problem: Diagnostic) => void)[] = [];
  /** Problems found before any listener was added. */
  private readonly unheard: Diagnostic[] = [];

  listen(listener: (problem: Diagnostic) => void): void {
    this.listeners.push(listener);
    for (const problem of this.unheard.splice(0)) listener(problem);
  }

  dropUnheard(): void {
    this.unheard.length = 0;
  }

  /** After a reload: forgets what has been reported, since the locations have changed. */
  startAfresh(): void {
    this.told.clear();
  }

  report(problem: Diagnostic): void {
    const place = `${problem.severity} ${problem.at.file}:${problem.at.line}:${problem.at.column} `;
    if (this.told.has(place)) return;
    this.told.add(place);
    if (this.listeners.length === 0) this.unheard.push(problem);
    for (const listener of this.listeners) listener(problem);
  }
}
