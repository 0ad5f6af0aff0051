import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { useEndings } from "../../store/jobs";
import { useMay } from "../../store/session";
import { Button, Card, Notice } from "../../ui/controls";
import { useDoing, useLoad } from "../../ui/hooks";
import { StatusBadge } from "../jobs/status";
import type { PageProps } from "../workflows/page";
import { Charts } from "./Charts";
import { Exception } from "./Exception";

export function ReviewPage({ name, workflow, reload }: PageProps): ReactElement {
  const review = useLoad(() => api.getReview(name), name, useEndings(name));
  const { rows = [], offers = [], count = 0 } = review.value ?? {};
  const [chosen, setChosen] = useState<string>();
  // After a decision none is chosen, or a double click would settle the next row too.
  const row = chosen ? rows.find(({ id }) => id === chosen) : rows[0];
  const mayDeploy = useMay("author");
  const { attempt, problem } = useDoing();
  return (
    <>
      <Notice>{review.problem}</Notice>
      {review.value && !rows.length && (
        <Notice tone="good">
          {t("No row is failed or uncertain.", "Aucune ligne n’est échouée ni incertaine.")}
        </Notice>
      )}
      {rows.length > 0 && (
        <div className="review">
          <Card title={t(`${count} row(s) to settle`, `${count} ligne(s) à régler`)}>
            <ul className="exceptions bare">
              {rows.map(({ id, status, time, lines }) => (
                <li key={id}>
                  <button type="button" aria-current={id === row?.id} onClick={() => setChosen(id)}>
                    <StatusBadge status={status} /> <span className="faint">{time}</span>
                    <span className="words">{Object.values(lines[0] ?? {}).join(" · ")}</span>
                  </button>
                </li>
              ))}
            </ul>
          </Card>
          {row ? (
            <Exception
              key={row.id}
              name={name}
              row={row}
              canRetry={workflow.deployed > 0}
              onSettled={() => {
                setChosen(row.id);
                review.reload();
              }}
            />
          ) : (
            <Notice tone="good">
              {t(
                "That row is settled. Choose the next.",
                "Cette ligne est réglée. Choisissez la suivante.",
              )}
            </Notice>
          )}
        </div>
      )}
      {offers.length > 0 && (
        <Card
          title={t("Heals that worked", "Réparations réussies")}
          actions={
            <Button
              disabled={!mayDeploy}
              onClick={() => attempt(() => api.acceptHeals(name).then(reload).then(review.reload))}
            >
              {t("Deploy a version with them", "Déployer une version qui les intègre")}
            </Button>
          }
        >
          <ul>
            {offers.map(({ step, words }) => (
              <li key={step}>
                {step}. {words}
              </li>
            ))}
          </ul>
          <Notice>{problem}</Notice>
        </Card>
      )}
      <Charts days={workflow.days ?? []} />
    </>
  );
}
