import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { formatTime, t } from "../../model/language";
import { useMay } from "../../store/session";
import { Badge, Button, Notice, Table } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import { useDoing, usePolled } from "../../ui/hooks";
import { ScheduleForm, usualTimes } from "./ScheduleForm";
import { usualTerms } from "./TermsFields";
import { Webhook } from "./Webhook";

const REST_MS = 2000;

function Changes({
  schedule,
  onEdit,
}: {
  schedule: api.Schedule;
  onEdit: () => void;
}): ReactElement {
  const { attempt, problem } = useDoing();
  const [confirm, confirmation] = useConfirm();
  const doubt = {
    title: t(`Remove ${schedule.name}?`, `Supprimer ${schedule.name} ?`),
    words: t("What it has queued stays queued.", "Ce qu’elle a mis en file y reste."),
    verb: t("Remove", "Supprimer"),
  };
  return (
    <div className="line">
      <Button onClick={onEdit}>{t("Change", "Modifier")}</Button>
      <Button
        onClick={() => attempt(() => api.setSchedule({ ...schedule, paused: !schedule.paused }))}
      >
        {schedule.paused ? t("Resume", "Reprendre") : t("Pause", "Suspendre")}
      </Button>
      <Button
        onClick={() => confirm(doubt, () => attempt(() => api.removeSchedule(schedule.name)))}
      >
        {doubt.verb}…
      </Button>
      <Notice>{problem}</Notice>
      {confirmation}
    </div>
  );
}

export function SchedulesPage(): ReactElement {
  const { value, problem } = usePolled(api.getSchedules, REST_MS);
  const schedules = value?.schedules ?? [];
  const [edited, setEdited] = useState<api.Schedule>();
  const mayChange = useMay("administrator");
  return (
    <div className="stack">
      <div className="line spread">
        <h1>{t("Schedules", "Planifications")}</h1>
        {mayChange && (
          <Button
            look="primary"
            onClick={() => setEdited({ name: "", workflow: "", ...usualTerms() })}
          >
            {t("New schedule", "Nouvelle planification")}
          </Button>
        )}
      </div>
      <p>
        {t(
          "A schedule queues a file at set times, or each file that comes into a folder.",
          "Une planification met en file un fichier à heures fixes, ou chaque fichier déposé dans un dossier.",
        )}
      </p>
      <Notice>{problem}</Notice>
      {schedules.length > 0 && (
        <div className="card">
          <Table
            label={t("Schedules", "Planifications")}
            headings={[
              t("Name", "Nom"),
              t("Workflow", "Tâche"),
              t("Rows from", "Lignes de"),
              t("When", "Quand"),
              t("Next", "Prochaine fois"),
              ...(mayChange ? [t("Actions", "Actions")] : []),
            ]}
          >
            {schedules.map((schedule) => (
              <tr key={schedule.name}>
                <th scope="row">{schedule.name}</th>
                <td>{schedule.workflow}</td>
                <td className="passage">
                  {schedule.path ? `${schedule.host}: ${schedule.path}` : "–"}
                  <Notice tone="warning">{schedule.problem}</Notice>
                </td>
                <td>{usualTimes().get(schedule.cron ?? "") ?? schedule.cron}</td>
                <td>
                  {schedule.paused ? (
                    <Badge tone="warning">{t("Paused", "En pause")}</Badge>
                  ) : schedule.due ? (
                    formatTime(schedule.due)
                  ) : (
                    "–"
                  )}
                </td>
                {mayChange && (
                  <td>
                    <Changes schedule={schedule} onEdit={() => setEdited(schedule)} />
                  </td>
                )}
              </tr>
            ))}
          </Table>
        </div>
      )}
      {edited && (
        <ScheduleForm
          first={edited}
          names={schedules.map(({ name }) => name)}
          onClose={() => setEdited(undefined)}
        />
      )}
      {mayChange && <Webhook />}
    </div>
  );
}
