import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { dropSheet, setSheet, useSheet, type Purpose, type Sheet } from "../../store/sheets";
import { Button, Choice, Notice } from "../../ui/controls";
import { useDoing, useLoad, type Loaded } from "../../ui/hooks";

/** Checked against that version of the workflow, if one is given. */
export function usePreview(
  sheet: Sheet | undefined,
  workflow: string,
  version?: number,
): Loaded<api.Preview | undefined> {
  const options = {
    tab: sheet?.tab,
    encoding: sheet?.encoding,
    ...(version ? { workflow, version } : {}),
  };
  return useLoad(
    async () => sheet && api.previewSheet(sheet.id, options),
    JSON.stringify([sheet?.id, options]),
  );
}

export function SheetPicker({
  workflow,
  purpose,
}: {
  workflow: string;
  purpose: Purpose;
}): ReactElement {
  const sheet = useSheet(workflow, purpose);
  const { attempt, isBusy, problem } = useDoing();
  const [isOver, setOver] = useState(false);
  const take = (file: File | undefined): void =>
    file && attempt(() => dropSheet(workflow, purpose, file));
  return (
    <>
      <label
        className={`drop ${isOver ? "over" : ""}`}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          take(event.dataTransfer.files[0]);
        }}
      >
        <input
          type="file"
          className="unseen"
          accept=".xlsx,.xls,.ods,.csv,.txt,.tsv"
          onChange={(event) => {
            take(event.target.files?.[0]);
            event.target.value = ""; // so that the same file, once mended, can be chosen again
          }}
        />
        {sheet && <strong>{sheet.fileName}</strong>}
        {isBusy
          ? t("Reading…", "Lecture…")
          : t(
              "Drop a spreadsheet here, or choose one",
              "Déposez un tableur ici, ou choisissez-en un",
            )}
      </label>
      <Notice>{problem}</Notice>
      {sheet && (
        <div className="line spread bottom">
          {sheet.tabs.length > 0 ? (
            <Choice
              label={t("Sheet", "Feuille")}
              value={sheet.tab}
              options={[
                [undefined, t("The one with a table", "Celle qui contient un tableau")],
                ...sheet.tabs.map((tab): [string, string] => [tab, tab]),
              ]}
              onChange={(tab) => setSheet(workflow, purpose, { ...sheet, tab })}
            />
          ) : (
            <Choice
              label={t("Encoding", "Encodage")}
              value={sheet.encoding}
              options={[
                [undefined, t("As last time, or UTF-8", "Comme la dernière fois, ou UTF-8")],
                ["utf-8", "UTF-8"],
                ["windows-1252", t("Windows-1252 (Excel’s CSV)", "Windows-1252 (CSV d’Excel)")],
                ["utf-16", t("UTF-16 (Unicode text)", "UTF-16 (texte Unicode)")],
              ]}
              onChange={(encoding) => setSheet(workflow, purpose, { ...sheet, encoding })}
            />
          )}
          <Button look="quiet" onClick={() => setSheet(workflow, purpose, undefined)}>
            {t("Put it away", "Le retirer")}
          </Button>
        </div>
      )}
    </>
  );
}
