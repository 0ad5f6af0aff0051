import fc from "fast-check";
import { expect, test } from "vitest";
import { changeStep, insertStep, removeStep } from "./edits";
import { areSame, merge } from "./merge";
import { editedBy, sample } from "./samples.kit";
import type { Workflow } from "./workflow";

const stepOf = (workflow: Workflow, id: string) => workflow.edges.find((step) => step.id === id);

test("against an unchanged side, the other is taken whole", () => {
  fc.assert(
    fc.property(editedBy("me"), (mine) => {
      expect(merge(sample(), mine, sample(), "theirs")).toEqual({ workflow: mine, conflicts: [] });
      expect(merge(sample(), sample(), mine, "mine")).toEqual({ workflow: mine, conflicts: [] });
    }),
  );
});

test("each change is kept or is named as a conflict, and no step is doubled", () => {
  fc.assert(
    fc.property(editedBy("me"), editedBy("you"), (mine, theirs) => {
      const { workflow, conflicts } = merge(sample(), mine, theirs, "mine");
      expect(new Set(workflow.edges.map(({ id }) => id)).size).toBe(workflow.edges.length);
      for (const side of [mine, theirs])
        for (const { id } of [...side.edges, ...sample().edges]) {
          const isChanged = !areSame(stepOf(side, id), stepOf(sample(), id));
          if (isChanged && (side === mine || !conflicts.includes(id)))
            expect(stepOf(workflow, id)).toEqual(stepOf(side, id));
        }
    }),
  );
});

test("a step that one deletes and the other changes is a conflict", () => {
  const changed = changeStep(sample(), "tab", { chord: "F2" });
  const removed = removeStep(sample(), "tab");
  expect(merge(sample(), changed, removed, "mine")).toEqual({
    workflow: changed,
    conflicts: ["tab"],
  });
  expect(merge(sample(), changed, removed, "theirs").workflow).toEqual(removed);
});

test("steps are never mixed with those of a new build", () => {
  const mine = changeStep(sample(), "save", { chord: "F10" });
  const built = {
    ...sample(),
    edges: sample().edges.map((step) => ({ ...step, id: `new ${step.id}` })),
  };
  expect(merge(sample(), mine, built, "mine")).toEqual({ workflow: mine, conflicts: ["edges"] });
});

test("the same missing step, added by both, is not taken twice", () => {
  const [mine, theirs] = ["mine", "theirs"].map((id) => insertStep(sample(), 5, "key", id));
  expect(merge(sample(), mine, theirs, "theirs")).toEqual({
    workflow: theirs,
    conflicts: ["mine", "theirs"],
  });
});
