import type { ReactElement } from "react";
import { describeStep } from "../../model/describe";
import { changeStep, moveStep, removeStep } from "../../model/edits";
import { t } from "../../model/language";
import { onlyReads, points, type Effect, type Step } from "../../model/workflow";
import { Button, Choice, ListField, Notice, Tick } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import { ActionFields } from "./ActionFields";
import type { PartProps, StepEditing } from "./editing";
import { TargetField } from "./TargetField";

// Yes, No and Cancel.
const MOST_ANSWERS = 3;

function Conditions({ workflow, step, set }: PartProps): ReactElement {
  return (
    <details open={Boolean(step.when ?? step.occasion ?? step.repeat)}>
      <summary>{t("Branch and loop", "Branche et boucle")}</summary>
      <div className="stack">
        <Choice
          label={t("Only for rows that have", "Seulement pour les lignes qui ont")}
          value={step.when}
          options={[
            [undefined, t("Every row", "Toutes les lignes")],
            ...workflow.variables.map(({ name }): [string, string] => [name, `{${name}}`]),
          ]}
          onChange={(when) => set({ when, is: undefined })}
        />
        {step.when && (
          <ListField
            label={t(
              "With one of these values, one a line; or any",
              "Avec l’une de ces valeurs, une par ligne ; ou toute valeur",
            )}
            value={step.is}
            onChange={(is) => set({ is })}
          />
        )}
        <Choice<Step["occasion"]>
          label={t("On which screens", "Sur quels écrans")}
          value={step.occasion}
          options={[
            [undefined, t("Always", "Toujours")],
            ["if_shown", t("If a certain screen comes up", "Si un certain écran paraît")],
            [
              "if_needed",
              t("Unless the next target shows already", "Sauf si la cible suivante est déjà là"),
            ],
            ["with_previous", t("If the step before was taken", "Si l’étape précédente a eu lieu")],
          ]}
          onChange={(occasion) => set({ occasion, screen: undefined })}
        />
        {step.occasion === "if_shown" && (
          <ListField
            label={t("Texts of that screen, one a line", "Textes de cet écran, un par ligne")}
            value={step.screen}
            onChange={(screen) => set({ screen })}
          />
        )}
        <Choice<Step["repeat"]>
          label={t("Repeat", "Répétition")}
          value={step.repeat}
          options={[
            [undefined, t("Once a row", "Une fois par ligne")],
            ["each", t("For each sub-row", "Pour chaque sous-ligne")],
            ["between", t("Between sub-rows", "Entre les sous-lignes")],
          ]}
          onChange={(repeat) => set({ repeat })}
        />
      </div>
    </details>
  );
}

function Checks({ workflow, step, set }: PartProps): ReactElement {
  const setEffect = (part: Partial<Effect>): void => set({ effect: { ...step.effect, ...part } });
  const screens = workflow.nodes.map(({ id, name }, index): [string, string] => [
    id,
    `${index + 1}. ${name}`,
  ]);
  return (
    <details>
      <summary>{t("Checks", "Contrôles")}</summary>
      <div className="stack">
        <ListField
          label={t("Must show before it, such as {ipp}", "Doit être affiché avant, comme {ipp}")}
          value={step.checks}
          onChange={(checks) => set({ checks })}
        />
        <Choice<Effect["change"]>
          label={t("After it", "Après elle")}
          value={step.effect.change}
          options={[
            ["none", t("Nothing need change", "Rien n’a besoin de changer")],
            ["at_target", t("Its target changes", "Sa cible change")],
            ["elsewhere", t("Something else changes", "Autre chose change")],
            ["text", t("Some text changes", "Un texte change")],
          ]}
          onChange={(change) => setEffect({ change })}
        />
        <ListField
          label={t("Texts that appear", "Textes qui paraissent")}
          value={step.effect.appears}
          onChange={(appears) => setEffect({ appears })}
        />
        <ListField
          label={t("Texts that go", "Textes qui disparaissent")}
          value={step.effect.vanishes}
          onChange={(vanishes) => setEffect({ vanishes })}
        />
        <ListField
          label={t("Values that must show after it", "Valeurs affichées après")}
          value={step.effect.shows}
          onChange={(shows) => setEffect({ shows })}
        />
        <Tick
          label={t(
            "It opens a window with buttons such as OK",
            "Elle ouvre une fenêtre à boutons, comme OK",
          )}
          value={step.effect.answer_buttons > 0}
          onChange={(opens) => setEffect({ answer_buttons: opens ? MOST_ANSWERS : 0 })}
        />
        <Choice
          label={t("From the screen", "Depuis l’écran")}
          value={step.from}
          options={screens}
          onChange={(from) => set({ from })}
        />
        <Choice
          label={t("To the screen", "Vers l’écran")}
          value={step.to}
          options={screens}
          onChange={(to) => set({ to })}
        />
      </div>
    </details>
  );
}

function MaySave({ step, set }: PartProps): ReactElement {
  const [confirm, confirmation] = useConfirm();
  const doubt = {
    title: t("Are you sure that it never saves?", "Êtes-vous sûr qu’elle n’enregistre jamais ?"),
    words: t(
      "A dry run will then take this step, and a row that stops after it may be entered again. If the step does save, or adds something to be saved later, records will be doubled.",
      "Un test à blanc fera alors cette étape, et une ligne arrêtée après elle pourra être ressaisie. Si elle enregistre, ou ajoute quelque chose qui le sera plus tard, il y aura des doublons.",
    ),
    verb: t("It never saves", "Elle n’enregistre jamais"),
  };
  return (
    <>
      <Tick
        label={t("It may save: never do it twice", "Elle peut enregistrer : ne jamais la refaire")}
        value={step.possible_write}
        onChange={(may) =>
          may ? set({ possible_write: true }) : confirm(doubt, () => set({ possible_write: false }))
        }
      />
      {confirmation}
    </>
  );
}

export function StepForm(props: StepEditing): ReactElement {
  const { workflow, step, problems, change, select } = props;
  const index = workflow.edges.indexOf(step);
  const set = (part: Partial<Step>): void => change((former) => changeStep(former, step.id, part));
  const move = (by: number) => () => change((former) => moveStep(former, index, index + by));
  const remove = (): void => {
    change((former) => removeStep(former, step.id));
    select((workflow.edges[index + 1] ?? workflow.edges[index - 1])?.id);
    // This form goes with the step, and would take the keyboard's focus with it.
    document.querySelector<HTMLElement>(".inspector")?.focus();
  };
  return (
    <>
      <h2>
        {index + 1}. {describeStep(step)}
      </h2>
      <div className="line">
        <Button disabled={index === 0} label={t("Move up", "Monter")} onClick={move(-1)}>
          ↑
        </Button>
        <Button
          disabled={index === workflow.edges.length - 1}
          label={t("Move down", "Descendre")}
          onClick={move(1)}
        >
          ↓
        </Button>
        <Button look="danger" onClick={remove}>
          {t("Delete", "Supprimer")}
        </Button>
      </div>
      {problems
        .filter(({ place }) => place === step.id)
        .map(({ words, blocks }) => (
          <Notice key={words} tone={blocks ? "bad" : "warning"}>
            {words}
          </Notice>
        ))}
      {(points(step.action) || step.action === "read") && (
        <TargetField {...props} member="target" />
      )}
      {step.action === "drag" && <TargetField {...props} member="destination" />}
      <ActionFields {...props} set={set} />
      {!onlyReads(step.action) && <MaySave {...props} set={set} />}
      <Conditions {...props} set={set} />
      <Checks {...props} set={set} />
    </>
  );
}
