import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { columnsOf } from "../../model/workflow";
import { isActive, startJob, useLatestJob } from "../../store/jobs";
import { useMay } from "../../store/session";
import { choiceOf, useSheet } from "../../store/sheets";
import { Button, Card, Notice, Tick } from "../../ui/controls";
import { JobScreen } from "../jobs/JobScreen";
import { useHeadStart } from "../screen/useHeadStart";
import { Preflight } from "../sheets/Preflight";
import { SheetPicker, usePreview } from "../sheets/SheetPicker";
import { useVersion, type PageProps } from "../workflows/page";
import { Deployment } from "./Deployment";
import { Progress } from "./Progress";

function NewRun({ name, workflow: { deployed, standing } }: PageProps): ReactElement {
  const sheet = useSheet(name, "rows");
  const preview = usePreview(sheet, name, deployed);
  const document = useVersion(name, deployed);
  const takesRows = document && columnsOf(document).length > 0;
  const mayOverride = useMay("author");
  const [unattended, setUnattended] = useState(false);
  const [skip_shown, setSkipShown] = useState(true);
  const shown = preview.value?.check?.shown_rows.join(", ");
  const { start, countdown, isBusy, problem } = useHeadStart();
  const isReady = takesRows === false || (preview.value && !preview.value.check?.problem);
  return (
    <Card title={t("New run", "Nouvelle exécution")}>
      {takesRows && <SheetPicker workflow={name} purpose="rows" />}
      <Notice>{preview.problem}</Notice>
      {preview.value && <Preflight preview={preview.value} />}
      {shown && (
        <Tick
          label={t(
            `Leave out row(s) ${shown}, which I entered in the demonstrations`,
            `Écarter la ou les lignes ${shown}, que j’ai saisies en démonstration`,
          )}
          value={skip_shown}
          onChange={setSkipShown}
        />
      )}
      {mayOverride && standing?.state !== "AUTO_CONFIRMED" && (
        <Tick
          label={t(
            "Ask me nothing, though it has not earned that. This is logged.",
            "Ne rien me demander, bien qu’elle ne l’ait pas encore mérité. C’est consigné.",
          )}
          value={unattended}
          onChange={setUnattended}
        />
      )}
      <Notice>{problem}</Notice>
      <Button
        look="primary"
        disabled={!isReady || isBusy}
        onClick={() =>
          start((screen) =>
            startJob(api.run(name, { ...choiceOf(sheet), screen, unattended, skip_shown })),
          )
        }
      >
        {t("Start the run", "Lancer l’exécution")}
      </Button>
      {countdown}
    </Card>
  );
}

export function RunPage(page: PageProps): ReactElement {
  const job = useLatestJob(page.name, "run");
  return (
    <div className="columns">
      <JobScreen job={job} />
      <div className="stack">
        {job && <Progress key={job.id} job={job} />}
        {!isActive(job) && <Deployment {...page} />}
        {!isActive(job) && page.workflow.deployed > 0 && <NewRun {...page} />}
      </div>
    </div>
  );
}
