import type { ReactElement } from "react";
import * as api from "../../api";
import { formatTime, t } from "../../model/language";
import { Badge, Notice, Table, type Tone } from "../../ui/controls";
import { usePolled } from "../../ui/hooks";

const REST_MS = 2000;

export function RobotsPage(): ReactElement {
  const { value, problem } = usePolled(api.getWorkers, REST_MS);
  const workers = value?.workers;
  const looks: Record<api.Worker["state"], [Tone, string]> = {
    idle: ["plain", t("Waiting for rows", "Attend des lignes")],
    working: ["good", t("At work", "Au travail")],
    paused: ["warning", t("Paused", "En pause")],
    troubled: ["bad", t("Cannot work", "Empêché")],
    silent: ["bad", t("Silent", "Muet")],
  };
  return (
    <div className="stack">
      <h1>{t("Robots", "Robots")}</h1>
      <Notice>{problem}</Notice>
      {workers?.length === 0 && (
        <Notice tone="info">
          {t(
            "No robot takes rows from the queue. Your administrator starts one for each screen, with “rpav worker”.",
            "Aucun robot ne prend les lignes de la file. Votre administrateur en lance un par écran, avec « rpav worker ».",
          )}
        </Notice>
      )}
      {workers?.length ? (
        <div className="card">
          <Table
            label={t("Robots", "Robots")}
            headings={[
              t("Name", "Nom"),
              t("State", "État"),
              t("Details", "Détails"),
              t("Takes", "Prend"),
              t("Machine", "Machine"),
              t("Last heard", "Dernier signe"),
            ]}
          >
            {workers.map(({ name, state, reason, workflow, workflows, host, seen }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>
                  <Badge tone={looks[state][0]}>{looks[state][1]}</Badge>
                </td>
                <td className="passage">{reason ?? workflow}</td>
                <td>{workflows?.join(", ") ?? t("Any workflow", "Toute tâche")}</td>
                <td>{host}</td>
                <td>{formatTime(seen)}</td>
              </tr>
            ))}
          </Table>
        </div>
      ) : null}
    </div>
  );
}
