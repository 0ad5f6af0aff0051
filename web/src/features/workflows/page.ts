import * as api from "../../api";
import type { Workflow } from "../../model/workflow";
import { useLoad } from "../../ui/hooks";

/** What each page of a workflow is given. */
export interface PageProps extends api.Overview {
  name: string;
  reload: () => void;
}

/** Undefined while it loads, and for the version 0. */
export function useVersion(name: string, version: number): Workflow | undefined {
  return useLoad(
    async () => (version ? api.getVersion(name, version) : undefined),
    `${version} ${name}`,
  ).value;
}
