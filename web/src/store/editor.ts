// The workflows that are open for editing. Unsaved work stays while other pages are visited.
import { create } from "zustand";
import * as api from "../api";
import { begin, record, redo, undo, type History } from "../model/history";
import { areSame, choose, merge, type Merge, type Side } from "../model/merge";
import type { Workflow } from "../model/workflow";

export interface Draft {
  /** The stored version that the edits start from. */
  version: number;
  base: Workflow;
  history: History<Workflow>;
  selected?: string;
  /** Somebody else's version, until the person has chosen. */
  rival?: { version: number; workflow: Workflow; outcomes: Record<Side, Merge> };
  hasMerged?: boolean;
}

const useDrafts = create<{ drafts: ReadonlyMap<string, Draft> }>(() => ({ drafts: new Map() }));

export const useDraft = (name: string): Draft | undefined =>
  useDrafts(({ drafts }) => drafts.get(name));

const draftOf = (name: string): Draft | undefined => useDrafts.getState().drafts.get(name);

function put(name: string, draft: Draft): void {
  useDrafts.setState(({ drafts }) => ({ drafts: new Map(drafts).set(name, draft) }));
}

function update(name: string, change: (draft: Draft) => Partial<Draft>): void {
  const draft = draftOf(name);
  if (draft) put(name, { ...draft, ...change(draft) });
}

export function isUnsaved(draft: Draft | undefined): boolean {
  return draft !== undefined && !areSame(draft.history.present, draft.base);
}

export function hasUnsavedWork(): boolean {
  return [...useDrafts.getState().drafts.values()].some(isUnsaved);
}

/** Unless that would lose edits, which are merged when they are saved. */
export async function open(name: string, version: number): Promise<void> {
  const isWanted = (): boolean =>
    (draftOf(name)?.version ?? 0) < version && !isUnsaved(draftOf(name));
  const base = isWanted() && (await api.getVersion(name, version));
  if (base && isWanted())
    put(name, { version, base, history: begin(base), selected: draftOf(name)?.selected });
}

export function edit(name: string, change: (workflow: Workflow) => Workflow): void {
  update(name, ({ history }) => ({ history: record(history, change(history.present)) }));
}

export const select = (name: string, selected: string | undefined): void =>
  update(name, () => ({ selected }));
export const undoEdit = (name: string): void =>
  update(name, ({ history }) => ({ history: undo(history) }));
export const redoEdit = (name: string): void =>
  update(name, ({ history }) => ({ history: redo(history) }));

/** An undo past this would drop their changes unseen, so the history starts anew. */
export function takeIn(name: string, preferred: Side): void {
  update(name, ({ rival }) =>
    rival
      ? {
          version: rival.version,
          base: rival.workflow,
          history: begin(rival.outcomes[preferred].workflow),
          rival: undefined,
          hasMerged: true,
        }
      : {},
  );
}

export const putOffRival = (name: string): void => update(name, () => ({ rival: undefined }));

async function meetRival(name: string): Promise<void> {
  const {
    workflow: { newest },
    versions,
  } = await api.getOverview(name);
  const workflow = await api.getVersion(name, newest);
  update(name, ({ version, base, history: { present } }) => {
    const descends = versions.every((each) => each.version <= version || each.edited);
    const outcome = (side: Side): Merge =>
      descends ? merge(base, present, workflow, side) : choose(present, workflow, side);
    return {
      rival: {
        version: newest,
        workflow,
        outcomes: { mine: outcome("mine"), theirs: outcome("theirs") },
      },
    };
  });
  if (draftOf(name)?.rival?.outcomes.mine.conflicts.length === 0) takeIn(name, "mine");
}

export async function save(name: string): Promise<void> {
  const draft = draftOf(name);
  if (!draft) return;
  try {
    const { version } = await api.saveDraft(name, draft.history.present, draft.version);
    update(name, () => ({ version, base: draft.history.present, hasMerged: false }));
  } catch (error) {
    if (!api.failedWith(error, 409)) throw error;
    await meetRival(name);
  }
}
