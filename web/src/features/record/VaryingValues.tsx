import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { columnsOfFile, columnsOfTyping, type Column } from "../../model/table";
import { awaitJob, startJob } from "../../store/jobs";
import { addressOf, go } from "../../store/route";
import { uploadColumns, useSheet } from "../../store/sheets";
import { Button, Card, Notice, Table, TextField, Tick } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import { useDoing } from "../../ui/hooks";
import { SheetPicker, usePreview } from "../sheets/SheetPicker";

function Grid({
  columns,
  onChange,
}: {
  columns: Column[];
  onChange: (columns: Column[]) => void;
}): ReactElement {
  const lines = (columns[0]?.cells ?? []).map((_, line) => line);
  const withoutLine = (line: number): Column[] =>
    columns.map((each) => ({ ...each, cells: each.cells.toSpliced(line, 1) }));
  const headings = lines.map((line) => (
    <>
      {t(`Row ${line + 1}`, `Ligne ${line + 1}`)}{" "}
      <Button
        look="quiet"
        disabled={lines.length === 1}
        label={t(`Remove row ${line + 1}`, `Retirer la ligne ${line + 1}`)}
        onClick={() => onChange(withoutLine(line))}
      >
        ✕
      </Button>
    </>
  ));
  return (
    <Table
      label={t("Values", "Valeurs")}
      headings={[
        t("Varies", "Varie"),
        t("Column of your spreadsheet", "Colonne de votre tableur"),
        ...headings,
      ]}
    >
      {columns.map((column, index) => {
        const change = (part: Partial<Column>): void =>
          onChange(columns.with(index, { ...column, ...part }));
        const value = t(`Value ${index + 1}`, `Valeur ${index + 1}`);
        return (
          <tr key={index}>
            <td>
              <Tick
                hidesLabel
                label={t(`${value} varies`, `${value} varie`)}
                value={column.varies}
                onChange={(varies) => change({ varies })}
              />
            </td>
            <td>
              <TextField
                hidesLabel
                label={t(`${value}, column`, `${value}, colonne`)}
                disabled={!column.varies}
                value={column.name}
                onChange={(name) => change({ name })}
              />
            </td>
            {lines.map((line) => (
              <td key={line}>
                <TextField
                  hidesLabel
                  label={t(`${value}, row ${line + 1}`, `${value}, ligne ${line + 1}`)}
                  disabled={!column.varies}
                  value={column.cells[line] ?? ""}
                  onChange={(cell) => change({ cells: column.cells.with(line, cell) })}
                />
              </td>
            ))}
          </tr>
        );
      })}
    </Table>
  );
}

export function VaryingValues({
  name,
  demonstrations,
  hasEdits,
}: {
  name: string;
  demonstrations: api.Demonstration[];
  hasEdits: boolean;
}): ReactElement {
  const preview = usePreview(useSheet(name, "shown"), name);
  const typed = demonstrations.map(({ gestures }) =>
    gestures.flatMap(({ action, text }) => (action === "type" ? [text ?? ""] : [])),
  );
  const nameOf = (number: number): string => t(`value ${number}`, `valeur ${number}`);
  const proposed = preview.value
    ? columnsOfFile(
        typed,
        preview.value.columns.map((column) => column.name),
        preview.value.rows,
      )
    : columnsOfTyping(typed, nameOf);
  // Edits hold for as long as the proposal that they were made on.
  const origin = JSON.stringify(proposed.map(({ cells }) => cells));
  const [edited, setEdited] = useState<{ origin: string; columns: Column[] }>();
  const columns = edited?.origin === origin ? edited.columns : proposed;
  const setColumns = (next: Column[]): void => setEdited({ origin, columns: next });
  const blanks = (columns[0]?.cells ?? demonstrations).map(() => "");

  const { attempt, isBusy, problem } = useDoing();
  const [confirm, confirmation] = useConfirm();
  const doubt = {
    title: t("A build starts from the demonstrations", "Construire repart des démonstrations"),
    words: t(
      "What was edited by hand, checks included, will not be in the new draft. It stays in the earlier versions.",
      "Ce qui a été retouché à la main, contrôles compris, ne sera pas dans le nouveau brouillon. Cela reste dans les versions précédentes.",
    ),
    verb: t("Build", "Construire"),
  };
  const build = async (): Promise<void> => {
    const rows = await uploadColumns(columns.filter(({ varies }) => varies));
    await awaitJob((await startJob(api.build(name, rows))).id, "ended");
    go(addressOf(name, "edit"));
  };
  return (
    <Card title={t("Which values vary?", "Quelles valeurs varient ?")}>
      <p>
        {t(
          "These are the rows that you entered, in order. Name each value as its column is named in your spreadsheet, and add those that you chose with the mouse. Or drop the spreadsheet, and the rows are found in it.",
          "Voici les lignes que vous avez saisies, dans l’ordre. Nommez chaque valeur comme sa colonne dans votre tableur, et ajoutez celles que vous avez choisies à la souris. Ou déposez le tableur : les lignes y seront retrouvées.",
        )}
      </p>
      <SheetPicker workflow={name} purpose="shown" />
      <Notice>{preview.problem}</Notice>
      {columns.length > 0 && <Grid columns={columns} onChange={setColumns} />}
      <div className="line">
        <Button
          look="primary"
          disabled={isBusy}
          onClick={() => (hasEdits ? confirm(doubt, () => attempt(build)) : attempt(build))}
        >
          {isBusy
            ? t("Building…", "Construction…")
            : t("Build the workflow", "Construire la tâche")}
        </Button>
        <Button
          onClick={() =>
            setColumns([
              ...columns,
              { name: nameOf(columns.length + 1), varies: true, cells: blanks },
            ])
          }
        >
          {t("Add a value", "Ajouter une valeur")}
        </Button>
        <Button
          disabled={!columns.length}
          onClick={() =>
            setColumns(columns.map((each) => ({ ...each, cells: [...each.cells, ""] })))
          }
        >
          {t("Add a row", "Ajouter une ligne")}
        </Button>
      </div>
      <Notice>{problem}</Notice>
      {confirmation}
    </Card>
  );
}
