// One function a route.
import type { Box, Step, Workflow } from "../model/workflow";
import { get, path, post, query, send } from "./client";
import type * as T from "./types";

export { failedWith, keepToken, onUnknownToken } from "./client";
export type * from "./types";

type Numbered = Promise<{ version: number }>;
export type Started = Promise<{ job: T.Job }>;

type Token = Promise<{ token: string }>;

export const getSignIn = (): Promise<{ has_accounts: boolean }> => get("/sign-in");
export const signIn = (name: string, password: string): Token =>
  post("/sign-in", { name, password });
export const getSession = (): Promise<T.Me> => get("/session");
export const keepSessionAlive = (): Promise<unknown> => post("/session");
export const signOut = (): Promise<unknown> => send("DELETE", "/session");
export const changeOwnPassword = (password: string, new_password: string): Token =>
  post("/session/password", { password, new_password });
export const getAccounts = (): Promise<Record<"accounts" | "tokens", T.Holder[]>> =>
  get("/accounts");
export const addAccount = (name: string, role: T.Role, password: string): Promise<unknown> =>
  post("/accounts", { name, role, password });
export const changeAccount = (
  name: string,
  change: { role?: T.Role; password?: string },
): Promise<unknown> => post(path`/accounts/${name}`, change);
export const removeAccount = (name: string): Promise<unknown> =>
  send("DELETE", path`/accounts/${name}`);
export const addToken = (name: string, role: T.Role): Token => post("/tokens", { name, role });
export const revokeToken = (name: string): Promise<unknown> =>
  send("DELETE", path`/tokens/${name}`);

export const getWorkflows = (): Promise<{ workflows: T.Summary[] }> => get("/workflows");
export const getOverview = (name: string): Promise<T.Overview> => get(path`/workflows/${name}`);

/** Without `says`, which an edit would leave out of date. */
export async function getVersion(name: string, version: number): Promise<Workflow> {
  const { document } = await get<{ document: Workflow }>(
    path`/workflows/${name}/versions/${version}`,
  );
  return {
    ...document,
    edges: document.edges.map(({ says, ...step }: Step & { says?: string }) => step),
  };
}

export const saveDraft = (name: string, document: Workflow, after: number): Numbered =>
  post(path`/workflows/${name}/versions`, { document, after });
export const getDifference = (
  name: string,
  from: number,
  to: number,
): Promise<{ changes: T.Change[] }> =>
  get(path`/workflows/${name}/difference` + query({ from, to }));
export const deploy = (name: string, version: number): Numbered =>
  post(path`/workflows/${name}/deployment`, { version });
export const rollBack = (name: string, version: number): Numbered =>
  post(path`/workflows/${name}/rollback`, { version });
export const approve = (name: string): Promise<unknown> => post(path`/workflows/${name}/approval`);

export const getDemonstrations = (name: string): Promise<{ demonstrations: T.Demonstration[] }> =>
  get(path`/workflows/${name}/demonstrations`);
export const forgetDemonstration = (name: string, id: string): Promise<unknown> =>
  send("DELETE", path`/workflows/${name}/demonstrations/${id}`);

export const getReview = (name: string): Promise<T.Review> => get(path`/workflows/${name}/review`);
export const settle = (
  name: string,
  { id, status }: T.Exception,
  decision: "saved" | "not_saved" | "drop",
): Promise<unknown> =>
  post(path`/workflows/${name}/exceptions/${id}/decision`, { decision, status });
export const retry = (name: string, { id, status }: T.Exception, screen: number): Started =>
  post(path`/workflows/${name}/exceptions/${id}/retry`, { screen, status });
export const rule = (
  name: string,
  { id }: T.Exception,
  { key }: T.Ruling,
  choice: string,
): Promise<unknown> => post(path`/workflows/${name}/exceptions/${id}/ruling`, { key, choice });
export const acceptHeals = (name: string): Numbered => post(path`/workflows/${name}/heals`);

export const record = (name: string, screen: number): Started =>
  post(path`/workflows/${name}/recordings`, { screen });
export const build = (
  name: string,
  options: T.SheetChoice & { same_rows?: boolean; keep?: string[]; drop?: string[] },
): Started => post(path`/workflows/${name}/builds`, options);
export const test = (
  name: string,
  options: T.SheetChoice & {
    screen: number;
    version: number;
    manner: T.Manner;
    row: number;
    step: number;
  },
): Started => post(path`/workflows/${name}/tests`, options);
export const run = (
  name: string,
  options: T.SheetChoice & { screen: number; unattended: boolean; skip_shown: boolean },
): Started => post(path`/workflows/${name}/runs`, options);

export const queueBatch = (name: string, options: T.SheetChoice & T.Terms): Promise<unknown> =>
  post(path`/workflows/${name}/batches`, options);
export const getBatches = (): Promise<{ batches: T.Batch[] }> => get("/batches");
export const orderBatch = (id: string, order: T.BatchOrder): Promise<unknown> =>
  post(path`/batches/${id}/orders`, { order });
export const getWorkers = (): Promise<{ workers: T.Worker[] }> => get("/workers");
export const getSchedules = (): Promise<{ schedules: T.Schedule[] }> => get("/schedules");
export const setSchedule = (schedule: T.Schedule): Promise<unknown> =>
  post(path`/schedules/${schedule.name}`, schedule);
export const removeSchedule = (name: string): Promise<unknown> =>
  send("DELETE", path`/schedules/${name}`);
export const getWebhook = (): Promise<{ url?: string; problem?: string }> => get("/webhook");
export const setWebhook = (url?: string): Promise<{ secret?: string }> => post("/webhook", { url });

export const getJobs = (): Promise<{ jobs: T.Job[] }> => get("/jobs");
export const getJob = (
  id: string,
  after: number,
): Promise<{ job: T.Job; events: T.JobEvent[]; has_more: boolean }> =>
  get(path`/jobs/${id}` + query({ after }));
export const order = (id: string, order: T.Order, question?: number): Promise<unknown> =>
  post(path`/jobs/${id}/orders`, { order, question });
export const getResults = async (id: string): Promise<Blob> =>
  (await send("GET", path`/jobs/${id}/results`)).blob();

export const uploadSheet = (file: Blob): Promise<{ id: string; tabs: string[] }> =>
  post("/sheets", file);
export const previewSheet = (
  id: string,
  options: { tab?: string; encoding?: string; workflow?: string; version?: number },
): Promise<T.Preview> => get(path`/sheets/${id}` + query(options));

export const getScreens = (): Promise<T.Screens> => get("/screens");
export const getLivePicture = (screen: number, after: number): Promise<T.LivePicture> =>
  get(path`/screens/${screen}/picture` + query({ after }));
export const sendInput = (screen: number, input: T.Input): Promise<unknown> =>
  post(path`/screens/${screen}/input`, input);
export const capture = (screen: number): Promise<{ id: string }> =>
  post("/screen-capture", { screen, format: "jpeg" });
export const getPicture = async (
  id: string,
  part: { width?: number; x?: number; y?: number },
): Promise<Blob> => (await send("GET", path`/pictures/${id}` + query(part))).blob();
export const teachTarget = (
  picture: string,
  [x, y, width, height]: Box,
  use: T.Use,
  variable?: string,
): Promise<T.Finding> =>
  post("/targets", { picture, boundingBox: { x, y, width, height }, use, variable });

export const getAgents = (): Promise<T.Agents> => get("/agents");
export const inviteAgent = (name: string): Promise<T.Invitation> => post("/agents", { name });
export const revokeAgent = (name: string): Promise<unknown> =>
  send("DELETE", path`/agents/${name}`);
export const getAgentProgram = async (): Promise<Blob> =>
  (await send("GET", "/rpav-agent.exe")).blob();

export const getModelSettings = (): Promise<{ settings: T.ModelSetting[] }> =>
  get("/model-settings");
export const setModelSetting = (name: string, value?: string): Promise<unknown> =>
  post("/model-settings", { name, value });
export const getLocalModels = (): Promise<{ models: T.LocalModel[] }> => get("/local-models");
export const pullLocalModel = (name: string, folder?: string): Promise<unknown> =>
  post(path`/local-models/${name}`, { folder });
export const removeLocalModel = (name: string): Promise<unknown> =>
  send("DELETE", path`/local-models/${name}`);

export const getDemo = (): Promise<{ shown: string; rows: string }> => get("/demo");
export const changeDemoLook = (look: T.Look): Promise<unknown> => post("/demo/look", { look });
export const showDemoRow = (row: number): Promise<unknown> => post("/demo/row", { row });
