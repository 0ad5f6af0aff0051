import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { describeStep } from "../../model/describe";
import { t } from "../../model/language";
import { columnsOf } from "../../model/workflow";
import { isUnsaved, useDraft } from "../../store/editor";
import { isActive, startJob, useLatestJob } from "../../store/jobs";
import { choiceOf, uploadColumns, useSheet } from "../../store/sheets";
import { Button, Card, Choice, Notice, Switch, TextField } from "../../ui/controls";
import { JobScreen } from "../jobs/JobScreen";
import { Deployment } from "../run/Deployment";
import { useHeadStart } from "../screen/useHeadStart";
import { SheetPicker, usePreview } from "../sheets/SheetPicker";
import { useVersion, type PageProps } from "../workflows/page";
import { Trace } from "./Trace";

function explain(manner: api.Manner): string {
  return {
    dry_run: t(
      "The robot goes as far as the first step that may save, and backs out.",
      "Le robot va jusqu’à la première étape qui peut enregistrer, puis fait marche arrière.",
    ),
    step_by_step: t(
      "The robot proposes each step: accept, correct or skip it. The row is really saved, so it comes from your spreadsheet, and no run will enter it again.",
      "Le robot propose chaque étape : acceptez-la, corrigez-la ou passez-la. La ligne est vraiment enregistrée : elle vient donc de votre tableur, et ne sera jamais ressaisie.",
    ),
    one_step: t(
      "The robot takes one step, on the screen as it is. If the step may save, it only finds its target.",
      "Le robot fait une seule étape, sur l’écran tel qu’il est. Si elle peut enregistrer, il ne fait que trouver sa cible.",
    ),
  }[manner];
}

export function TestPage(page: PageProps): ReactElement {
  const {
    name,
    workflow: { newest, deployed },
  } = page;
  const [chosen, setChosen] = useState<{
    version?: number;
    manner: api.Manner;
    step: number;
    row: number;
  }>({ manner: "dry_run", step: 1, row: 1 });
  const [values, setValues] = useState<ReadonlyMap<string, string>>(new Map());
  const { version = newest, manner } = chosen;
  const document = useVersion(name, version);
  const columns = document ? columnsOf(document) : [];
  const sheet = useSheet(name, "rows");
  const preview = usePreview(sheet, name, version);
  const row = chosen.row <= (preview.value?.rows.length ?? 0) ? chosen.row : 1;
  const job = useLatestJob(name, "test");
  const hasEdits = isUnsaved(useDraft(name));
  const { start, countdown, problem } = useHeadStart();
  // The ledger knows a row by all its file's columns, so a typed one would be saved again from it.
  // And until the preview comes, nobody has seen which row it is, or that it was demonstrated.
  const lacksRow = manner === "step_by_step" && columns.length > 0 && !preview.value;
  const begin = async (screen: number): Promise<void> => {
    const rows = sheet
      ? choiceOf(sheet)
      : await uploadColumns(
          columns.map((column) => ({ name: column.name, cells: [values.get(column.name) ?? ""] })),
        );
    await startJob(api.test(name, { ...rows, screen, version, manner, step: chosen.step, row }));
  };
  const versions = [...new Set([newest, deployed])].filter(Boolean);
  return (
    <div className="columns">
      <JobScreen job={job} />
      <div className="stack">
        {job && <Trace key={job.id} job={job} />}
        {!isActive(job) &&
          page.versions.some(
            (each) => each.version === newest && each.tested && !each.deployed,
          ) && <Deployment {...page} />}
        {!isActive(job) && (
          <Card title={t("New test", "Nouveau test")}>
            {hasEdits && (
              <Notice tone="warning">
                {t(
                  "Your edits are not saved, so they are not tested.",
                  "Vos retouches ne sont pas enregistrées, et ne seront donc pas testées.",
                )}
              </Notice>
            )}
            <Switch<api.Manner>
              label={t("Kind of test", "Genre de test")}
              value={manner}
              options={[
                ["dry_run", t("Dry run", "À blanc")],
                ["step_by_step", t("Step by step", "Pas à pas")],
                ["one_step", t("One step", "Une étape")],
              ]}
              onChange={(next) => setChosen({ ...chosen, manner: next })}
            />
            <p className="faint">{explain(manner)}</p>
            <Choice
              label={t("Version", "Version")}
              value={version}
              options={versions.map((each) => [
                each,
                `${each} (${each === deployed ? t("deployed", "déployée") : t("draft", "brouillon")})`,
              ])}
              onChange={(next) => setChosen({ ...chosen, version: next, step: 1 })}
            />
            {manner === "one_step" && (
              <Choice
                label={t("Step", "Étape")}
                value={chosen.step}
                options={
                  document?.edges.map((step, index) => [
                    index + 1,
                    `${index + 1}. ${describeStep(step)}`,
                  ]) ?? []
                }
                onChange={(step) => setChosen({ ...chosen, step })}
              />
            )}
            {columns.length > 0 && <SheetPicker workflow={name} purpose="rows" />}
            <Notice>{preview.problem ?? preview.value?.check?.problem}</Notice>
            {manner === "step_by_step" && preview.value?.check?.shown_rows.includes(row) && (
              <Notice>
                {t(
                  "You entered this row in a demonstration. Choose another, or it will be doubled.",
                  "Vous avez saisi cette ligne en démonstration. Choisissez-en une autre, ou elle sera doublée.",
                )}
              </Notice>
            )}
            {preview.value && (
              <Choice
                label={t("Row", "Ligne")}
                value={row}
                options={preview.value.rows.map((cells, index) => [
                  index + 1,
                  `${index + 1}. ${cells.join(" · ")}`,
                ])}
                onChange={(next) => setChosen({ ...chosen, row: next })}
              />
            )}
            {!sheet && !lacksRow && columns.length > 0 && (
              <fieldset className="stack">
                <legend>{t("Or type a row", "Ou tapez une ligne")}</legend>
                {columns.map((column) => (
                  <TextField
                    key={column.name}
                    label={column.name}
                    value={values.get(column.name) ?? ""}
                    onChange={(value) => setValues(new Map(values).set(column.name, value))}
                  />
                ))}
              </fieldset>
            )}
            <Notice>{problem}</Notice>
            <Button look="primary" disabled={!document || lacksRow} onClick={() => start(begin)}>
              {t("Start the test", "Lancer le test")}
            </Button>
          </Card>
        )}
      </div>
      {countdown}
    </div>
  );
}
