// Each edit returns a new workflow, and leaves its parts fitting together where it can.
import { mapPatterns, renameHoles, variablesOf } from "./patterns";
import type { ErrorNode, Step, Variable, Workflow } from "./workflow";

export const STEP_KINDS = [
  "click",
  "tick",
  "type",
  "key",
  "scroll",
  "hover",
  "drag",
  "read_value",
  "read_table",
  "extract",
  "ask",
  "validate",
  "decide",
] as const;
export type StepKind = (typeof STEP_KINDS)[number];

const CLICK = { button: "left", times: 1 } as const;

// Nobody has seen what a new press does, so it may write until a person says otherwise.
const BLANKS: Record<StepKind, Partial<Step> & Pick<Step, "action">> = {
  click: { action: "click", ...CLICK, possible_write: true },
  tick: { action: "click", ...CLICK, ticked: true, possible_write: true },
  type: { action: "type", text: { pattern: "" }, shown: "as_typed" },
  key: { action: "key", chord: "", possible_write: true },
  scroll: { action: "scroll", notches: [0, 3] },
  hover: { action: "hover" },
  drag: { action: "drag", ...CLICK, possible_write: true },
  read_value: { action: "read", into: "" },
  read_table: { action: "read", into: "", headings: [] },
  extract: { action: "extract", region: {}, fields: [{ into: "" }] },
  ask: { action: "ask", prompt: "", into: "" },
  validate: { action: "validate", prompt: "" },
  decide: { action: "decide", prompt: "", into: "" },
};

export function newStep(kind: StepKind, id: string, screen: string): Step {
  const isPress = BLANKS[kind].possible_write && kind !== "tick";
  const effect = { change: isPress ? "elsewhere" : "none", answer_buttons: 0 } as const;
  return { id, from: screen, to: screen, possible_write: false, effect, ...BLANKS[kind] };
}

function screenBefore(steps: Step[], index: number, workflow: Workflow): string {
  return steps[index - 1]?.to ?? workflow.nodes[0]?.id ?? "";
}

export function changeStep(workflow: Workflow, id: string, change: Partial<Step>): Workflow {
  const edges = workflow.edges.map((step) => (step.id === id ? { ...step, ...change } : step));
  return { ...workflow, edges };
}

export function insertStep(
  workflow: Workflow,
  index: number,
  kind: StepKind,
  id: string,
): Workflow {
  const { edges } = workflow;
  const step = newStep(kind, id, screenBefore(edges, index, workflow));
  if (edges[index - 1]?.repeat && edges[index]?.repeat) step.repeat = "each";
  const inserted = { ...workflow, edges: edges.toSpliced(index, 0, step) };
  // Typed text is read once more before its form is saved.
  const save = edges.slice(index).find((each) => each.possible_write);
  return kind === "type" && save?.from === step.from
    ? changeStep(inserted, save.id, { rereads: [...(save.rereads ?? []), id] })
    : inserted;
}

export function removeStep(workflow: Workflow, id: string): Workflow {
  const without = (ids?: string[]): string[] | undefined => ids?.filter((each) => each !== id);
  const edges = workflow.edges
    .filter((step) => step.id !== id)
    .map((step) =>
      step.rereads?.includes(id) || step.effect.clears?.includes(id)
        ? {
            ...step,
            rereads: without(step.rereads),
            effect: { ...step.effect, clears: without(step.effect.clears) },
          }
        : step,
    );
  return { ...workflow, edges };
}

/** A step that stays on its screen takes that of its new place. */
export function moveStep(workflow: Workflow, from: number, to: number): Workflow {
  const step = workflow.edges[from];
  if (!step || to === from || to < 0 || to >= workflow.edges.length) return workflow;
  const others = workflow.edges.toSpliced(from, 1);
  const screen = screenBefore(others, to, workflow);
  const moved = step.from === step.to ? { ...step, from: screen, to: screen } : step;
  return { ...workflow, edges: others.toSpliced(to, 0, moved) };
}

export function addVariable(workflow: Workflow, variable: Variable): Workflow {
  return workflow.variables.some(({ name }) => name === variable.name)
    ? workflow
    : { ...workflow, variables: [...workflow.variables, variable] };
}

export function changeVariable(
  workflow: Workflow,
  name: string,
  change: Partial<Variable>,
): Workflow {
  const variables = workflow.variables.map((each) =>
    each.name === name ? { ...each, ...change } : each,
  );
  return { ...workflow, variables };
}

export function removeVariable(workflow: Workflow, name: string): Workflow {
  return { ...workflow, variables: workflow.variables.filter((each) => each.name !== name) };
}

export function renameVariable(workflow: Workflow, from: string, to: string): Workflow {
  if (!to || workflow.variables.some(({ name }) => name === to)) return workflow;
  const rename = <Name extends string | undefined>(name: Name): Name | string =>
    name === from ? to : name;
  return {
    ...changeVariable(workflow, from, { name: to }),
    row_key: rename(workflow.row_key),
    business_key: workflow.business_key?.map(rename),
    edges: workflow.edges.map((step) => ({
      ...mapPatterns(step, (pattern) => renameHoles(pattern, from, to)),
      when: rename(step.when),
      into: rename(step.into),
      fields: step.fields?.map((field) => ({ ...field, into: rename(field.into) })),
    })),
  };
}

/** The variables that a step reads out: its own, a table's cells, or extracted fields. */
export function variablesReadBy(step: Step): string[] {
  const cells = step.gives_sub_rows ? (step.headings ?? []) : [];
  const fields = step.fields?.map(({ into }) => into).filter(Boolean) ?? [];
  return step.into ? [step.into, ...cells.map((heading) => `table.${heading}`)] : fields;
}

/** The numbers, from 1, of the steps that need the variable or fill it. */
export function stepsUsing(workflow: Workflow, name: string): number[] {
  return workflow.edges.flatMap((step, index) =>
    [...variablesOf(step), ...variablesReadBy(step)].includes(name) ? [index + 1] : [],
  );
}

export function changeReading(workflow: Workflow, id: string, change: Partial<Step>): Workflow {
  const changed = changeStep(workflow, id, change);
  const step = changed.edges.find((each) => each.id === id);
  return (step ? variablesReadBy(step) : []).reduce(
    (all, name, index) =>
      addVariable(all, {
        name,
        type:
          index === 0 && step?.headings ? "table" : step?.action === "decide" ? "choice" : "text",
        read: true,
      }),
    changed,
  );
}

/** A message that Escape closes. */
export function newError(name: string, id: string): ErrorNode {
  const escape = { ...newStep("key", id, id), chord: "Escape", possible_write: false };
  const nodes = [{ id, name: "" }];
  return {
    class: "business",
    landmarks: [],
    way_back: { format: 1, name, demonstrations: 1, variables: [], nodes, edges: [escape] },
  };
}
