import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { choiceOf, setSheet, useSheet } from "../../store/sheets";
import { Button, Card, Notice } from "../../ui/controls";
import { useDoing, useLoad } from "../../ui/hooks";
import { Preflight } from "../sheets/Preflight";
import { SheetPicker, usePreview } from "../sheets/SheetPicker";
import { TermsFields, usualTerms, WorkflowChoice } from "./TermsFields";

function Rows({ name }: { name: string }): ReactElement {
  const sheet = useSheet(name, "rows");
  const deployed = useLoad(api.getWorkflows, "").value?.workflows.find(
    (each) => each.name === name,
  )?.deployed;
  const preview = usePreview(sheet, name, deployed);
  const [terms, setTerms] = useState(usualTerms);
  const { attempt, isBusy, problem } = useDoing();
  const queue = (): void =>
    attempt(() =>
      api
        .queueBatch(name, { ...choiceOf(sheet), ...terms })
        .then(() => setSheet(name, "rows", undefined)),
    );
  return (
    <>
      <SheetPicker workflow={name} purpose="rows" />
      {preview.value && <Preflight preview={preview.value} />}
      <TermsFields terms={terms} set={(part) => setTerms((former) => ({ ...former, ...part }))} />
      <Notice>{problem ?? preview.problem}</Notice>
      <Button
        look="primary"
        disabled={!preview.value || Boolean(preview.value.check?.problem) || isBusy}
        onClick={queue}
      >
        {t("Queue the rows", "Mettre les lignes en file")}
      </Button>
    </>
  );
}

export function NewBatch(): ReactElement {
  const [name, setName] = useState("");
  return (
    <Card title={t("New batch", "Nouveau lot")}>
      <WorkflowChoice value={name} onChange={setName} />
      {name && <Rows key={name} name={name} />}
    </Card>
  );
}
