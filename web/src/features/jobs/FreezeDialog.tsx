import { useState, type ReactNode } from "react";
import type { Job, Order } from "../../api";
import { quote, t } from "../../model/language";
import { giveOrder, useJobs } from "../../store/jobs";
import { useServer } from "../../store/session";
import { Button, Notice } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useDoing } from "../../ui/hooks";

function Offer({ job }: { job: Job }): ReactNode {
  const canRestart = useServer((server) => server.can_restart_viewer);
  const [isPutOff, setPutOff] = useState(false);
  const { attempt, problem } = useDoing();
  const give = (order: Order) => () =>
    attempt(() => giveOrder(job, order).then(() => setPutOff(true)));
  return (
    !isPutOff && (
      <Dialog title={t("The screen is frozen", "L’écran est figé")} onClose={() => setPutOff(true)}>
        <p>
          {t(
            `${quote(job.workflow)} gets no answer from the screen. It sends nothing, and sends nothing again, until the screen is back.`,
            `${quote(job.workflow)} n’obtient plus de réponse de l’écran. Rien n’est envoyé, ni renvoyé, tant que l’écran n’est pas revenu.`,
          )}
        </p>
        {!canRestart && (
          <p className="faint">
            {t(
              "No command to restart the viewer was set up.",
              "Aucune commande de relance du visualiseur n’a été prévue.",
            )}
          </p>
        )}
        <Notice>{problem}</Notice>
        <div className="line end">
          <Button disabled={!canRestart} onClick={give("restart_viewer")}>
            {t("Restart the viewer", "Relancer le visualiseur")}
          </Button>
          <Button look="primary" onClick={give("resume")}>
            {t("Resume", "Reprendre")}
          </Button>
          <Button look="danger" onClick={give("stop")}>
            {t("Stop", "Arrêter")}
          </Button>
        </div>
      </Dialog>
    )
  );
}

/** On whatever page is open. */
export function FreezeDialog(): ReactNode {
  const job = useJobs(({ jobs }) =>
    jobs.find(({ news }) => news === "frozen_suspected" || news === "still_frozen"),
  );
  return job && <Offer key={`${job.id} ${job.news}`} job={job} />;
}
