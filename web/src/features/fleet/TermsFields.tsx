import type { ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { useMay } from "../../store/session";
import { Choice, TextField, Tick } from "../../ui/controls";
import { useLoad } from "../../ui/hooks";

const URGENT = 10;

export function usualTerms(): api.Terms {
  return { priority: 0, zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
}

export function WorkflowChoice({
  value,
  onChange,
}: {
  value: string;
  onChange: (name: string) => void;
}): ReactElement {
  const deployed = useLoad(api.getWorkflows, "").value?.workflows.filter((each) => each.deployed);
  return (
    <Choice
      label={t("Workflow", "Tâche")}
      value={value}
      options={[["", "…"], ...(deployed ?? []).map(({ name }): [string, string] => [name, name])]}
      onChange={onChange}
    />
  );
}

interface Props {
  terms: api.Terms;
  set: (part: Partial<api.Terms>) => void;
}

export function TermsFields({ terms, set }: Props): ReactElement {
  const priorities = new Map([
    [terms.priority, String(terms.priority)],
    [URGENT, t("Before the others", "Avant les autres")],
    [0, t("In turn", "À son tour")],
    [-URGENT, t("When there is nothing else", "S’il n’y a rien d’autre")],
  ]);
  const mayOverride = useMay("author");
  const zones = new Set([terms.zone, ...Intl.supportedValuesOf("timeZone")]);
  return (
    <>
      <div className="line bottom">
        <Choice
          label={t("Priority", "Priorité")}
          value={terms.priority}
          options={[...priorities]}
          onChange={(priority) => set({ priority })}
        />
        <TextField
          label={t("Keep the order within this column", "Garder l’ordre selon cette colonne")}
          hint={t("such as ipp", "comme ipp")}
          value={terms.order_by ?? ""}
          onChange={(order_by) => set({ order_by })}
        />
        <TextField
          label={t("Allowed hours", "Heures permises")}
          hint={t("mon-fri 20-6; sat,sun", "lun-ven 20h-6h ; sam")}
          value={terms.hours ?? ""}
          onChange={(hours) => set({ hours })}
        />
        <Choice
          label={t("Time zone", "Fuseau horaire")}
          value={terms.zone}
          options={[...zones].map((zone) => [zone, zone])}
          onChange={(zone) => set({ zone })}
        />
      </div>
      <Tick
        label={t(
          "Also the rows that I entered in the demonstrations",
          "Y compris les lignes saisies en démonstration",
        )}
        value={terms.with_shown ?? false}
        onChange={(with_shown) => set({ with_shown })}
      />
      {mayOverride && (
        <Tick
          label={t(
            "Even if the workflow has not earned running alone. This is logged.",
            "Même si la tâche n’a pas mérité de tourner seule. C’est consigné.",
          )}
          value={terms.unattended ?? false}
          onChange={(unattended) => set({ unattended })}
        />
      )}
    </>
  );
}
