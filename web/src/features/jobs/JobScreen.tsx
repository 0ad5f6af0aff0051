import type { ReactElement } from "react";
import type { Job } from "../../api";
import { isActive } from "../../store/jobs";
import { LiveScreen } from "../screen/LiveScreen";

/** The screen beside a test or a run, with its target outlined. */
export function JobScreen({ job }: { job?: Job }): ReactElement {
  return (
    <div className="stack sticky">
      <LiveScreen
        outline={isActive(job) ? job.step?.box : undefined}
        wantsHands={job?.question?.may_correct}
      />
    </div>
  );
}
