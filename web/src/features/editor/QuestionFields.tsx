import type { ReactElement } from "react";
import { changeReading } from "../../model/edits";
import { t } from "../../model/language";
import { startFromT2a, USUAL_CONFIDENCE } from "../../model/questions";
import type { Region, Step, WantedField } from "../../model/workflow";
import { Button, Choice, ListField, TextField, Tick } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import type { PartProps } from "./editing";
import { PatternField } from "./PatternField";
import { TargetField } from "./TargetField";

const CONFIDENCES = [50, 70, 80, USUAL_CONFIDENCE, 95, 100];

function ScreenText(props: PartProps): ReactElement {
  const { region } = props.step;
  const sides: [keyof Region, string][] = [
    ["under", t("Under the label", "Sous le libellé")],
    ["above", t("Above the label", "Au-dessus du libellé")],
    ["right_of", t("Right of the label", "À droite du libellé")],
    ["left_of", t("Left of the label", "À gauche du libellé")],
  ];
  return (
    <>
      <Tick
        label={t("Give it text from the screen", "Lui donner un texte de l’écran")}
        value={Boolean(region)}
        onChange={(gives) => props.set({ region: gives ? {} : undefined })}
      />
      {region && (
        <>
          <TargetField {...props} member="target" />
          {sides.map(([side, label]) => (
            <TextField
              key={side}
              label={label}
              value={region[side] ?? ""}
              onChange={(text) =>
                props.set({ region: { ...region, [side]: text.trim() || undefined } })
              }
            />
          ))}
          <p className="faint">
            {t(
              "A side with no label is the window’s own. What is scrolled out of view is not read.",
              "Un côté sans libellé est celui de la fenêtre. Ce qui est hors de vue n’est pas lu.",
            )}
          </p>
        </>
      )}
    </>
  );
}

function Fields({ step: { fields = [] }, set }: PartProps): ReactElement {
  const change = (index: number, part: Partial<WantedField>): void =>
    set({ fields: fields.map((field, at) => (at === index ? { ...field, ...part } : field)) });
  return (
    <>
      {fields.map(({ into, about = "", optional = false }, index) => (
        <div
          key={index}
          className="stack target"
          role="group"
          aria-label={t(`Field ${index + 1}`, `Champ ${index + 1}`)}
        >
          <TextField
            label={t("Into the variable", "Dans la variable")}
            value={into}
            onChange={(name) => change(index, { into: name.trim() })}
          />
          <TextField
            label={t("What it is", "Ce que c’est")}
            value={about}
            onChange={(words) => change(index, { about: words || undefined })}
          />
          <div className="line spread">
            <Tick
              label={t("It may be missing", "Il peut manquer")}
              value={optional}
              onChange={(may) => change(index, { optional: may })}
            />
            <Button look="quiet" onClick={() => set({ fields: fields.toSpliced(index, 1) })}>
              {t("Remove", "Retirer")}
            </Button>
          </div>
        </div>
      ))}
      <Button onClick={() => set({ fields: [...fields, { into: "" }] })}>
        {t("Add a field", "Ajouter un champ")}
      </Button>
    </>
  );
}

function Decision({ step, set }: PartProps): ReactElement {
  const [confirm, confirmation] = useConfirm();
  const least = step.confidence ?? USUAL_CONFIDENCE;
  const doubt = {
    title: t("Let the model decide alone?", "Laisser le modèle décider seul ?"),
    words: t(
      "Its confidence is only its own word. A decision that is wrong, and that it is sure of, will be entered.",
      "Sa confiance n’est que sa parole. Une décision fausse dont il est sûr sera saisie.",
    ),
    verb: t("It decides alone", "Il décide seul"),
  };
  return (
    <>
      <ListField
        label={t("The possible answers, one a line", "Les réponses possibles, une par ligne")}
        value={step.choices}
        onChange={(choices) => set({ choices })}
      />
      <Choice
        label={t("To review, below a confidence of", "En revue, sous une confiance de")}
        value={least}
        options={[...new Set([...CONFIDENCES, least])].map((each) => [each, `${each} %`])}
        onChange={(confidence) => set({ confidence })}
      />
      <Tick
        label={t("A person approves each decision", "Une personne approuve chaque décision")}
        value={!step.decides_alone}
        onChange={(approves) =>
          approves
            ? set({ decides_alone: undefined })
            : confirm(doubt, () => set({ decides_alone: true }))
        }
      />
      {confirmation}
    </>
  );
}

export function QuestionFields(props: PartProps): ReactElement {
  const { workflow, step, change } = props;
  const set = (part: Partial<Step>): void =>
    change((former) => changeReading(former, step.id, part));
  const decides = step.action === "decide";
  return (
    <>
      {decides && !step.prompt && (
        <Button onClick={() => change((former) => startFromT2a(former, step.id))}>
          {t("Start from the T2A example", "Partir de l’exemple T2A")}
        </Button>
      )}
      <PatternField
        isLong
        label={
          decides
            ? t("The question, and its criteria", "La question, et ses critères")
            : step.action === "extract"
              ? t("Instructions, if any", "Consignes éventuelles")
              : t("The question", "La question")
        }
        variables={workflow.variables.filter(({ type, vault }) => !vault && type !== "secret")}
        value={step.prompt ?? ""}
        onChange={(prompt) => set({ prompt })}
      />
      <ScreenText {...props} />
      {step.action === "extract" && <Fields {...props} set={set} />}
      {step.into !== undefined && (
        <TextField
          label={t("Into the variable", "Dans la variable")}
          value={step.into}
          onChange={(into) => set({ into: into.trim() })}
        />
      )}
      {decides && <Decision {...props} />}
    </>
  );
}
