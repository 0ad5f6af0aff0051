import fc from "fast-check";
import { expect, test } from "vitest";
import {
  changeReading,
  changeStep,
  insertStep,
  moveStep,
  removeStep,
  renameVariable,
  stepsUsing,
} from "./edits";
import { begin, record, redo, undo } from "./history";
import { holeFor, holesIn, readable, variablesOf } from "./patterns";
import { findProblems } from "./problems";
import { startFromT2a } from "./questions";
import { editedBy, sample } from "./samples.kit";
import type { Step, Workflow } from "./workflow";

const ids = (workflow: Workflow) => workflow.edges.map(({ id }) => id);

test("after any edits, each step names only steps and screens that exist", () => {
  fc.assert(
    fc.property(editedBy("me"), (workflow) => {
      expect(new Set(ids(workflow)).size).toBe(workflow.edges.length);
      for (const step of workflow.edges) {
        expect(["list", "form"]).toEqual(expect.arrayContaining([step.from, step.to]));
        expect(ids(workflow)).toEqual(expect.arrayContaining(step.rereads ?? []));
      }
    }),
  );
});

test("a new typing step is read once more before its form is saved", () => {
  const typed = insertStep(sample(), 2, "type", "new");
  expect(typed.edges.at(-1).rereads).toEqual(["ipp", "amount", "new"]);
  expect(removeStep(typed, "new")).toEqual(sample());
});

test("a new press may write, until a person says otherwise", () => {
  for (const kind of ["click", "key", "drag", "tick"] as const)
    expect(insertStep(sample(), 0, kind, "new").edges[0].possible_write).toBe(true);
});

test("a step that is moved takes the screen of its new place", () => {
  expect(moveStep(sample(), 2, 0).edges[0]).toMatchObject({ id: "tab", from: "list", to: "list" });
});

test("a variable takes any name, wherever it is used, and keeps its notations", () => {
  const names = fc.string({ unit: fc.constantFrom(..."ab{}|\\é "), minLength: 1 });
  fc.assert(
    fc.property(names, (name) => {
      const renamed = renameVariable({ ...sample(), business_key: ["amount"] }, "amount", name);
      expect(holesIn(holeFor(name))).toEqual([name]);
      expect(variablesOf(renamed.edges[3])).toEqual([name]);
      expect(readable(renamed.edges[3].text.pattern)).toBe(`{${name}} €`);
      expect(renamed.business_key).toEqual([name]);
      expect(renameVariable(renamed, name, "amount").edges).toEqual(sample().edges);
    }),
  );
});

test("undo and redo go through every state, in order", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: 1 })), (states) => {
      let history = states.reduce(record, begin(0));
      for (const state of [0, ...states].toReversed()) {
        expect(history.present).toBe(state);
        history = undo(history);
      }
      for (const state of states) expect((history = redo(history)).present).toBe(state);
    }),
  );
});

test.each<[string, Partial<Step>, RegExp]>([
  ["ipp", { text: { pattern: "{nir}" } }, /no variable \{nir\}/],
  ["tab", { chord: "" }, /Give its key/],
  ["tab", { action: "click" }, /Choose its target/],
  ["tab", { occasion: "if_shown" }, /text of the screen/],
  ["tab", { repeat: "each" }, /groups the lines/],
  ["open", { occasion: "with_previous" }, /No step comes before/],
  ["save", { effect: { change: "none", answer_buttons: 0 } }, /nothing shows/],
  ["save", { possible_write: false }, /entered twice/],
])("a problem shows at its step: %s %j", (id, change, words) => {
  expect(findProblems(sample())).toEqual([]);
  expect(findProblems(changeStep(sample(), id, change))).toMatchObject([
    { place: id, words: expect.stringMatching(words) },
  ]);
});

test("a value cannot be typed before it is read", () => {
  const reading = changeReading(insertStep(sample(), 5, "read_value", "read"), "read", {
    into: "number",
    label: "N°",
  });
  const typing = changeStep(reading, "ipp", { text: { pattern: "{number}" } });
  expect(findProblems(typing)).toMatchObject([{ place: "ipp", blocks: true }]);
  expect(findProblems(moveStep(typing, 5, 0))).toEqual([]);
});

test("a variable is used by the step that fills it, in any way", () => {
  const reading = (kind: "extract" | "read_table", part: Partial<Step>) =>
    changeReading(insertStep(sample(), 1, kind, "new"), "new", part);
  expect(stepsUsing(reading("extract", { fields: [{ into: "ward" }] }), "ward")).toEqual([2]);
  const table = reading("read_table", { into: "acts", headings: ["code"], gives_sub_rows: true });
  expect(stepsUsing(table, "table.code")).toEqual([2]);
  expect(stepsUsing(table, "ipp")).toEqual([3, 6]);
});

function asking(kind: "ask" | "decide", part: Partial<Step>): Workflow {
  const change = { prompt: "Which, for {ipp}?", into: "answer", ...part };
  return changeReading(insertStep(sample(), 0, kind, "model"), "model", change);
}

test("the T2A example is a whole step, which a person approves", () => {
  const workflow = startFromT2a(insertStep(sample(), 0, "decide", "model"), "model");
  expect(findProblems(workflow)).toEqual([]);
  expect(workflow.edges[0].choices).toEqual(["Forfait", "UHCD"]);
  expect(workflow.edges[0].decides_alone).toBeUndefined();
});

test.each<[Workflow, Partial<Step>, RegExp | undefined]>([
  [asking("ask", {}), {}, undefined],
  [asking("ask", { prompt: "Which?" }), {}, /text from the screen/],
  [asking("ask", { into: "amount" }), {}, /new variable/],
  [asking("ask", {}), { when: "answer" }, /only a decision/],
  [asking("decide", { choices: ["A", "a"] }), {}, /two different/],
  [asking("decide", { choices: ["A", "B"] }), { when: "answer", is: ["b"] }, undefined],
  [asking("decide", { choices: ["A", "B"] }), { when: "answer", is: ["C"] }, /no such answer/],
])("a model's answer reaches only so far: %#", (workflow, change, words) => {
  expect(findProblems(changeStep(workflow, "tab", change)).map((each) => each.words)).toEqual(
    words ? [expect.stringMatching(words)] : [],
  );
});
