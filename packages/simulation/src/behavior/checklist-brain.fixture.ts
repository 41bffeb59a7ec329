// A whole kind of brain in one file, as a model for others. It runs a list of tasks from top to bottom.
import {
  Brain,
  BrainKind,
  Brains,
  compileOperator,
  courseOf,
  defineBrain,
  Flags,
  TaskList,
  TaskRunner,
  taskFailedEvent,
} from "@populace/behavior";
import { reference, tagged } from "@populace/content";
import { Registry } from "@populace/core";
import { z } from "zod";

const checklistKind = {
  type: "checklist",
  noun: "checklist",
  schema: z.object({ tasks: z.array(tagged("operator")).min(1) }),
  tagsOf: ({ tasks }) => tasks,
};

class ChecklistBrain extends Brain {
  constructor(kind, entity, checklist) {
    super(kind, entity);
    this.checklist = checklist;
    this.run = new TaskList(checklist.tasks);
  }
}

class ChecklistKind extends BrainKind {
  savedAs = "checklist";
  brains = this.writes(Brains);
  runner = this.writes(TaskRunner);
  flags = this.writes(Flags);
  checklists = new Registry("checklist");

  codec = {
    save: ({ checklist, run }, saving) => ({ checklist: checklist.label, run: run.save(saving) }),
    load: ({ checklist, run }, loading, entity) => {
      const brain = new ChecklistBrain(this, entity, this.checklists.need(checklist));
      brain.run.load(run, loading);
      return brain;
    },
  };

  start(npc, fields) {
    return new ChecklistBrain(this, npc.eid, this.checklists.need(fields.checklist.id));
  }

  update(brain, npc) {
    const { run, checklist } = brain;
    const isSound = run.updateBackground(this.runner);
    // Any task may have had this brain stopped, for example by removing its NPC.
    if (brain.run !== run) return "running";
    const status = isSound ? run.advance(this.runner) : "failed";
    if (status === "failed") {
      this.world.events.emit(taskFailedEvent, npc.eid, { task: run.culprit.name, reason: npc.failure });
      this.flags.failed(brain, checklist, run.culprit, npc.failure);
    }
    return status === "done" && !run.isDone ? "running" : status;
  }

  stop(brain, reason) {
    const { run } = brain;
    brain.run = new TaskList(brain.checklist.tasks);
    run.stop(this.runner, reason);
  }

  rebind(brain) {
    const checklist = this.checklists.get(brain.checklist.label);
    if (!checklist) return false;
    if (checklist.fingerprint !== brain.checklist.fingerprint) this.brains.stop(brain, "interrupted", "reloaded");
    brain.checklist = checklist;
    brain.run.tasks = checklist.tasks;
    return true;
  }

  explain({ checklist, run }) {
    return { lines: [`It is at task ${run.index + 1} of ${checklist.label}.`], data: { checklist: checklist.label } };
  }

  task({ run }) {
    return run.started ? run.tasks[run.index].name : undefined;
  }
}

const fields = { checklist: reference("checklist") };
const tagsOf = ({ checklist }) => checklist.value.tasks;

export const checklistFeature = defineBrain({
  name: "checklist",
  kind: ChecklistKind,
  component: { name: "Checklist", summary: "A brain that runs its `checklist` again and again.", fields, tagsOf },
  operator: { name: "RunChecklistOperator", summary: "Runs the `checklist` once.", fields, tagsOf },
  kinds: [checklistKind],
  setUp(world, content) {
    const { checklists } = world.use(ChecklistKind);
    checklists.clear();
    for (const { id, at, tasks } of content.all(checklistKind)) {
      const fingerprint = content.fingerprint("checklist", id);
      checklists.set(id, { ...courseOf(id, at), tasks: tasks.map(compileOperator), fingerprint });
    }
  },
});
