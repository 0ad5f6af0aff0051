import fc from "fast-check";
import { changeStep, insertStep, moveStep, removeStep, STEP_KINDS } from "./edits";
import type { Workflow } from "./workflow";

fc.configureGlobal({ seed: 10, numRuns: 300 });

/** A form that is typed into, and saved. */
export function sample(): Workflow {
  const effect = { change: "elsewhere" as const, answer_buttons: 0 };
  const step = { from: "form", to: "form", possible_write: false, effect };
  return {
    format: 1,
    name: "invoices",
    demonstrations: 2,
    variables: [
      { name: "ipp", type: "identifier" },
      { name: "amount", type: "amount" },
    ],
    nodes: [
      { id: "list", name: "Patients" },
      { id: "form", name: "Facture" },
    ],
    edges: [
      { ...step, id: "open", from: "list", action: "key", chord: "ctrl+n" },
      { ...step, id: "ipp", action: "type", text: { pattern: "{ipp}" }, shown: "as_typed" },
      { ...step, id: "tab", action: "key", chord: "Tab" },
      {
        ...step,
        id: "amount",
        action: "type",
        text: { pattern: "{amount|0.#|0,00} €" },
        shown: "as_typed",
      },
      {
        ...step,
        id: "save",
        to: "list",
        action: "key",
        chord: "Return",
        possible_write: true,
        rereads: ["ipp", "amount"],
        checks: ["{ipp}"],
      },
    ],
  };
}

/** The sample, as one person has edited it. */
export function editedBy(person: string): fc.Arbitrary<Workflow> {
  const edit = fc.tuple(fc.nat(3), fc.nat(20), fc.nat(20));
  return fc.array(edit, { maxLength: 4 }).map((edits) =>
    edits.reduce((workflow, [kind, a, b], turn) => {
      const count = workflow.edges.length;
      const { id } = workflow.edges[a % count];
      return [
        insertStep(
          workflow,
          a % (count + 1),
          STEP_KINDS[b % STEP_KINDS.length],
          `${person} ${turn}`,
        ),
        removeStep(workflow, id),
        moveStep(workflow, a % count, b % count),
        changeStep(workflow, id, { checks: [`${person} ${turn}`] }),
      ][kind];
    }, sample()),
  );
}
