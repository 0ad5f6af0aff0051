import type { ReactElement } from "react";
import * as api from "../../api";
import { formatNumber, formatTime, t } from "../../model/language";
import { addressOf, go } from "../../store/route";
import { useMay } from "../../store/session";
import { Card, Notice, Table } from "../../ui/controls";
import { Field, Form, valueIn } from "../../ui/Form";
import { useLoad } from "../../ui/hooks";
import { StateBadge } from "./standing";

const LONGEST_NAME = 100;

function NewWorkflow(): ReactElement {
  return (
    <Form onSubmit={(form) => go(addressOf(valueIn(form, "name").trim().normalize(), "record"))}>
      {/* An address cannot hold a name of dots alone. */}
      <Field
        label={t("Name of a new workflow", "Nom d’une nouvelle tâche")}
        name="name"
        pattern=".*[^. ].*"
        maxLength={LONGEST_NAME}
      />
      <button className="primary">{t("Create", "Créer")}</button>
    </Form>
  );
}

function Beginning(): ReactElement {
  const steps = [
    [
      t("Show", "Montrez"),
      t(
        "Do the task twice, with different values, while the robot watches.",
        "Faites la tâche deux fois, avec des valeurs différentes, sous les yeux du robot.",
      ),
    ],
    [
      t("Check", "Vérifiez"),
      t(
        "Read the steps that it understood, and try them without saving.",
        "Lisez les étapes qu’il a comprises, et essayez-les sans rien enregistrer.",
      ),
    ],
    [
      t("Hand over", "Confiez"),
      t(
        "Drop a spreadsheet. It enters each row, and never the same one twice.",
        "Déposez un tableur. Il saisit chaque ligne, et jamais deux fois la même.",
      ),
    ],
  ];
  return (
    <Card title={t("Teach your first task", "Apprenez-lui une première tâche")}>
      <ol className="beginning">
        {steps.map(([title, words]) => (
          <li key={title}>
            <strong>{title}</strong>
            {words}
          </li>
        ))}
      </ol>
      <NewWorkflow />
    </Card>
  );
}

function Line({ workflow }: { workflow: api.Summary }): ReactElement {
  const { name, days = [], deployed, newest } = workflow;
  const done = days.reduce((sum, day) => sum + day.done, 0);
  const all = days.reduce((sum, day) => sum + day.done + day.failed + day.uncertain, 0);
  const last = days.at(-1)?.last;
  return (
    <tr>
      <th scope="row">
        <a href={addressOf(name, deployed ? "run" : newest ? "edit" : "record")}>{name}</a>
      </th>
      <td>{workflow.problem ?? <StateBadge workflow={workflow} />}</td>
      <td>
        {deployed || "–"}{" "}
        {newest > deployed && (
          <span className="faint">{t(`(draft ${newest})`, `(brouillon ${newest})`)}</span>
        )}
      </td>
      <td>{all ? `${formatNumber(done / all, { style: "percent" })} (${done}/${all})` : "–"}</td>
      <td>{last ? formatTime(last) : t("Never", "Jamais")}</td>
    </tr>
  );
}

export function WorkflowsPage(): ReactElement {
  const { value, problem } = useLoad(api.getWorkflows, "");
  const mayEdit = useMay("author");
  const hasSome = Boolean(value?.workflows.length);
  return (
    <div className="stack narrow">
      <div className="line spread bottom">
        <h1>{t("Workflows", "Tâches")}</h1>
        {hasSome && mayEdit && <NewWorkflow />}
      </div>
      <Notice>{problem}</Notice>
      {value &&
        !hasSome &&
        (mayEdit ? <Beginning /> : <p>{t("There is none yet.", "Il n’y en a pas encore.")}</p>)}
      {hasSome && (
        <div className="card">
          <Table
            label={t("Workflows", "Tâches")}
            headings={[
              t("Name", "Nom"),
              t("Autonomy", "Autonomie"),
              t("Deployed version", "Version déployée"),
              t("Success rate", "Taux de réussite"),
              t("Last run", "Dernière exécution"),
            ]}
          >
            {value?.workflows.map((workflow) => (
              <Line key={workflow.name} workflow={workflow} />
            ))}
          </Table>
        </div>
      )}
    </div>
  );
}
