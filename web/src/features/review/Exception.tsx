import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { quote, t } from "../../model/language";
import { startJob } from "../../store/jobs";
import { addressOf, go } from "../../store/route";
import { useMay } from "../../store/session";
import { Button, Card, Notice, Values } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import { useDoing } from "../../ui/hooks";
import { Outline, Picture } from "../../ui/Picture";
import { useHeadStart } from "../screen/useHeadStart";
import { Ruling } from "./Ruling";

const THUMBNAIL_WIDTH = 360;

function Film({ row: { film, picture } }: { row: api.Exception }): ReactElement {
  const [shown, setShown] = useState<api.Still>();
  const frame = (still: api.Still | undefined, width?: number): ReactElement => {
    const id = still?.picture ?? picture;
    return (
      <span className="framed">
        {id && (
          <Picture
            key={id}
            id={id}
            width={width}
            alt={width ? "" : t("The screen at that moment", "L’écran à ce moment")}
          />
        )}
        {still?.box && <Outline box={still.box} size={still} />}
      </span>
    );
  };
  return (
    <>
      <ol className="film bare" aria-label={t("Film of the steps", "Film des étapes")}>
        {[...film, undefined].map((still, index) => (
          <li key={index}>
            <button type="button" aria-current={still === shown} onClick={() => setShown(still)}>
              {frame(still, THUMBNAIL_WIDTH)}
              {still
                ? t(`Step ${still.step}`, `Étape ${still.step}`)
                : t("Where it stopped", "À l’arrêt")}
            </button>
          </li>
        ))}
      </ol>
      {frame(shown)}
    </>
  );
}

interface Props {
  name: string;
  row: api.Exception;
  canRetry: boolean;
  onSettled: () => void;
}

export function Exception({ name, row, canRetry, onSettled }: Props): ReactElement {
  const { attempt, problem } = useDoing();
  const { start, countdown, problem: refusal } = useHeadStart();
  const [confirm, confirmation] = useConfirm();
  const mayEdit = useMay("author");
  const isFailed = row.status === "failed";
  const settle = (decision: "saved" | "not_saved" | "drop") => () =>
    attempt(() => api.settle(name, row, decision).then(onSettled));
  const retry = (): void =>
    start((screen) =>
      startJob(api.retry(name, row, screen)).then(() => go(addressOf(name, "run"))),
    );
  // To enter an uncertain row again is how an invoice gets doubled.
  const doubt = {
    title: t("Have you looked in the application?", "Avez-vous regardé dans l’application ?"),
    words: t(
      "If any of this row is there, entering it again would double it.",
      "Si une partie de cette ligne y figure, la ressaisir la doublerait.",
    ),
    verb: t("None of it is there", "Rien n’y figure"),
  };
  const ifUnsaved = (then: () => void) => () => (isFailed ? then() : confirm(doubt, then));
  const { ruling } = row;
  const step = row.film.at(-1)?.id;
  return (
    <Card
      title={
        isFailed
          ? t("Nothing of this row was saved", "Rien de cette ligne n’a été enregistré")
          : t("This row may have been saved", "Cette ligne a peut-être été enregistrée")
      }
    >
      {row.lines.map((line, index) => (
        <Values key={index} values={line} />
      ))}
      {ruling?.chosen ? (
        <Notice tone="good">
          {t(
            `The answer is ${quote(ruling.chosen)}. Retry the row now, or run its file again.`,
            `La réponse est ${quote(ruling.chosen)}. Réessayez la ligne maintenant, ou relancez son fichier.`,
          )}
        </Notice>
      ) : null}
      <Notice tone="warning">{row.reason}</Notice>
      {ruling && (
        <Ruling
          ruling={ruling}
          onChoose={(choice) => attempt(() => api.rule(name, row, ruling, choice).then(onSettled))}
        />
      )}
      <div className="line">
        <Button onClick={settle("saved")}>
          {isFailed
            ? t("I entered it by hand", "Je l’ai saisie à la main")
            : t("All of it is saved", "Elle est bien enregistrée")}
        </Button>
        {isFailed ? (
          <Button onClick={settle("drop")}>{t("Drop it", "L’abandonner")}</Button>
        ) : (
          <Button onClick={ifUnsaved(settle("not_saved"))}>
            {t("None of it is saved", "Rien n’est enregistré")}
          </Button>
        )}
        <Button disabled={!canRetry} onClick={ifUnsaved(retry)}>
          {t("Retry it now", "Réessayer maintenant")}
        </Button>
        {mayEdit && (
          <a href={addressOf(name, "edit", { step: step ?? "", picture: row.picture ?? "" })}>
            {t("Teach the missing step", "Apprendre l’étape qui manque")}
          </a>
        )}
      </div>
      <Notice>{problem ?? refusal}</Notice>
      <Film row={row} />
      {confirmation}
      {countdown}
    </Card>
  );
}
