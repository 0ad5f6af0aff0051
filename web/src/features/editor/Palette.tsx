import type { ReactElement } from "react";
import { changeStep, insertStep, STEP_KINDS, type StepKind } from "../../model/edits";
import { t } from "../../model/language";
import type { Step } from "../../model/workflow";
import { Button } from "../../ui/controls";
import type { Editing } from "./editing";

export function Palette({ workflow, selected, change, select }: Editing): ReactElement {
  const names: Record<StepKind, string> = {
    click: t("Click", "Clic"),
    tick: t("Checkbox", "Case à cocher"),
    type: t("Type", "Saisie"),
    key: t("Key", "Touche"),
    scroll: t("Scroll", "Défilement"),
    hover: t("Hover", "Survol"),
    drag: t("Drag", "Glisser"),
    read_value: t("Read a value", "Lire une valeur"),
    read_table: t("Read a table", "Lire un tableau"),
    extract: t("Extract", "Extraire"),
    ask: t("Ask", "Demander"),
    validate: t("Validate", "Valider"),
    decide: t("Decide", "Décider"),
  };
  const position = workflow.edges.findIndex(({ id }) => id === selected);
  const add = (kind: StepKind): void => {
    const id = crypto.randomUUID();
    change((former) =>
      insertStep(former, position < 0 ? former.edges.length : position + 1, kind, id),
    );
    select(id);
  };
  const step = workflow.edges[position];
  const mark = (part: Partial<Step>) => () =>
    step && change((former) => changeStep(former, step.id, part));
  const column = workflow.variables[0]?.name;
  return (
    <div className="card stack palette" role="group" aria-label={t("Palette", "Palette")}>
      <h2>
        {step
          ? t(`Add after step ${position + 1}`, `Ajouter après l’étape ${position + 1}`)
          : t("Add at the end", "Ajouter à la fin")}
      </h2>
      {STEP_KINDS.map((kind) => (
        <Button key={kind} onClick={() => add(kind)}>
          {names[kind]}
        </Button>
      ))}
      <h2>{t("Make the step", "Faire de l’étape")}</h2>
      <Button
        disabled={!step || Boolean(step.when ?? step.occasion)}
        onClick={mark(column ? { when: column } : { occasion: "if_shown" })}
      >
        {t("A branch", "Une branche")}
      </Button>
      <Button disabled={!step || Boolean(step.repeat)} onClick={mark({ repeat: "each" })}>
        {t("Part of the loop", "Une partie de la boucle")}
      </Button>
    </div>
  );
}
