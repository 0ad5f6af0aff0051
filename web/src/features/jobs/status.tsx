import type { ReactElement } from "react";
import type { RowStatus } from "../../api";
import { t } from "../../model/language";
import { Badge, type Tone } from "../../ui/controls";

export function statusName(status: RowStatus): string {
  return {
    done: t("Done", "Faite"),
    failed: t("Failed", "Échouée"),
    uncertain: t("Uncertain", "Incertaine"),
    skipped: t("Not started", "Non commencée"),
  }[status];
}

export function StatusBadge({ status }: { status: RowStatus }): ReactElement {
  const tones: Record<RowStatus, Tone> = {
    done: "good",
    failed: "bad",
    uncertain: "warning",
    skipped: "plain",
  };
  return <Badge tone={tones[status]}>{statusName(status)}</Badge>;
}
