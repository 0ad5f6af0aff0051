import type { Problem } from "../../model/problems";
import type { Step, Workflow } from "../../model/workflow";

/** What each part of the editor is given. */
export interface Editing {
  name: string;
  workflow: Workflow;
  problems: Problem[];
  /** So the ledger may know some of its rows. */
  hasRun: boolean;
  selected?: string;
  change: (edit: (workflow: Workflow) => Workflow) => void;
  select: (id: string | undefined) => void;
}

export interface StepEditing extends Editing {
  step: Step;
  /** For the selector to start from. */
  picture?: string;
}

export interface PartProps extends StepEditing {
  set: (part: Partial<Step>) => void;
}
