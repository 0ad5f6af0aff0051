import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { Button, Choice, Notice, TextField } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useDoing } from "../../ui/hooks";
import { TermsFields, WorkflowChoice } from "./TermsFields";

export function usualTimes(): Map<string, string> {
  return new Map([
    ["", t("As files come", "À l’arrivée des fichiers")],
    ["0 * * * *", t("Every hour", "Toutes les heures")],
    ["0 20 * * *", t("Every day at 20:00", "Tous les jours à 20 h")],
    ["0 20 * * mon-fri", t("Weekdays at 20:00", "En semaine à 20 h")],
    ["0 6 1 * *", t("The 1st of the month at 06:00", "Le 1er du mois à 6 h")],
  ]);
}

interface Props {
  first: api.Schedule;
  /** Of the others, which it must not replace. */
  names: string[];
  onClose: () => void;
}

export function ScheduleForm({ first, names, onClose }: Props): ReactElement {
  const [schedule, setSchedule] = useState(first);
  const { attempt, problem } = useDoing();
  const set = (part: Partial<api.Schedule>): void =>
    setSchedule((former) => ({ ...former, ...part }));
  const { name, workflow, cron = "", path = "", encoding = "" } = schedule;
  const isTaken = !first.name && names.includes(name);
  return (
    <Dialog title={first.name || t("New schedule", "Nouvelle planification")} onClose={onClose}>
      {!first.name && (
        <TextField
          label={t("Name", "Nom")}
          value={name}
          onChange={(text) => set({ name: text.trim() })}
        />
      )}
      <WorkflowChoice value={workflow} onChange={(next) => set({ workflow: next })} />
      <TextField
        label={t("Folder or file, on the server", "Dossier ou fichier, sur le serveur")}
        hint="/srv/rpav/inbox"
        value={path}
        onChange={(text) => set({ path: text.trim() })}
      />
      <div className="line bottom">
        <Choice
          label={t("When", "Quand")}
          value={cron}
          options={[...new Map([[cron, t("As written here", "Comme écrit ici")], ...usualTimes()])]}
          onChange={(next) => set({ cron: next })}
        />
        <TextField
          label={t("As a cron line", "En ligne cron")}
          value={cron}
          onChange={(next) => set({ cron: next })}
        />
        <TextField
          label={t("Encoding of CSV files", "Encodage des CSV")}
          hint="utf-8"
          value={encoding}
          onChange={(next) => set({ encoding: next })}
        />
      </div>
      <TermsFields terms={schedule} set={set} />
      <Notice>{isTaken ? t("That name is taken.", "Ce nom est déjà pris.") : problem}</Notice>
      <div className="line">
        <Button onClick={onClose}>{t("Cancel", "Annuler")}</Button>
        <Button
          look="primary"
          disabled={isTaken || !workflow}
          onClick={() => attempt(() => api.setSchedule(schedule).then(onClose))}
        >
          {t("Save", "Enregistrer")}
        </Button>
      </div>
    </Dialog>
  );
}
