// See docs/openapi.yaml.
import type { Action, Box, Reading, Target } from "../model/workflow";

export type Role = "viewer" | "operator" | "author" | "administrator";

export interface Me {
  name: string;
  role: Role;
  kind: "account" | "token" | "owner";
}

/** An account or a token. */
export interface Holder {
  name: string;
  role: Role;
  created: number;
  by: string;
}

export type Autonomy = "OBSERVATION" | "COACHING" | "AUTO_CANDIDATE" | "AUTO_CONFIRMED";

export interface Standing {
  state: Autonomy;
  demonstrations: number;
  coached_rows: number;
  rows: number;
  may_be_approved: boolean;
  thresholds: Record<
    "demonstrations" | "coached_rows" | "accepted" | "supervised_rows" | "success",
    number
  >;
}

export interface Day extends Record<
  "last" | "done" | "failed" | "uncertain" | "heals" | "freezes" | "done_ms",
  number
> {
  day: string;
}

export interface Summary {
  name: string;
  demonstrations: number;
  newest: number;
  deployed: number;
  standing?: Standing;
  days?: Day[];
  problem?: string;
}

export interface Version {
  version: number;
  time: number;
  user: string;
  words: string;
  edited: boolean;
  tested: boolean;
  deployed: boolean;
}

export interface Overview {
  workflow: Summary;
  versions: Version[];
}

export interface Change {
  change: "added" | "removed" | "changed";
  says: string;
  was?: number;
  is?: number;
  parts?: string[];
}

export interface Gesture {
  number: number;
  action: Action;
  times: number;
  text?: string;
  picture?: string;
  x: number;
  y: number;
}

export interface Demonstration {
  id: string;
  gestures: Gesture[];
}

export interface Still {
  id: string;
  step: number;
  picture: string;
  width: number;
  height: number;
  box?: Box;
}

export interface Exception {
  id: string;
  status: "failed" | "uncertain";
  time: string;
  reason: string;
  lines: Record<string, string>[];
  picture?: string;
  film: Still[];
  ruling?: Ruling;
}

export interface Ruling {
  key: string;
  choices: string[];
  source: { values: Record<string, string>; screen?: string };
  model?: string;
  answer?: string;
  confidence?: number;
  reason?: string;
  quotes?: string[];
  doubt?: string;
  chosen?: string;
}

export interface ModelSetting {
  name: string;
  value?: string;
  usual?: string;
  is_fixed: boolean;
}

export interface LocalModel {
  name: string;
  title: string;
  purpose: string;
  licence: string;
  repository: string;
  megabytes: number;
  state: "absent" | "partial" | "installed" | "unusable";
  trouble?: string;
  /** These two are of the latest pull. */
  percent?: number;
  problem?: string;
}

export interface Review {
  rows: Exception[];
  count: number;
  offers: { step: number; words: string }[];
}

export type Tier = "fast" | "smart" | "think";

export interface StepEvent {
  event: "step";
  row: number;
  step: number;
  box?: Box;
  tier?: Tier;
  evidence?: string;
}

export type RowStatus = "done" | "failed" | "uncertain" | "skipped";

export interface RowEvent {
  event: "row";
  row: number;
  status: RowStatus;
  reason: string;
  earlier: boolean;
  seconds: number;
  rehearsed?: boolean;
  corrected?: boolean;
  step?: number;
  values?: Record<string, unknown>;
  steps?: { step: number; tier?: Tier; evidence?: string; verified: boolean }[];
}

export type JobEvent = StepEvent | RowEvent;

export interface Question {
  number: number;
  id: string;
  says: string;
  values: Record<string, string>;
  may_save: boolean;
  may_correct: boolean;
}

export interface Job {
  id: string;
  kind: "recording" | "build" | "test" | "run";
  workflow: string;
  version: number;
  screen: number;
  state: "starting" | "going" | "ended";
  rows?: number;
  problem?: string;
  has_results?: boolean;
  news?: string;
  step?: StepEvent;
  question?: Question;
}

export type Order = "stop" | "pause" | "resume" | "restart_viewer" | "yes" | "no";

export interface SheetChoice {
  sheet?: string;
  tab?: string;
  encoding?: string;
}

export interface Preview {
  columns: { name: string; used: boolean }[];
  rows: string[][];
  count: number;
  check?: {
    problem?: string;
    faults: string[];
    faulty_rows: number;
    equal_rows: number;
    shown_rows: number[];
  };
}

export type AgentStatus = "unpaired" | "offline" | "ok" | "frozen_suspected" | "locked";

export interface Agent {
  name: string;
  status: AgentStatus;
  paired?: number;
}

export interface Agents {
  agents: Agent[];
  address?: string;
  problem?: string;
}

export interface Invitation {
  name: string;
  code: string;
  minutes: number;
}

export interface Screens {
  screens: {
    name: string;
    is_the_browsers: boolean;
    monitors: Box[];
    problem?: string;
    agent_status?: AgentStatus | "revoked";
  }[];
  is_demo: boolean;
  can_restart_viewer: boolean;
}

export interface LivePicture {
  sequence: number;
  width: number;
  height: number;
  screenshot?: string;
}

export interface Input {
  kind: "move" | "click" | "drag" | "scroll" | "type" | "key";
  x?: number;
  y?: number;
  to_x?: number;
  to_y?: number;
  button?: "left" | "middle" | "right";
  notches?: number;
  text?: string;
}

export type Use = "press" | "field" | "tick" | "area" | "line" | "value" | "table" | "region";

export interface Finding {
  target?: Target;
  found?: Box;
  is_the_box?: boolean;
  evidence?: string;
  problem?: string;
  rivals: Box[];
  may_save?: boolean;
  reading?: Reading;
  value?: string;
}

export type Manner = "dry_run" | "step_by_step" | "one_step";
export type Look = "usual" | "moved" | "dark";

export interface Terms {
  priority: number;
  zone: string;
  order_by?: string;
  hours?: string;
  unattended?: boolean;
  with_shown?: boolean;
}

export interface Batch {
  id: string;
  workflow: string;
  state: "filling" | "running" | "paused" | "ended";
  reason?: string;
  terms: Terms;
  size: number;
  left_out: number;
  created: number;
  opens: number;
  rows: Record<
    "waiting" | "held" | "running" | "done" | "failed" | "uncertain" | "skipped",
    number
  >;
}

export type BatchOrder = "pause" | "resume" | "retry" | "cancel";

export interface Worker {
  name: string;
  state: "idle" | "working" | "paused" | "troubled" | "silent";
  reason?: string;
  workflow?: string;
  workflows?: string[];
  host: string;
  seen: number;
}

export interface Schedule extends Terms {
  name: string;
  workflow: string;
  cron?: string;
  path?: string;
  encoding?: string;
  paused?: boolean;
  host?: string;
  due?: number;
  problem?: string;
}
