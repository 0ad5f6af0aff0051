import type { ReactElement } from "react";
import * as api from "../../api";
import { formatTime, t } from "../../model/language";
import { addressOf } from "../../store/route";
import { useMay } from "../../store/session";
import { Badge, Button, Notice, Table, type Tone } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import { useDoing, usePolled } from "../../ui/hooks";
import { NewBatch } from "./NewBatch";

const REST_MS = 2000;

function State({ batch, now }: { batch: api.Batch; now: number }): ReactElement {
  const looks: Record<api.Batch["state"], [Tone, string]> = {
    filling: ["info", t("Being queued", "En préparation")],
    running:
      batch.opens > now
        ? ["info", `${t("From", "À partir du")} ${formatTime(batch.opens)}`]
        : ["good", t("Under way", "En cours")],
    paused: ["warning", t("Paused", "En pause")],
    ended: ["plain", t("Ended", "Terminé")],
  };
  return (
    <>
      <Badge tone={looks[batch.state][0]}>{looks[batch.state][1]}</Badge>
      {batch.reason && <p className="faint passage">{batch.reason}</p>}
    </>
  );
}

function Counts({ batch: { rows, size, left_out } }: { batch: api.Batch }): ReactElement {
  const parts: [number, string][] = [
    [rows.done, t("done", "faites")],
    [rows.running, t("under way", "en cours")],
    [rows.waiting, t("waiting", "en attente")],
    [rows.failed, t("failed", "échouées")],
    [rows.uncertain, t("uncertain", "incertaines")],
    [rows.held, t("behind a row to review", "derrière une ligne à revoir")],
    [rows.skipped, t("skipped", "écartées")],
    [left_out, t("entered or queued before", "déjà saisies ou en file")],
  ];
  return (
    <>
      <progress
        aria-label={t("Rows dealt with", "Lignes traitées")}
        max={size || 1}
        value={(size || 1) - rows.waiting - rows.running - rows.held}
      />
      <p className="passage">
        {parts
          .filter(([count]) => count)
          .map(([count, words]) => `${count} ${words}`)
          .join(", ")}
      </p>
    </>
  );
}

function Orders({ batch: { id, workflow, state, rows } }: { batch: api.Batch }): ReactElement {
  const { attempt, problem } = useDoing();
  const [confirm, confirmation] = useConfirm();
  const give = (order: api.BatchOrder) => () => attempt(() => api.orderBatch(id, order));
  const doubt = {
    title: t("Cancel this batch?", "Annuler ce lot ?"),
    words: t(
      "The rows that wait or have failed leave the queue. Those under way are finished.",
      "Les lignes en attente ou échouées quittent la file. Celles en cours sont terminées.",
    ),
    verb: t("Cancel the batch", "Annuler le lot"),
  };
  return (
    <div className="line">
      {state === "running" && <Button onClick={give("pause")}>{t("Pause", "Suspendre")}</Button>}
      {state === "paused" && <Button onClick={give("resume")}>{t("Resume", "Reprendre")}</Button>}
      {rows.failed > 0 && (
        <Button onClick={give("retry")}>{t("Retry the failed", "Réessayer les échouées")}</Button>
      )}
      {rows.waiting + rows.held + rows.failed > 0 && (
        <Button onClick={() => confirm(doubt, give("cancel"))}>{t("Cancel…", "Annuler…")}</Button>
      )}
      {rows.failed + rows.uncertain > 0 && (
        <a href={addressOf(workflow, "review")}>{t("Review", "Revoir")}</a>
      )}
      <Notice>{problem}</Notice>
      {confirmation}
    </div>
  );
}

export function QueuePage(): ReactElement {
  const { value: seen, problem } = usePolled(
    async () => ({ ...(await api.getBatches()), now: Date.now() / 1000 }),
    REST_MS,
  );
  const mayOrder = useMay("operator");
  return (
    <div className="stack">
      <h1>{t("Queue", "File d’attente")}</h1>
      <Notice>{problem}</Notice>
      {seen?.batches.length === 0 && (
        <Notice tone="info">{t("Nothing has been queued.", "Rien n’a été mis en file.")}</Notice>
      )}
      {seen?.batches.length ? (
        <div className="card">
          <Table
            label={t("Batches", "Lots")}
            headings={[
              t("Workflow", "Tâche"),
              t("Queued", "Mis en file"),
              t("Priority", "Priorité"),
              t("State", "État"),
              t("Rows", "Lignes"),
              ...(mayOrder ? [t("Actions", "Actions")] : []),
            ]}
          >
            {seen.batches.map((batch) => (
              <tr key={batch.id}>
                <th scope="row">{batch.workflow}</th>
                <td>{formatTime(batch.created)}</td>
                <td>{batch.terms.priority}</td>
                <td>
                  <State batch={batch} now={seen.now} />
                </td>
                <td>
                  <Counts batch={batch} />
                </td>
                {mayOrder && (
                  <td>
                    <Orders batch={batch} />
                  </td>
                )}
              </tr>
            ))}
          </Table>
        </div>
      ) : null}
      {mayOrder && <NewBatch />}
    </div>
  );
}
