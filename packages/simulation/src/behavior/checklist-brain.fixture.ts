// A whole kind of brain in one file, as a model for others. It runs a list of tasks from top to bottom.
import {
  Brain,
  BrainKind,
  Brains,
  type Course,
  compileOperator,
  courseOf,
  defineBrain,
  Flags,
  type Npc,
  type Status,
  type StopReason,
  type StoredTaskList,
  type Task,
  TaskList,
  TaskRunner,
  taskFailedEvent,
} from "@populace/behavior";
import { type Account, type Feature, type PrototypeKind, reference, type Tagged, tagged } from "@populace/content";
import { type Codec, type Entity, Registry } from "@populace/core";
import { z } from "zod";

/** What a designer writes: `- { type: checklist, id: Chores, tasks: [...] }`. */
const checklistPrototype: PrototypeKind<{ tasks: Tagged[] }> = {
  type: "checklist",
  noun: "checklist",
  schema: z.object({ tasks: z.array(tagged("operator")).min(1) }),
  tagsOf: ({ tasks }) => tasks,
};

/** That, compiled. All NPCs share it. */
interface Checklist extends Course {
  readonly tasks: readonly Task[];
  readonly fingerprint: string;
}

/** The fields of the YAML component, and of the operator that runs the brain as a child. */
const fields = { checklist: reference<{ tasks: Tagged[] }>("checklist") };
type Fields = z.output<z.ZodObject<typeof fields>>;

class ChecklistBrain extends Brain {
  run: TaskList;

  constructor(
    kind: BrainKind,
    entity: Entity,
    public checklist: Checklist,
  ) {
    super(kind, entity);
    this.run = new TaskList(checklist.tasks);
  }
}

class ChecklistBrainKind extends BrainKind<ChecklistBrain, Fields> {
  readonly savedAs = "checklist";
  readonly checklists = new Registry<Checklist>("checklist");
  private readonly brains = this.writes(Brains);
  private readonly runner = this.writes(TaskRunner);
  private readonly flags = this.writes(Flags);

  readonly codec: Codec<ChecklistBrain> = {
    save: ({ checklist, run }, saving) => ({ checklist: checklist.label, run: run.save(saving) }),
    load: ({ checklist, run }: { checklist: string; run: StoredTaskList }, loading, entity) => {
      const brain = new ChecklistBrain(this, entity, this.checklists.need(checklist));
      brain.run.load(run, loading);
      return brain;
    },
  };

  start(npc: Npc, { checklist }: Fields): ChecklistBrain {
    return new ChecklistBrain(this, npc.eid, this.checklists.need(checklist.id));
  }

  update(brain: ChecklistBrain, npc: Npc): Status {
    const { run, checklist } = brain;
    const isBackgroundOk = run.updateBackground(this.runner);
    // Any task may have had this brain stopped, for example by removing its NPC, and `stop` replaces `run`.
    if (brain.run !== run) return "running";
    const status = isBackgroundOk ? run.advance(this.runner) : "failed";
    if (status === "failed" && run.culprit) {
      this.world.events.emit(taskFailedEvent, npc.eid, { task: run.culprit.name, reason: npc.failure });
      this.flags.failed(brain, checklist, run.culprit, npc.failure);
    }
    if (status !== "done") return status;
    if (!run.isDone) return "running";
    // Without this, failures would add up across successes.
    this.flags.succeeded(brain, checklist);
    return "done";
  }

  stop(brain: ChecklistBrain, reason: StopReason): void {
    const { run } = brain;
    brain.run = new TaskList(brain.checklist.tasks);
    run.stop(this.runner, reason);
  }

  rebind(brain: ChecklistBrain): boolean {
    const checklist = this.checklists.get(brain.checklist.label);
    if (!checklist) return false;
    if (checklist.fingerprint !== brain.checklist.fingerprint) this.brains.stop(brain, "interrupted", "reloaded");
    brain.checklist = checklist;
    brain.run.tasks = checklist.tasks;
    return true;
  }

  explain({ checklist, run }: ChecklistBrain): Account {
    return { lines: [`It is at task ${run.index + 1} of ${checklist.label}.`], data: { checklist: checklist.label } };
  }

  task({ run }: ChecklistBrain): string | undefined {
    return run.started ? run.tasks[run.index].name : undefined;
  }
}

const tagsOf = ({ checklist }: Fields): Tagged[] => checklist.value.tasks;

export const checklistFeature: Feature = defineBrain({
  name: "checklist",
  kind: ChecklistBrainKind,
  component: { name: "Checklist", summary: "A brain that runs its `checklist` again and again.", fields, tagsOf },
  operator: { name: "RunChecklistOperator", summary: "Runs the `checklist` once.", fields, tagsOf },
  kinds: [checklistPrototype],
  setUp(world, content) {
    const { checklists } = world.use(ChecklistBrainKind);
    checklists.clear();
    for (const { id, at, tasks } of content.all(checklistPrototype)) {
      const fingerprint = content.fingerprint("checklist", id);
      checklists.set(id, { ...courseOf(id, at), tasks: tasks.map(compileOperator), fingerprint });
    }
  },
});
