import type { ReactElement } from "react";
import type * as api from "../../api";
import { quote, t } from "../../model/language";
import { Button, Values } from "../../ui/controls";

interface Props {
  ruling: api.Ruling;
  onChoose: (choice: string) => void;
}

export function Ruling({ ruling, onChoose }: Props): ReactElement {
  const { source, answer, confidence, doubt, model, reason, quotes = [] } = ruling;
  const said = answer === "?" ? t("I cannot tell", "Je ne sais pas") : quote(answer ?? "");
  return (
    <section className="stack target" aria-label={t("The model’s answer", "La réponse du modèle")}>
      <details open>
        <summary>{t("What the model was given", "Ce que le modèle a reçu")}</summary>
        <Values values={source.values} />
        {source.screen && <p className="passage">{source.screen}</p>}
      </details>
      {model && (
        <p>
          <strong>
            {model}
            {t(": ", " : ")}
            {said}
          </strong>
          {confidence !== undefined && ` (${confidence} %)`}. {reason}
        </p>
      )}
      {quotes.map((passage, index) => (
        <blockquote key={index} className="passage">
          {passage}
        </blockquote>
      ))}
      <div className="line">
        {ruling.choices.map((choice) => (
          <Button
            key={choice}
            look={choice === answer && !doubt ? "primary" : undefined}
            onClick={() => onChoose(choice)}
          >
            {ruling.choices.length === 1
              ? t("It is valid: let it go on", "C’est valide : la laisser continuer")
              : choice === answer
                ? t(`Approve ${quote(choice)}`, `Approuver ${quote(choice)}`)
                : t(`Choose ${quote(choice)}`, `Choisir ${quote(choice)}`)}
          </Button>
        ))}
      </div>
    </section>
  );
}
