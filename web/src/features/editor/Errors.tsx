import { useState, type ReactElement } from "react";
import type { Finding } from "../../api";
import { describeStep } from "../../model/describe";
import { newError, newStep } from "../../model/edits";
import { t } from "../../model/language";
import type { ErrorNode } from "../../model/workflow";
import { Button, Card, Choice, ListField } from "../../ui/controls";
import { Selector } from "../selector/Selector";
import type { Editing } from "./editing";

function ErrorForm({
  error,
  number,
  onChange,
}: {
  error: ErrorNode;
  number: number;
  onChange: (error?: ErrorNode) => void;
}): ReactElement {
  const [isSelecting, setSelecting] = useState(false);
  const closeBy = ({ target, may_save = false }: Finding): void => {
    const click = newStep("click", crypto.randomUUID(), error.way_back.nodes[0]?.id ?? "");
    // OK on a refusal only closes it.
    const possible_write = may_save && target?.own?.text?.toUpperCase() !== "OK";
    setSelecting(false);
    onChange({
      ...error,
      way_back: { ...error.way_back, edges: [{ ...click, target, possible_write }] },
    });
  };
  return (
    <fieldset className="stack">
      <legend>{t(`Error ${number}`, `Erreur ${number}`)}</legend>
      <ListField
        label={t("Texts that tell it, one a line", "Textes qui la signalent, un par ligne")}
        value={error.landmarks}
        onChange={(landmarks = []) => onChange({ ...error, landmarks })}
      />
      <Choice<ErrorNode["class"]>
        label={t("It means that", "Elle signifie que")}
        value={error.class}
        options={[
          [
            "business",
            t(
              "The row is refused, and nothing is saved",
              "La ligne est refusée, et rien n’est enregistré",
            ),
          ],
          ["system", t("The application is out of order", "L’application est en panne")],
        ]}
        onChange={(kind) => onChange({ ...error, class: kind })}
      />
      <p>
        {t("Way back:", "Pour en sortir :")} {error.way_back.edges.map(describeStep).join(" → ")}
      </p>
      <div className="line">
        <Button onClick={() => setSelecting(true)}>
          {t("Show the button that closes it", "Montrer le bouton qui la ferme")}
        </Button>
        <Button look="danger" onClick={() => onChange()}>
          {t("Delete", "Supprimer")}
        </Button>
      </div>
      {isSelecting && (
        <Selector
          uses={["press"]}
          variables={[]}
          onChoose={closeBy}
          onClose={() => setSelecting(false)}
        />
      )}
    </fieldset>
  );
}

export function Errors({ name, workflow: { errors = [] }, change }: Editing): ReactElement {
  const set = (next: ErrorNode[]): void =>
    change((former) => ({ ...former, errors: next.length ? next : undefined }));
  return (
    <Card
      title={t("Known errors", "Erreurs connues")}
      actions={
        <Button onClick={() => set([...errors, newError(name, crypto.randomUUID())])}>
          {t("Add an error", "Ajouter une erreur")}
        </Button>
      }
    >
      <p>
        {t(
          "When one of these messages comes up, the row stops at once, and the robot takes the way back.",
          "Quand l’un de ces messages paraît, la ligne s’arrête aussitôt, et le robot en sort comme indiqué.",
        )}
      </p>
      {errors.map((error, index) => (
        <ErrorForm
          key={index}
          error={error}
          number={index + 1}
          onChange={(next) => set(next ? errors.with(index, next) : errors.toSpliced(index, 1))}
        />
      ))}
    </Card>
  );
}
