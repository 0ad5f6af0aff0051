// The server's jobs, which every page and every tab sees alike.
import { create } from "zustand";
import * as api from "../api";
import type { Job } from "../api";

export const useJobs = create<{ jobs: Job[] }>(() => ({ jobs: [] }));

let latestRequest = 0;

export async function refreshJobs(): Promise<void> {
  const request = ++latestRequest;
  const { jobs } = await api.getJobs();
  if (request === latestRequest && JSON.stringify(jobs) !== JSON.stringify(useJobs.getState().jobs))
    useJobs.setState({ jobs });
}

export function isActive(job: Job | undefined): job is Job & { state: "starting" | "going" } {
  return job !== undefined && job.state !== "ended";
}

export function useLatestJob(workflow: string, kind: Job["kind"]): Job | undefined {
  return useJobs(({ jobs }) => jobs.find((job) => job.workflow === workflow && job.kind === kind));
}

/** Changes when one of the workflow's jobs ends, so what it may have changed can be read again. */
export function useEndings(workflow: string): string {
  return useJobs(({ jobs }) =>
    jobs
      .filter((job) => job.workflow === workflow && job.state === "ended")
      .map((job) => job.id)
      .join(),
  );
}

export async function startJob(started: api.Started): Promise<Job> {
  const { job } = await started;
  await refreshJobs();
  return job;
}

export async function giveOrder(job: Job, order: api.Order, question?: number): Promise<void> {
  await api.order(job.id, order, question);
  await refreshJobs();
}

/** Throws the job's problem, if it ends with one. */
export async function awaitJob(id: string, state: "going" | "ended"): Promise<void> {
  const CHECK_EVERY_MS = 200;
  for (;;) {
    const { job } = await api.getJob(id, 0);
    if (job.problem) throw new Error(job.problem);
    if (job.state === state || job.state === "ended") return refreshJobs();
    await new Promise((resolve) => setTimeout(resolve, CHECK_EVERY_MS));
  }
}
