import { useState, type ReactElement, type ReactNode } from "react";
import * as api from "../../api";
import { describeTarget } from "../../model/describe";
import { quote, t } from "../../model/language";
import type { Box } from "../../model/workflow";
import { Button, Choice, Notice } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useDoing } from "../../ui/hooks";
import { Outline, usePicture } from "../../ui/Picture";
import { LiveScreen } from "../screen/LiveScreen";
import { useHeadStart } from "../screen/useHeadStart";
import { BoxCanvas } from "./BoxCanvas";

interface Props {
  /** What the box may stand for; the first is the likeliest. */
  uses: [api.Use, ...api.Use[]];
  variables: string[];
  /** To start from, such as the screen on which a row stopped. */
  picture?: string;
  onChoose: (finding: api.Finding, use: api.Use) => void;
  onClose: () => void;
}

function nameOfUse(use: api.Use): string {
  return {
    press: t("A button, an icon or a text", "Un bouton, une icône ou un texte"),
    field: t("A field to type in", "Un champ où saisir"),
    line: t("The row’s line in a list", "La ligne voulue d’une liste"),
    tick: t("A checkbox", "Une case à cocher"),
    area: t("An area", "Une zone"),
    value: t("A value to read", "Une valeur à lire"),
    table: t("A heading of a table to read", "Un en-tête d’un tableau à lire"),
    region: t("A text for a model to read", "Un texte à faire lire au modèle"),
  }[use];
}

function Verdict({ finding }: { finding: api.Finding }): ReactElement {
  const { target, reading, rivals } = finding;
  if (reading?.region)
    return (
      <Notice tone="good">
        {t("The model would be given this:", "Le modèle recevrait ceci :")}
        <p className="passage">{finding.value}</p>
      </Notice>
    );
  if (reading)
    return (
      <Notice tone="good">
        {t("The robot reads", "Le robot lit")}{" "}
        {(reading.headings ?? [finding.value ?? ""]).map(quote).join(", ")}.
      </Notice>
    );
  if (!finding.is_the_box)
    return (
      <Notice>
        {finding.problem ??
          t(
            "The robot finds another place than your box. Draw it again.",
            "Le robot trouve un autre endroit que votre cadre. Retracez-le.",
          )}
      </Notice>
    );
  return (
    <Notice tone={rivals.length ? "warning" : "good"}>
      <strong>
        {t("The robot finds", "Le robot trouve")} {describeTarget(target)}.
      </strong>{" "}
      {finding.evidence}{" "}
      {rivals.length
        ? t(
            `${rivals.length} rival(s), dashed, look alike: the labels around yours tell it apart.`,
            `${rivals.length} rival(aux), en pointillé, lui ressemblent : les libellés voisins les départagent.`,
          )
        : t("It has no rival.", "Il n’a aucun rival.")}
    </Notice>
  );
}

function Stages({ current }: { current: number }): ReactElement {
  const stages = [t("Capture", "Capturer"), t("Draw a box", "Encadrer"), t("Confirm", "Confirmer")];
  return (
    <ol className="stages">
      {stages.map((stage, index) => (
        <li key={stage} aria-current={index === current ? "step" : undefined}>
          {stage}
        </li>
      ))}
    </ol>
  );
}

function Drawing({
  picture,
  uses,
  variables,
  onChoose,
  onClose,
  onBack,
}: Props & { picture: string; onBack: () => void }): ReactNode {
  const address = usePicture(picture);
  const [choice, setChoice] = useState<{ box?: Box; use: api.Use; variable?: string }>({
    use: uses[0],
    variable: variables[0],
  });
  const [answer, setAnswer] = useState<{ choice: object; finding: api.Finding }>();
  const { attempt, isBusy, problem } = useDoing();
  const { box, use, variable } = choice;
  const finding = answer?.choice === choice ? answer.finding : undefined;
  const ask = (): void =>
    box &&
    attempt(async () =>
      setAnswer({ choice, finding: await api.teachTarget(picture, box, use, variable) }),
    );
  return (
    <>
      <Stages current={finding ? 2 : 1} />
      {address && (
        <BoxCanvas
          address={address}
          box={box}
          onChange={(next) => setChoice({ ...choice, box: next })}
        >
          {(size) => (
            <>
              {finding?.found && <Outline box={finding.found} size={size} />}
              {finding?.rivals.map((rival, index) => (
                <Outline key={index} box={rival} size={size} kind="rival" />
              ))}
            </>
          )}
        </BoxCanvas>
      )}
      <Notice>
        {address === null ? t("This picture has expired.", "Cette image a expiré.") : problem}
      </Notice>
      {finding && <Verdict finding={finding} />}
      <div className="line spread bottom">
        <div className="line">
          <Choice
            label={t("The box is around", "Le cadre entoure")}
            value={use}
            options={uses.map((each) => [each, nameOfUse(each)])}
            onChange={(next) => setChoice({ ...choice, use: next })}
          />
          {use === "line" && (
            <Choice
              label={t("Its text is that of the column", "Son texte est celui de la colonne")}
              value={variable}
              options={variables.map((name) => [name, name])}
              onChange={(next) => setChoice({ ...choice, variable: next })}
            />
          )}
        </div>
        <div className="line">
          <Button onClick={onClose}>{t("Cancel", "Annuler")}</Button>
          <Button onClick={onBack}>{t("Capture again", "Recapturer")}</Button>
          <Button
            look="primary"
            disabled={finding ? !finding.is_the_box && !finding.reading : !box || isBusy}
            onClick={() => (finding ? onChoose(finding, use) : ask())}
          >
            {finding
              ? t("Use it", "L’utiliser")
              : isBusy
                ? t("Looking…", "Recherche…")
                : t("Confirm", "Confirmer")}
          </Button>
        </div>
      </div>
    </>
  );
}

export function Selector(props: Props): ReactElement {
  const [picture, setPicture] = useState(props.picture);
  const { start, countdown, problem } = useHeadStart();
  return (
    <Dialog title={t("Visual selector", "Sélecteur visuel")} onClose={props.onClose} isWide>
      {picture ? (
        <Drawing {...props} key={picture} picture={picture} onBack={() => setPicture(undefined)} />
      ) : (
        <>
          <Stages current={0} />
          <div className="line spread">
            <p>
              {t(
                "Bring the application to where this step is due.",
                "Amenez l’application là où cette étape a lieu.",
              )}
            </p>
            <div className="line">
              <Button onClick={props.onClose}>{t("Cancel", "Annuler")}</Button>
              <Button
                look="primary"
                onClick={() => start(async (screen) => setPicture((await api.capture(screen)).id))}
              >
                {t("Capture the screen", "Capturer l’écran")}
              </Button>
            </div>
          </div>
          <Notice>{problem}</Notice>
          <LiveScreen />
          {countdown}
        </>
      )}
    </Dialog>
  );
}
