// The stored form of a workflow: see docs/workflow-format.md. Edits keep members not named here.

export type Box = [x: number, y: number, width: number, height: number];

export interface Size {
  width: number;
  height: number;
}

export interface Anchor {
  text?: string;
  box: Box;
}

export interface Key {
  pattern: string;
}

export interface Target {
  kind: "control" | "spot" | "line";
  text_height: number;
  own?: Anchor;
  label?: Anchor;
  field?: Box;
  keys?: Key[];
  drops_down?: boolean;
  anchors: Anchor[];
  picture?: string;
}

export interface Effect {
  change: "none" | "at_target" | "elsewhere" | "text";
  answer_buttons: number;
  appears?: string[];
  vanishes?: string[];
  shows?: string[];
  clears?: string[];
  looked_up?: string;
}

export interface Region {
  under?: string;
  above?: string;
  right_of?: string;
  left_of?: string;
}

export interface WantedField {
  into: string;
  about?: string;
  optional?: boolean;
}

export interface Reading {
  region?: Region;
  before?: string;
  after?: string;
  label?: string;
  words?: number;
  headings?: string[];
}

const QUESTIONS = ["extract", "ask", "validate", "decide"] as const;

export type Action =
  "click" | "drag" | "scroll" | "hover" | "key" | "type" | "read" | (typeof QUESTIONS)[number];

export interface Step extends Reading {
  id: string;
  from: string;
  to: string;
  action: Action;
  possible_write: boolean;
  effect: Effect;
  target?: Target;
  destination?: Target;
  button?: "left" | "middle" | "right";
  times?: number;
  modifiers?: string[];
  ticked?: boolean;
  notches?: [right: number, down: number];
  chord?: string;
  text?: Key;
  shown?: "as_typed" | "any_case" | "masked" | "hidden";
  capitals?: boolean;
  field_label?: string;
  into?: string;
  fresh?: boolean;
  gives_sub_rows?: boolean;
  prompt?: string;
  fields?: WantedField[];
  choices?: string[];
  confidence?: number;
  decides_alone?: boolean;
  when?: string;
  is?: string[];
  occasion?: "if_needed" | "if_shown" | "with_previous";
  screen?: string[];
  repeat?: "each" | "between";
  checks?: string[];
  rereads?: string[];
}

export type VariableType =
  "text" | "identifier" | "amount" | "date" | "choice" | "secret" | "table";

export interface Variable {
  name: string;
  type: VariableType;
  read?: boolean;
  vault?: boolean;
  notation?: string;
  converted?: boolean;
  choices?: string[];
}

export interface ScreenNode {
  id: string;
  name: string;
  pictures?: string[];
}

export interface ErrorNode {
  class: "business" | "system";
  landmarks: string[];
  way_back: Workflow;
}

export interface Noise {
  demonstration: number;
  gesture: number;
  reason: "stray" | "typo" | "detour" | "idle" | "dropped" | "kept";
}

export interface Workflow {
  format: number;
  name: string;
  demonstrations: number;
  variables: Variable[];
  nodes: ScreenNode[];
  edges: Step[];
  row_key?: string;
  business_key?: string[];
  errors?: ErrorNode[];
  noise?: Noise[];
  notes?: string[];
}

export function points(action: Action): boolean {
  return ["click", "drag", "scroll", "hover"].includes(action);
}

export function asksAModel(action: Action): boolean {
  return QUESTIONS.some((each) => each === action);
}

export function onlyReads(action: Action): boolean {
  return action === "read" || asksAModel(action);
}

/** The variables that a row gives. */
export function columnsOf(workflow: Workflow): Variable[] {
  return workflow.variables.filter(({ read, vault }) => !read && !vault);
}
