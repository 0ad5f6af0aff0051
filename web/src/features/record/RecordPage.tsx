import type { ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { giveOrder, isActive, startJob, useLatestJob } from "../../store/jobs";
import { useScreen } from "../../store/session";
import { Button, Card, Notice } from "../../ui/controls";
import { useDoing, useLoad, usePoll } from "../../ui/hooks";
import { LiveScreen } from "../screen/LiveScreen";
import { useHeadStart } from "../screen/useHeadStart";
import type { PageProps } from "../workflows/page";
import { Demonstration } from "./Demonstration";
import { VaryingValues } from "./VaryingValues";

const REST_MS = 700;

async function loadDemonstrations(name: string): Promise<api.Demonstration[]> {
  try {
    return (await api.getDemonstrations(name)).demonstrations;
  } catch (error) {
    if (api.failedWith(error, 404)) return [];
    throw error;
  }
}

function advice(count: number): string {
  if (count === 0)
    return t(
      "Bring the application to where the task starts. Then record, and do the task once, to its end.",
      "Amenez l’application là où la tâche commence. Puis lancez l’enregistrement, et faites la tâche une fois, jusqu’au bout.",
    );
  if (count === 1)
    return t(
      "Show it once more, with other values: that is how the robot tells what varies.",
      "Montrez-la encore, avec d’autres valeurs : c’est ainsi que le robot voit ce qui varie.",
    );
  return t(
    "That is enough to build. Show more for the cases that go another way.",
    "Cela suffit pour construire. Montrez aussi les cas qui se passent autrement.",
  );
}

export function RecordPage({ name, versions }: PageProps): ReactElement {
  const job = useLatestJob(name, "recording");
  const isRecording = isActive(job);
  const { isShared } = useScreen();
  const loaded = useLoad(() => loadDemonstrations(name), name, `${job?.id} ${job?.state}`);
  const demonstrations = loaded.value ?? [];
  usePoll(async () => loaded.reload(), isRecording ? REST_MS : undefined);
  const { start, countdown, problem } = useHeadStart();
  const stopping = useDoing();
  return (
    <>
      <div className="columns">
        <LiveScreen wantsHands={job?.state === "going"} />
        <Card title={t("Demonstrations", "Démonstrations")}>
          {isRecording ? (
            <Notice tone="warning">
              {job.state === "starting"
                ? t("Starting…", "Démarrage…")
                : t(
                    "Recording. Do the task once.",
                    "Enregistrement en cours. Faites la tâche une fois.",
                  )}{" "}
              {isShared &&
                t(
                  "End it with Ctrl+Shift+F12: a click on this page would be recorded too.",
                  "Terminez par Ctrl+Maj+F12 : un clic sur cette page serait enregistré aussi.",
                )}
            </Notice>
          ) : (
            <p>{advice(demonstrations.length)}</p>
          )}
          <div className="line">
            <Button
              look={isRecording ? "danger" : "primary"}
              onClick={() =>
                isRecording
                  ? stopping.attempt(() => giveOrder(job, "stop"))
                  : start((screen) => startJob(api.record(name, screen)))
              }
            >
              {isRecording
                ? t("Stop recording", "Arrêter l’enregistrement")
                : demonstrations.length
                  ? t("Record another", "En enregistrer une autre")
                  : t("Start recording", "Lancer l’enregistrement")}
            </Button>
          </div>
          <Notice>{problem ?? stopping.problem ?? job?.problem ?? loaded.problem}</Notice>
          {demonstrations.map((demonstration, index) => (
            <Demonstration
              key={demonstration.id}
              {...{ name, demonstration }}
              number={index + 1}
              isLast={index === demonstrations.length - 1}
              onForgotten={isRecording ? undefined : loaded.reload}
            />
          ))}
        </Card>
      </div>
      {demonstrations.length > 0 && !isRecording && (
        <VaryingValues
          name={name}
          demonstrations={demonstrations}
          hasEdits={versions.some(({ edited }) => edited)}
        />
      )}
      {countdown}
    </>
  );
}
