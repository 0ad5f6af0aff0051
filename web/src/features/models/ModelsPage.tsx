import type { ReactElement } from "react";
import { t } from "../../model/language";
import { LocalModels } from "./LocalModels";
import { Providers } from "./Providers";

export function ModelsPage(): ReactElement {
  return (
    <div className="stack narrow">
      <h1>{t("Models", "Modèles")}</h1>
      <p>
        {t(
          "The robot needs no model. With one, it can find a button that has changed past recognition, and take steps that read and decide.",
          "Le robot n’a besoin d’aucun modèle. Avec un modèle, il retrouve un bouton devenu méconnaissable, et fait les étapes qui lisent et décident.",
        )}
      </p>
      <Providers />
      <LocalModels />
    </div>
  );
}
