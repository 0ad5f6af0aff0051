import type { ReactElement, ReactNode } from "react";
import type { Job } from "../../api";
import { describeStep } from "../../model/describe";
import { t } from "../../model/language";
import type { Workflow } from "../../model/workflow";
import { giveOrder, isActive } from "../../store/jobs";
import { useScreen } from "../../store/session";
import { Badge, Button, Notice, Values } from "../../ui/controls";
import { useDoing } from "../../ui/hooks";

function newsOf(job: Job): string | undefined {
  const frozen = t(
    "The screen does not answer. Nothing is sent.",
    "L’écran ne répond plus. Rien n’est envoyé.",
  );
  const news: Record<string, string> = {
    paused: t(
      "Paused. It goes on two seconds after you resume and let go.",
      "En pause. Il repart deux secondes après la reprise, si vous ne touchez à rien.",
    ),
    failing: t(
      "Several rows in a row have stopped, for causes that are not theirs.",
      "Plusieurs lignes de suite se sont arrêtées, sans que ce soit de leur fait.",
    ),
    out_of_sight: t(
      "The screen is locked or black, or the application is gone.",
      "L’écran est verrouillé ou noir, ou l’application a disparu.",
    ),
    frozen_suspected: frozen,
    still_frozen: frozen,
  };
  return news[job.news ?? ""];
}

/** The button that answered the last question has gone, and the keyboard's focus with it. */
function takeLostFocus(element: HTMLElement | null): void {
  if (document.activeElement === document.body) element?.focus();
}

function Question({ job, workflow }: { job: Job; workflow?: Workflow }): ReactNode {
  const { isShared } = useScreen();
  const { attempt, problem } = useDoing();
  const { question } = job;
  if (!question) return null;
  const step = workflow?.edges.find(({ id }) => id === question.id);
  const answer = (order: "yes" | "no") => () =>
    attempt(() => giveOrder(job, order, question.number));
  return (
    <div
      ref={takeLostFocus}
      tabIndex={-1}
      className="question stack"
      role="group"
      aria-label={t("Question", "Question")}
    >
      <p aria-live="polite">
        <strong>{step ? describeStep(step) : question.says}</strong>{" "}
        {question.may_save && <Badge tone="warning">{t("may save", "peut enregistrer")}</Badge>}
      </p>
      <Values values={question.values} />
      {isShared ? (
        <p>
          {t(
            "Answer in the application: Ctrl twice accepts, Ctrl+Shift+F11 refuses.",
            "Répondez dans l’application : deux fois Ctrl accepte, Ctrl+Maj+F11 refuse.",
          )}
        </p>
      ) : (
        <div className="line">
          <Button look="primary" onClick={answer("yes")}>
            {t("Accept", "Accepter")}
          </Button>
          <Button onClick={answer("no")}>
            {question.may_correct
              ? t("Skip", "Passer")
              : t("Refuse, and stop this row", "Refuser, et arrêter cette ligne")}
          </Button>
        </div>
      )}
      {question.may_correct && (
        <p className="faint">
          {t(
            "To correct it, do the step yourself on the screen.",
            "Pour la corriger, faites l’étape vous-même sur l’écran.",
          )}
        </p>
      )}
      <Notice>{problem}</Notice>
    </div>
  );
}

/** For a test or a run: its question, its news, and the ways to hold it. */
export function Controls({ job, workflow }: { job: Job; workflow?: Workflow }): ReactElement {
  const { attempt, problem } = useDoing();
  const isHeld = newsOf(job) !== undefined && job.news !== "out_of_sight";
  return (
    <>
      <Question job={job} workflow={workflow} />
      <Notice tone="warning">{newsOf(job)}</Notice>
      {isActive(job) && (
        <div className="line">
          <Button
            disabled={job.state !== "going"}
            onClick={() => attempt(() => giveOrder(job, isHeld ? "resume" : "pause"))}
          >
            {isHeld ? t("Resume", "Reprendre") : t("Pause", "Pause")}
          </Button>
          <Button look="danger" onClick={() => attempt(() => giveOrder(job, "stop"))}>
            {t("Stop", "Arrêter")}
          </Button>
        </div>
      )}
      <Notice>{problem ?? job.problem}</Notice>
    </>
  );
}
