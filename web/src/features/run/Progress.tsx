import type { ReactElement } from "react";
import * as api from "../../api";
import { describeStep } from "../../model/describe";
import { t } from "../../model/language";
import { isActive } from "../../store/jobs";
import { addressOf } from "../../store/route";
import { Button, Card, Notice, Table } from "../../ui/controls";
import { saveAs } from "../../ui/files";
import { useDoing } from "../../ui/hooks";
import { Controls } from "../jobs/Controls";
import { StatusBadge, statusName } from "../jobs/status";
import { useEvents } from "../jobs/useEvents";
import { useVersion } from "../workflows/page";

// All of them are in the results.
const SHOWN_ROWS = 100;
const STATUSES = ["done", "failed", "uncertain", "skipped"] as const;

async function download(job: api.Job): Promise<void> {
  saveAs(await api.getResults(job.id), `${job.workflow} - ${t("results", "résultats")}.xlsx`);
}

function timeLeft(rows: api.RowEvent[], all: number): string {
  const timed = rows.filter(({ earlier, status }) => !earlier && status !== "skipped");
  const minutes = Math.ceil(
    (timed.reduce((sum, { seconds }) => sum + seconds, 0) * (all - rows.length)) /
      timed.length /
      60,
  );
  return timed.length ? t(`, about ${minutes} min left`, `, encore ${minutes} min environ`) : "";
}

export function Progress({ job }: { job: api.Job }): ReactElement {
  const { rows } = useEvents(job);
  const workflow = useVersion(job.workflow, job.version);
  const { attempt, problem } = useDoing();
  const all = job.rows ?? 0;
  const step = isActive(job) && job.step && workflow?.edges[job.step.step - 1];
  const count = (status: api.RowStatus): number =>
    rows.filter((row) => row.status === status).length;
  return (
    <Card
      title={
        isActive(job)
          ? t("Run under way", "Exécution en cours")
          : t("Last run", "Dernière exécution")
      }
    >
      <progress max={all || 1} value={rows.length} aria-label={t("Progress", "Avancement")} />
      <p role="status">
        {t(`${rows.length} of ${all} rows`, `${rows.length} lignes sur ${all}`)}
        {isActive(job) && timeLeft(rows, all)}
      </p>
      <dl className="totals">
        {STATUSES.map((status) => (
          <div key={status}>
            <dt>{statusName(status)}</dt>
            <dd>{count(status)}</dd>
          </div>
        ))}
      </dl>
      {isActive(job) && !job.question && <p className="faint">{step ? describeStep(step) : "…"}</p>}
      <Controls job={job} workflow={workflow} />
      {!isActive(job) && (
        <div className="line">
          {job.has_results && (
            <Button onClick={() => attempt(() => download(job))}>
              {t("Download the results", "Télécharger les résultats")}
            </Button>
          )}
          {count("failed") + count("uncertain") > 0 && (
            <a href={addressOf(job.workflow, "review")}>
              {t("Settle the exceptions", "Régler les exceptions")}
            </a>
          )}
        </div>
      )}
      <Notice>{problem}</Notice>
      {rows.length > 0 && (
        <Table
          label={t("The latest rows", "Les dernières lignes")}
          headings={[t("Row", "Ligne"), t("Status", "État"), t("Reason", "Motif")]}
        >
          {rows
            .slice(-SHOWN_ROWS)
            .toReversed()
            .map(({ row, status, reason, earlier }) => (
              <tr key={row}>
                <th scope="row">{row}</th>
                <td>
                  <StatusBadge status={status} />
                </td>
                <td>
                  {status !== "done"
                    ? reason
                    : earlier &&
                      t("Entered before, so not again.", "Déjà saisie, donc pas de nouveau.")}
                </td>
              </tr>
            ))}
        </Table>
      )}
    </Card>
  );
}
