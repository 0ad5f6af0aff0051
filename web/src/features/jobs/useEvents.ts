import { useState } from "react";
import * as api from "../../api";
import { usePoll } from "../../ui/hooks";

const REST_MS = 300;

export interface Events {
  events: api.JobEvent[];
  rows: api.RowEvent[];
}

/** A component that calls this has the job's id as its key. */
export function useEvents(job: api.Job): Events {
  const [{ events, isWhole }, setKnown] = useState({
    events: [] as api.JobEvent[],
    isWhole: false,
  });
  usePoll(
    async () => {
      const more = await api.getJob(job.id, events.length);
      const hasEnded = more.job.state === "ended" && !more.has_more;
      if (more.events.length || hasEnded)
        setKnown({ events: [...events, ...more.events], isWhole: hasEnded });
    },
    isWhole ? undefined : REST_MS,
  );
  return { events, rows: events.filter((event) => event.event === "row") };
}
