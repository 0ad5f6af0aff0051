import type { ReactElement } from "react";
import type { Standing, Summary } from "../../api";
import { t } from "../../model/language";
import { Badge } from "../../ui/controls";

export function StateBadge({
  workflow: { standing, newest },
}: {
  workflow: Summary;
}): ReactElement {
  switch (standing?.state) {
    case "OBSERVATION":
      return <Badge>{t("Observing", "En observation")}</Badge>;
    case "COACHING":
      return <Badge tone="info">{t("Coached", "Accompagnée")}</Badge>;
    case "AUTO_CANDIDATE":
      return <Badge tone="warning">{t("Supervised", "Supervisée")}</Badge>;
    case "AUTO_CONFIRMED":
      return <Badge tone="good">{t("Runs alone", "Autonome")}</Badge>;
    default:
      return <Badge>{newest ? t("Draft", "Brouillon") : t("Not built", "Non construite")}</Badge>;
  }
}

export function tellStanding({ state, thresholds: wanted, ...has }: Standing): string {
  switch (state) {
    case "OBSERVATION":
      return t(
        `It needs ${wanted.demonstrations} demonstrations before it acts, and has ${has.demonstrations}.`,
        `Il faut ${wanted.demonstrations} démonstrations avant qu’elle agisse ; elle en a ${has.demonstrations}.`,
      );
    case "COACHING":
      return t(
        `It proposes each step. After ${wanted.coached_rows} rows with ${wanted.accepted}% accepted, it asks only before saving. It has ${has.coached_rows}.`,
        `Elle propose chaque étape. Après ${wanted.coached_rows} lignes acceptées à ${wanted.accepted} %, elle ne demandera qu’avant d’enregistrer. Elle en a ${has.coached_rows}.`,
      );
    case "AUTO_CANDIDATE":
      return t(
        `It asks before saving. After ${wanted.supervised_rows} rows, over ${wanted.success}% done and none wrong, you can let it run alone. It has ${has.rows}.`,
        `Elle demande avant d’enregistrer. Après ${wanted.supervised_rows} lignes, réussies à plus de ${wanted.success} % et sans erreur, vous pourrez la laisser seule. Elle en a ${has.rows}.`,
      );
    case "AUTO_CONFIRMED":
      return t("It runs alone.", "Elle travaille seule.");
  }
}
