import type { ReactElement } from "react";
import type { Job, JobEvent, RowEvent, Tier } from "../../api";
import { describeStep } from "../../model/describe";
import { t } from "../../model/language";
import { Badge, Card, Notice, Values } from "../../ui/controls";
import { Controls } from "../jobs/Controls";
import { useEvents } from "../jobs/useEvents";
import { useVersion } from "../workflows/page";

interface Taken {
  step: number;
  tier?: Tier;
  evidence?: string;
  verified?: boolean;
}

/** The row's report says more than the events, once it has come. */
function stepsOf(events: JobEvent[], row: RowEvent | undefined): Taken[] {
  const begun = events.filter((event) => event.event === "step");
  return row?.steps ?? begun.filter(({ step }, index) => step !== begun[index + 1]?.step);
}

function Verdict({ row }: { row: RowEvent }): ReactElement {
  const isDone = row.status === "done" && !row.earlier;
  if (isDone && row.corrected)
    return (
      <Notice tone="warning">
        {t(
          "It is saved, but only with your help: that is no pass.",
          "Elle est enregistrée, mais grâce à vous : le test n’est pas réussi.",
        )}
      </Notice>
    );
  const hasPassed = isDone || row.rehearsed;
  return (
    <Notice tone={hasPassed ? "good" : "bad"}>
      <strong>
        {hasPassed
          ? t("It went well.", "Tout s’est bien passé.")
          : t("It did not go through.", "Le test n’a pas abouti.")}
      </strong>{" "}
      {row.reason}
    </Notice>
  );
}

export function Trace({ job }: { job: Job }): ReactElement {
  const { events, rows } = useEvents(job);
  const workflow = useVersion(job.workflow, job.version);
  const [row] = rows;
  return (
    <Card title={t(`Test of version ${job.version}`, `Test de la version ${job.version}`)}>
      <Controls job={job} workflow={workflow} />
      {row && <Verdict row={row} />}
      {row?.values && <Values values={row.values} />}
      <ol className="trace" aria-label={t("Steps taken", "Étapes faites")} tabIndex={0}>
        {stepsOf(events, row).map(({ step, tier, evidence, verified }, index) => {
          const taken = workflow?.edges[step - 1];
          return (
            <li key={index}>
              <span className="number">{step}</span>
              <span>
                {taken && describeStep(taken)}{" "}
                {tier && (
                  <Badge tone="info">
                    {tier === "fast"
                      ? t("fast tier", "niveau rapide")
                      : tier === "smart"
                        ? t("smart tier", "niveau fin")
                        : t("think tier", "niveau réfléchi")}
                  </Badge>
                )}
                {verified && <Badge tone="good">{t("verified", "vérifiée")}</Badge>}
                <span className="faint evidence">{evidence}</span>
              </span>
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
